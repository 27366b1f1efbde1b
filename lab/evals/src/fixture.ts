// One server, freshly started on fresh data, for one run of a task.
import { rmSync } from "node:fs";
import type { Caller } from "@larkspur/compare/connect";
import { scratchFolder } from "@larkspur/compare/scratch";
import { Connection, type ConnectionOptions } from "@larkspur/host/connections/connection";
import type { ServerEntry } from "@larkspur/host/entry";
import { Host } from "@larkspur/host/host";
import type { Env } from "@larkspur/platform/folders";
import { defaultOf, inFolder } from "./data.ts";

export interface Fixture {
  folder: string;
  /** What the model is offered. */
  host: Host;
  server: Connection;
  /** Makes the set-up calls and reads what was stored, in the same way for every variant. */
  harness: Connection;
  /** Once it is aborted, nothing new may start. */
  signal: AbortSignal;
}

export type FixtureOptions = ConnectionOptions & Caller & { env: Env; signal: AbortSignal };

/** A server's questions to the user are declined, since nobody is there to answer. */
export function withFixture<Result>(
  target: ServerEntry,
  { env, signal, closing, ...wire }: FixtureOptions,
  use: (fixture: Fixture) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const folder = scratchFolder();
  const entry = inFolder(target, folder, env);

  // It is switched on below, where a failure to start is an error rather than a warning.
  const host = new Host([{ ...entry, disabled: true }], "prefix", { ...wire, followChanges: true });
  const [server] = host.all;
  if (!server) throw new Error("A fixture needs a server.");
  const usual = defaultOf(entry);
  const harness = usual === entry ? server : new Connection(usual, wire);

  const close = async (): Promise<void> => {
    await Promise.all([host.close(), harness.close()]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  return closing(close, async () => {
    await Promise.all([host.switchOn(server), harness.start()]);
    signal.throwIfAborted();
    return use({ folder, host, server, harness, signal });
  });
}
