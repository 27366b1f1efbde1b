import { existsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { ServerEntry } from "@larkspur/host/entry";
import { UsageError } from "@larkspur/platform/errors";
import type { Launch } from "../api.ts";

/** The learner's server, with the source, variables and working folder that a check asks for. */
export function withLaunch(given: ServerEntry, { env, cwd, from }: Launch): ServerEntry {
  const entry = runningFrom(given, from);
  const { transport } = entry;
  if (!env && !cwd) return entry;
  if (transport.type !== "stdio") {
    throw new UsageError(
      "This exercise starts the server with settings of its own, so it needs a command, not a URL.",
    );
  }

  const variables = Object.entries({ ...transport.env, ...env }).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value]],
  );
  // As in a host's config, the program's own files need full paths once it starts somewhere else.
  const toFullPath = (word: string): string => {
    const path = resolve(transport.cwd ?? "", word);
    return cwd && /[./\\]/.test(word) && existsSync(path) ? path : word;
  };
  const { command, args } = transport;
  return {
    ...entry,
    transport: {
      ...transport,
      command: command === basename(command) ? command : toFullPath(command),
      args: args.map(toFullPath),
      env: Object.fromEntries(variables),
      cwd: cwd ?? transport.cwd,
    },
  };
}

/** The first file that a server's command names, which is likely to be its source. */
export function serverScript({ transport }: ServerEntry): string | undefined {
  if (transport.type !== "stdio") return undefined;
  return transport.args
    .map((arg) => resolve(transport.cwd ?? "", arg))
    .find((path) => existsSync(path) && statSync(path).isFile());
}

/** The same command, with its script taken from a copy of its folder. */
function runningFrom(entry: ServerEntry, copy: string | undefined): ServerEntry {
  const { transport } = entry;
  if (!copy || transport.type !== "stdio") return entry;
  const script = serverScript(entry);
  const args = transport.args.map((arg) =>
    resolve(transport.cwd ?? "", arg) === script ? join(copy, basename(script)) : arg,
  );
  return { ...entry, transport: { ...transport, args } };
}
