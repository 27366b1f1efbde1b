// `--env` and `--header`, which add to the targets on the command line. No error quotes a value.
import { UsageError } from "@larkspur/platform/errors";
import { isValidHeader, type ServerEntry } from "./entry.ts";

export interface Additions {
  /** Each is `NAME=VALUE`. */
  env?: string[];
  /** Each is `NAME: VALUE`. */
  header?: string[];
}

/**
 * Throws if an `--env` or a `--header` applies to none of the targets, since it would be silently
 * dropped.
 */
export function withAdditions(
  targets: ServerEntry[],
  { env = [], header = [] }: Additions,
): ServerEntry[] {
  const variables = Object.fromEntries(env.map(variableIn));
  const headers = header.map(headerIn);
  const urls = targets.flatMap(({ transport }) =>
    transport.type === "stdio" ? [] : transport.url,
  );

  if (env.length > 0 && urls.length === targets.length)
    throw new UsageError(
      '--env is for a program that is named as a target. In a config, use "env".',
    );
  if (header.length > 0 && urls.length === 0)
    throw new UsageError(
      '--header is for a URL that is named as a target. In a config, use "headers".',
    );
  if (header.length > 0 && new Set(urls.map((url) => new URL(url).origin)).size > 1) {
    throw new UsageError(
      '--header would go to URLs of different origins, and may hold the key of only one. Give each its own "headers" in a config.',
    );
  }

  return targets.map(({ transport, ...entry }) => {
    if (transport.type === "stdio")
      return { ...entry, transport: { ...transport, env: { ...transport.env, ...variables } } };
    const replaced = new Set(headers.map(([name]) => name.toLowerCase()));
    const kept = Object.entries(transport.headers).filter(
      ([name]) => !replaced.has(name.toLowerCase()),
    );
    const all = [...kept, ...new Headers(headers)];
    return { ...entry, transport: { ...transport, headers: Object.fromEntries(all) } };
  });
}

function variableIn(text: string): [string, string] {
  const [, name, value = ""] = /^([^\s=]+)=(.*)$/s.exec(text) ?? [];
  if (name) return [name, value];
  throw new UsageError("--env takes NAME=VALUE, such as --env LOG_LEVEL=debug.");
}

function headerIn(text: string): [string, string] {
  const [, name = "", value = ""] = /^([^:]*):(.*)$/s.exec(text) ?? [];
  if (isValidHeader(name.trim(), value)) return [name.trim(), value.trim()];
  throw new UsageError(
    '--header takes "NAME: VALUE" in quotes, on one line and in Latin letters, such as "X-Team: support".',
  );
}
