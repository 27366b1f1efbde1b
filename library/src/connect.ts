import { INSTALLATION } from "@larkspur/cli/bundled";
import type { ConnectionOptions } from "@larkspur/host/connections/connection";
import { connectionOptions } from "@larkspur/host/connections/options";
import { Host } from "@larkspur/host/host";
import { Targets } from "@larkspur/host/targets";
import { checkOptions, UsageError } from "@larkspur/platform/errors";
import * as z from "zod";
import { namedTargets, SERVER_OPTIONS, type ServerOptions, warningsTo } from "./options.ts";

export interface ConnectOptions extends ServerOptions {
  /** Goes on without a server that can't be started, and tells `onWarning` why. */
  skipFailed?: boolean;
  /** Answers a server's own question. Without it, each question is declined. */
  onElicit?: ConnectionOptions["elicit"];
}

const OPTIONS = z.object({
  ...SERVER_OPTIONS.shape,
  skipFailed: z.boolean().describe("true or false"),
  onElicit: z.function().describe("a function"),
} satisfies Record<keyof ConnectOptions, z.ZodType>);

/**
 * Starts the servers, and resolves once all are ready. If one fails, it stops the others and throws.
 * The servers keep the process alive until `host.close()`.
 */
export async function connect(options: ConnectOptions): Promise<Host> {
  checkOptions("connect", options, OPTIONS);
  const { config, env = process.env, collisions = "prefix", skipFailed, onWarning } = options;
  if (skipFailed && !onWarning)
    throw new UsageError('"skipFailed" needs "onWarning", which is told why a server was skipped.');

  const targets = namedTargets("connect", options);
  const { servers, problems } = await new Targets(INSTALLATION, env).forChat(targets, config);
  for (const { message } of problems) {
    if (!skipFailed) throw new UsageError(message);
    onWarning?.(message);
  }

  const host = new Host(servers, collisions, {
    ...connectionOptions(servers, { ...options, env, onTraceLost: onWarning }),
    notify: warningsTo(onWarning),
    // Without `skipFailed`, `allStarted` throws the failure.
    onFailedStart: (message) => skipFailed && onWarning?.(message),
    followChanges: true,
    elicit: options.onElicit,
  });
  try {
    await (skipFailed ? host.settled() : allStarted(host));
    await host.refuseBadUsage();
    // Building the catalog gives the warnings about tools' names and schemas.
    await host.catalog();
    return host;
  } catch (error) {
    await host.close();
    throw error;
  }
}

/** Waits for every server to start, and throws the first failure. */
async function allStarted(host: Host): Promise<void> {
  const enabled = host.all.filter(({ entry }) => !entry.disabled);
  await Promise.all(enabled.map((server) => host.switchOn(server)));
}
