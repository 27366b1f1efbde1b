// The options that `connect`, `inspect` and `compare` share.
import type { CollisionPolicy } from "@larkspur/host/catalog/catalog";
import type { ConnectionOptions } from "@larkspur/host/connections/connection";
import type { Protocol } from "@larkspur/host/connections/handshake";
import { UsageError } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import { printable } from "@larkspur/platform/printable";
import * as z from "zod";

export interface CommonOptions {
  /** The path of an MCP host's config file. */
  config?: string;
  /** Read in place of `process.env`, for a config's variables and the bundled servers' settings. */
  env?: Env;
  /** The handshake: `initialize` (legacy) or 2026-07-28 (modern). The default is `auto`. */
  protocol?: Protocol;
  /** A file to which each MCP message is added, with secrets hidden. */
  trace?: string;
  /** Called with each problem that stops nothing, such as a tool that the lock withholds. */
  onWarning?: (message: string) => void;
}

/** A server as a config file describes it, but with no variables: each value is used as it is. */
export interface ServerConfig {
  command?: string;
  args?: readonly (string | number | boolean)[];
  env?: Record<string, string | number | boolean | null>;
  cwd?: string;
  url?: string;
  headers?: Record<string, string | null>;
  /** A time limit in milliseconds, for starting and for a call. */
  timeout?: number;
  includeTools?: readonly string[];
  excludeTools?: readonly string[];
  /** A config's other keys, such as `type` and `oauth`. */
  [key: string]: unknown;
}

export interface ServerOptions extends CommonOptions {
  /**
   * Targets, or a config's entries by name. A target is a bundled server with its options, a name
   * in `config`, a URL or a command line.
   */
  servers?: readonly string[] | Record<string, ServerConfig>;
  /** What happens when servers share a tool's name. The default is `prefix`. */
  collisions?: CollisionPolicy;
}

export const TARGET = z
  .string()
  .trim()
  .min(1)
  .describe('a target such as "notes", "node server.js" or a URL');

export const COMMON_OPTIONS = z.object({
  config: z.string().trim().min(1).describe("the path of a config file"),
  env: z
    .object({})
    .catchall(z.string().optional())
    .describe("an object of strings, like process.env"),
  protocol: z.enum(["auto", "legacy", "modern"]),
  trace: z.string().trim().min(1).describe("the path of a file"),
  onWarning: z.function().describe("a function"),
} satisfies Record<keyof CommonOptions, z.ZodType>);

export const SERVER_OPTIONS = z.object({
  servers: z
    .union([z.array(TARGET), z.record(z.string(), z.unknown())])
    .describe(
      'an array of targets, such as ["notes", "node server.js"], or an object of entries, such as { crm: { url } }',
    ),
  collisions: z.enum(["prefix", "last-wins", "error"]),
  ...COMMON_OPTIONS.shape,
} satisfies Record<keyof ServerOptions, z.ZodType>);

/** The command has default servers, but a program starts only those that it names. */
export function namedTargets(
  caller: string,
  { servers = [], config }: ServerOptions,
): string[] | Record<string, unknown> {
  if (Object.keys(servers).length > 0 || config)
    return servers as string[] | Record<string, unknown>;
  throw new UsageError(
    `${caller} was given no server. Give it { servers: ["notes"] } or { config: "mcp.json" }.`,
  );
}

/**
 * Passes on only the warnings. The other notices are about progress, and are meant for a person who
 * is waiting.
 */
export function warningsTo(
  onWarning: CommonOptions["onWarning"] = emitWarning,
): ConnectionOptions["notify"] {
  return (level, message) => {
    if (level === "warning") onWarning(message);
  };
}

/** A warning may be the only sign that a tool was left out, so it is never dropped. */
function emitWarning(message: string): void {
  process.emitWarning(printable(message), "LarkspurWarning");
}
