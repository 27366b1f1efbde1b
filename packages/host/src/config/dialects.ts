// MCP hosts write a server's entry in different ways. This file reads them all into one shape.

import { isAbsolute, relative } from "node:path";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import * as z from "zod";

/** Where each host keeps its servers: Claude, Cursor and Gemini; VS Code; VS Code's settings. */
const SERVER_LISTS = [["mcpServers"], ["servers"], ["mcp", "servers"]];

/** The longest delay that a timer allows, in milliseconds. */
const MAX_TIMEOUT = 2 ** 31 - 1;

// People leave the quotes off a port or a flag.
const text = z.union([z.string(), z.number(), z.boolean()], "expected text").transform(String);

const table = z
  .record(z.string(), text.nullable(), 'expected an object, such as {"NAME": "value"}')
  .transform((values) =>
    Object.entries(values).flatMap(([name, value]) =>
      value === null ? [] : [[name, value] as const],
    ),
  );

const list = z.array(text, 'expected a list, such as ["a", "b"]');

const flag = z.union([z.boolean(), z.stringbool()], "expected true or false");

const kind = z
  .string()
  .transform((name) => name.toLowerCase().replace(/^streamable[-_ ]?http$/, "http"))
  .pipe(z.enum(["stdio", "http", "sse"], 'expected "stdio", "http" or "sse"'));

// Other hosts allow more settings under `oauth`, or a plain `true`. Larkspur needs none of those,
// and ignores them.
const oauth = z.preprocess(
  (value) => (typeof value === "boolean" ? {} : value),
  z.object(
    {
      clientId: text.nullish(),
      clientSecret: text.nullish(),
      clientMetadataUrl: text.nullish(),
      issuer: text.nullish(),
      scope: z.union([text, list], "expected text").nullish(),
      scopes: z.union([text, list], "expected a list").nullish(),
      callbackPort: z.coerce.number("expected a port").int().min(1).max(65_535).nullish(),
      grant: z
        .enum(
          ["authorization_code", "client_credentials"],
          'expected "authorization_code" or "client_credentials"',
        )
        .nullish(),
    },
    'expected an object, such as {"clientId": "…"}',
  ),
);

export const rawEntry = z.object(
  {
    type: kind.nullish(),
    transport: kind.nullish(),

    command: z.string('expected text; its arguments go in "args"').nullish(),
    args: list.nullish(),
    env: table.nullish(),
    envFile: z.string().nullish(),
    cwd: z.string().nullish(),

    url: z.string().nullish(),
    serverUrl: z.string().nullish(),
    httpUrl: z.string().nullish(),
    headers: table.nullish(),
    oauth: oauth.nullish(),

    timeout: z.coerce
      .number("expected a number of milliseconds")
      .positive("expected a number of milliseconds")
      .transform((milliseconds) => Math.min(milliseconds, MAX_TIMEOUT))
      .nullish(),
    disabled: flag.nullish(),
    enabled: flag.nullish(),
    includeTools: list.nullish(),
    excludeTools: list.nullish(),
    disabledTools: list.nullish(),
  },
  'expected an object with a "command" or a "url"',
);

export type RawEntry = z.infer<typeof rawEntry>;

export function isDisabled(raw: unknown): boolean {
  return (
    isObject(raw) &&
    (flag.safeParse(raw.disabled).data === true || flag.safeParse(raw.enabled).data === false)
  );
}

export interface ServerList {
  path: string[];
  servers: JsonObject;
  /** The folder that the list's relative paths start from, if that is not the config's own. */
  folder?: string;
}

/** Every list of servers in a config, with its path. Unrelated settings around them are ignored. */
export function serverLists(config: unknown, cwd: string): ServerList[] {
  if (!isObject(config)) return [];
  const at = (path: string[]): ServerList[] => {
    const servers = path.reduce<unknown>((value, key) => isObject(value) && value[key], config);
    return isObject(servers) ? [{ path, servers }] : [];
  };
  // Claude Code's `~/.claude.json` has a list for each folder. The nearest one applies.
  const [project] = Object.keys(isObject(config.projects) ? config.projects : {})
    .filter((folder) => isAbsolute(folder) && !/^\.\.([\\/]|$)|^\w:/.test(relative(folder, cwd)))
    .sort((a, b) => b.length - a.length)
    .flatMap((folder) =>
      at(["projects", folder, "mcpServers"]).map((list) => ({ ...list, folder })),
    );
  const lists = [...SERVER_LISTS.flatMap(at), ...(project ? [project] : [])];
  if (lists.length > 0) return lists;

  // Most Claude Code plugins list their servers at the top level of the file.
  const servers = Object.entries(config).filter(([key]) => !/^([$_#/]|comment)/i.test(key));
  const values = servers.map(([, raw]) => raw);
  const isEntry = (raw: unknown): boolean =>
    isObject(raw) && ["command", "url", "serverUrl", "httpUrl"].some((key) => key in raw);
  return values.every(isObject) && values.some(isEntry)
    ? [{ path: [], servers: Object.fromEntries(servers) }]
    : [];
}

/**
 * Whether a config is from Cline or a fork of it, which count a `timeout` in seconds. Only they use
 * these keys and file names.
 */
export function countsSeconds(file: string, entries: unknown[]): boolean {
  return (
    /mcp_settings\.json$|\.roo[\\/]mcp\.json$/.test(file) ||
    entries.some((raw) => isObject(raw) && ("autoApprove" in raw || "alwaysAllow" in raw))
  );
}

const input = z.object({
  id: z.string(),
  description: z.string().optional(),
  default: text.optional(),
  password: z.boolean().optional(),
});

/** A value that VS Code asks the user for. */
export type Input = z.infer<typeof input>;

export function inputsOf(config: unknown): Input[] {
  const holders = [config, isObject(config) && config.mcp].filter(isObject);
  return holders.flatMap(({ inputs }) =>
    [inputs].flat().flatMap((raw) => input.safeParse(raw).data ?? []),
  );
}
