import { answering } from "@larkspur/client/answers";
import {
  Connection,
  type ConnectionOptions,
  UNATTENDED_TASK_MILLISECONDS,
} from "@larkspur/host/connections/connection";
import { type ConnectFlags, connectionOptions } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import type { Redact } from "@larkspur/host/secrets";
import type { JsonObject } from "@larkspur/platform/json";

/** What the caller supplies, which differs between a command and a program that uses the library. */
export interface Caller {
  notify: ConnectionOptions["notify"];
  /** Does some work and then closes what it used. A command closes it on Ctrl-C too. */
  closing: <Result>(close: () => Promise<void>, work: () => Promise<Result>) => Promise<Result>;
}

/**
 * Makes a connection for each entry, runs `use`, and then closes them in reverse order, even if
 * `use` throws.
 */
export async function withConnections<Result>(
  entries: ServerEntry[],
  options: ConnectFlags & Caller & { answers?: JsonObject },
  use: (servers: Connection[], redact: Redact) => Promise<Result>,
): Promise<Result> {
  const common = { ...connectionOptions(entries, options), notify: options.notify };
  const settings = {
    ...common,
    elicit: answering(options.answers, common),
    taskTimeout: UNATTENDED_TASK_MILLISECONDS,
  };
  const servers = entries.map((entry) => new Connection(entry, settings));
  const close = async (): Promise<void> => {
    for (const server of servers.toReversed()) await server.close();
  };
  return options.closing(close, () => use(servers, settings.redact));
}
