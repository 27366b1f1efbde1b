import { answering } from "@larkspur/client/answers";
import { Connection, type ConnectionOptions } from "@larkspur/host/connections/connection";
import { type ConnectFlags, connectionOptions } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import type { Redact } from "@larkspur/host/secrets";
import type { JsonObject } from "@larkspur/platform/json";

/** What differs between a command and another program that calls the lab. */
export interface Caller {
  notify: ConnectionOptions["notify"];
  /** Does some work and then closes what it used. A command closes it on Ctrl-C too. */
  closing: <Result>(close: () => Promise<void>, work: () => Promise<Result>) => Promise<Result>;
}

/** Lends some work its connections, and closes them, last first, however the work ends. */
export async function withConnections<Result>(
  entries: ServerEntry[],
  options: ConnectFlags & Caller & { answers?: JsonObject },
  use: (servers: Connection[], redact: Redact) => Promise<Result>,
): Promise<Result> {
  const common = { ...connectionOptions(entries, options), notify: options.notify };
  const wire = { ...common, elicit: answering(options.answers, common) };
  const servers = entries.map((entry) => new Connection(entry, wire));
  const close = async (): Promise<void> => {
    for (const server of servers.toReversed()) await server.close();
  };
  return options.closing(close, () => use(servers, wire.redact));
}
