// Validates a config entry and expands its variables, to give an entry that can be connected to.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { readEnvFile } from "@larkspur/platform/env-file";
import { messageOf } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { mapValues } from "@larkspur/platform/json";
import {
  type Endpoint,
  isValidHeader,
  type OAuthSettings,
  type Program,
  type ServerEntry,
} from "../entry.ts";
import { splitWords } from "../words.ts";
import { type RawEntry, rawEntry } from "./dialects.ts";
import { refuseOutside } from "./sealed.ts";
import { expand, type Scope } from "./variables.ts";

/** A fault in an entry, at a path inside it. Its message never quotes a value, which may be a key. */
export class EntryError extends Error {
  readonly path: PropertyKey[];

  constructor(path: PropertyKey[], message: string) {
    super(path.length > 0 ? `${path.join(".")}: ${message}` : message);
    this.path = path;
  }
}

export async function resolveEntry(
  name: string,
  written: unknown,
  outer: Scope,
  { inSeconds }: { inSeconds: boolean },
): Promise<ServerEntry> {
  const { data: raw, error } = rawEntry.safeParse(written);
  if (error) throw new EntryError(error.issues[0]?.path ?? [], error.issues[0]?.message ?? "");

  // The rest of the entry may refer to the entry's own `env`. A variable in the user's environment
  // takes precedence.
  const saved = raw.envFile ? await atPath(["envFile"], savedVariables(raw.envFile, outer)) : {};
  const env = {
    ...saved,
    ...(await expandTable("env", raw.env, { ...outer, env: { ...saved, ...outer.env } })),
  };
  const scope = { ...outer, env: { ...env, ...outer.env } };

  const type = raw.type ?? raw.transport;
  const isProgram = type ? type === "stdio" : Boolean(raw.command);
  return {
    name,
    transport: isProgram ? await program(raw, env, scope) : await endpoint(raw, scope),
    // Cline and its forks count in seconds. Even there, a value over 3600 is taken as milliseconds.
    timeout: raw.timeout ? raw.timeout * (inSeconds && raw.timeout <= 3600 ? 1000 : 1) : undefined,
    includeTools: raw.includeTools ?? undefined,
    excludeTools: [...(raw.excludeTools ?? []), ...(raw.disabledTools ?? [])],
    secrets: scope.secrets,
  };
}

async function savedVariables(file: string, scope: Scope): Promise<Record<string, string>> {
  const path = userPath(await expand(file, scope), scope.workspace);
  if (scope.sealed) refuseOutside(scope.root, path);
  return readEnvFile(path);
}

async function program(raw: RawEntry, env: Program["env"], scope: Scope): Promise<Program> {
  const written = (await atPath(["command"], expand(raw.command ?? "", scope))).trim();
  if (!written) throw new EntryError([], 'it needs a "command"');
  const cwd = userPath(await atPath(["cwd"], expand(raw.cwd ?? ".", scope)), scope.workspace);

  const args: string[] = [];
  for (const [index, arg] of (raw.args ?? []).entries())
    args.push(await atPath(["args", index], expand(arg, scope)));

  // Cursor allows a whole command line in `command`. It is split into words, unless it is the path
  // of a file with spaces in it.
  const isLine = args.length === 0 && !existsSync(userPath(written, cwd));
  const [command = "", ...leading] = isLine
    ? splitWords(written).map(({ text }) => text)
    : [written];
  // `ssh` and `wsl` run their arguments on another system, where `~` is a different folder.
  const isRemote = /(^|[\\/])(ssh|wsl)(\.exe)?$/i.test(command);
  return {
    type: "stdio",
    command: withHome(command),
    args: [...leading, ...args].map(isRemote ? String : withHome),
    env: mapValues(env, withHome),
    cwd,
  };
}

/** Expands the `~` in `~/notes` or `--dir=~/notes`, since no shell is involved to do it. */
function withHome(word: string): string {
  return word.replace(/(?<=^|^--?[\w-]+=)~(?=$|[\\/])/, homedir);
}

async function endpoint(raw: RawEntry, scope: Scope): Promise<Endpoint> {
  const field = (["httpUrl", "url", "serverUrl"] as const).find((key) => raw[key]);
  const type = raw.type ?? raw.transport;
  if (!field)
    throw new EntryError([], type ? 'it needs a "url"' : 'it needs a "command" or a "url"');

  const url = URL.parse(await atPath([field], expand(raw[field] ?? "", scope)));
  if (!url || !/^https?:$/.test(url.protocol))
    throw new EntryError([field], "expected a URL that begins with http:// or https://");

  const headers = await expandTable("headers", raw.headers, scope);
  for (const [name, value] of Object.entries(headers)) {
    if (!isValidHeader(name, value)) {
      throw new EntryError(
        ["headers", name],
        "it holds a character that a header can't, such as a line break",
      );
    }
  }
  return {
    type: type === "sse" ? "sse" : type || field === "httpUrl" ? "http" : "url",
    url: url.href,
    headers,
    ...(raw.oauth && { oauth: await oauthSettings(raw.oauth, scope) }),
  };
}

async function oauthSettings(
  { grant, scopes, callbackPort, ...written }: NonNullable<RawEntry["oauth"]>,
  scope: Scope,
): Promise<OAuthSettings> {
  const texts = Object.entries({ ...written, scope: written.scope ?? scopes }).flatMap(
    ([name, value]) => (value ? [[name, [value].flat().join(" ")] as const] : []),
  );
  const settings: OAuthSettings = {
    ...(await expandTable("oauth", texts, scope)),
    grant: grant ?? undefined,
    callbackPort: callbackPort ?? undefined,
  };
  const { clientId, clientSecret, clientMetadataUrl } = settings;
  if (grant === "client_credentials" && !(clientId && clientSecret))
    throw new EntryError(["oauth"], 'client_credentials needs a "clientId" and a "clientSecret"');
  if (clientSecret && !clientId)
    throw new EntryError(["oauth"], 'a "clientSecret" needs its "clientId"');
  if (clientMetadataUrl && !/^https:\/\/[^/]+\/./.test(clientMetadataUrl))
    throw new EntryError(["oauth", "clientMetadataUrl"], "expected an https:// URL with a path");
  return settings;
}

async function expandTable(
  field: string,
  table: RawEntry["env"],
  scope: Scope,
): Promise<Record<string, string>> {
  const expanded: [string, string][] = [];
  for (const [name, value] of table ?? [])
    expanded.push([name, await atPath([field, name], expand(value, scope))]);
  return Object.fromEntries(expanded);
}

/** Marks a failure with the place in the entry that it is about. */
function atPath<Value>(path: PropertyKey[], work: Promise<Value>): Promise<Value> {
  return work.catch((error) => {
    throw new EntryError(path, messageOf(error).replace(/\.$/, ""));
  });
}
