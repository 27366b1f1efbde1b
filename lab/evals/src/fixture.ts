// One server, freshly started for a task, on a copy of its data.
import { rmSync } from "node:fs";
import type { Caller } from "@larkspur/compare/connect";
import { scratchFolder } from "@larkspur/compare/scratch";
import { serverOffer } from "@larkspur/host/catalog/offer";
import {
  Connection,
  type ConnectionOptions,
  type ToolCaller,
  UNATTENDED_TASK_MILLISECONDS,
} from "@larkspur/host/connections/connection";
import type { ServerEntry } from "@larkspur/host/entry";
import { Host } from "@larkspur/host/host";
import type { Tool } from "@larkspur/host/lists";
import { redacted } from "@larkspur/host/secrets";
import type { Env } from "@larkspur/platform/folders";
import { defaultOf, inFolder } from "./data.ts";

export interface Fixture {
  folder: string;
  /** The host whose tools the model is offered. */
  host: Host;
  server: Connection;
  /**
   * The connection that makes the set-up calls and reads what was stored. It is to the default
   * variant, so that every variant is judged alike.
   */
  harness: ToolCaller;
  /** Once this signal is aborted, no new call or server may start. */
  signal: AbortSignal;
}

export interface FixtureOptions extends ConnectionOptions, Caller {
  env: Env;
  signal: AbortSignal;
  /** Set if no call will be sent. The server then needs no copy of its data. */
  firstCall?: boolean;
}

/**
 * Starts a server on fresh data, runs `use`, and removes both. The server's questions to the user
 * are declined, since nobody is there to answer.
 */
export function withFixture<Result>(
  target: ServerEntry,
  { env, signal, closing, firstCall, ...given }: FixtureOptions,
  use: (fixture: Fixture) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const settings = { ...given, taskTimeout: UNATTENDED_TASK_MILLISECONDS };
  const folder = scratchFolder();
  const entry = firstCall ? target : inFolder(target, folder, env);

  // The server starts disabled and is switched on below, since only then is a failure to start an
  // error and not a warning.
  const host = new Host([{ ...entry, disabled: true }], "prefix", {
    ...settings,
    followChanges: true,
  });
  const [server] = host.all;
  if (!server) throw new Error("A fixture needs a server.");
  const usual = defaultOf(entry);
  const harness = usual === entry ? server.withoutVariant() : new Connection(usual, settings);

  const close = async (): Promise<void> => {
    await Promise.all([host.close(), harness.close()]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  return closing(close, async () => {
    await Promise.all([host.switchOn(server), firstCall || harness.start()]);
    signal.throwIfAborted();
    return use({ folder, host, server, harness, signal });
  });
}

/** The tools that a model is offered by a server, with the secrets hidden, as a model gets them. */
export function offeredTools(entry: ServerEntry, options: FixtureOptions): Promise<Tool[]> {
  const listOnly = { ...options, firstCall: true };
  return withFixture(entry, listOnly, async ({ server }) =>
    redacted(serverOffer(server).tools, options.redact),
  );
}
