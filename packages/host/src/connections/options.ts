import type { Env } from "@larkspur/platform/folders";
import type { ServerEntry } from "../entry.ts";
import { type Redact, redactor } from "../secrets.ts";
import { openTrace } from "../trace.ts";
import type { ConnectionOptions } from "./connection.ts";
import type { Protocol } from "./handshake.ts";

/** The flags of every command that connects to a server. */
export interface ConnectFlags {
  env: Env;
  protocol?: Protocol;
  /** The file to which every message is written, or `-` for stderr. */
  trace?: string;
  /** Is told if the trace can't be written any more. */
  onTraceLost?: (message: string) => void;
  /** Show each server's stderr and log messages. */
  logs?: boolean;
  /** Open a browser when a server asks the user to sign in. */
  login?: boolean;
  /** Under `--watch`, aborts when a save has outdated the run, which closes its connections. */
  stopSignal?: AbortSignal;
}

export function connectionOptions(
  entries: ServerEntry[],
  { env, protocol, trace, onTraceLost, logs, login, stopSignal }: ConnectFlags,
  redact: Redact = redactor(entries, env),
): Omit<ConnectionOptions, "notify"> {
  return {
    protocol,
    logs,
    redact,
    trace: openTrace(trace, redact, onTraceLost),
    signIn: { env, login },
    stopSignal,
  };
}
