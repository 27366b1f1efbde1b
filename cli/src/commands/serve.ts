// `larkspur serve`, for any target. `main.ts` sends a bundled server to `serve-bundled.ts` instead.

import type { Backend } from "@larkspur/gateway/backend";
import type { ConnectFlags } from "@larkspur/host/connections/options";
import { type ServerEntry, SNAPSHOT } from "@larkspur/host/entry";
import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { addServingOptions, type SharedOptions } from "@larkspur/server-kit/options";
import { BUNDLED_NAMES } from "../bundled.ts";
import { connecting } from "../command.ts";
import { targetsIn } from "../targets.ts";

type Options = SharedOptions & Omit<ConnectFlags, "env">;

const HELP = `
The bundled servers are ${BUNDLED_NAMES}.
"larkspur serve NAME --help" shows the options of one.`;

export function addServe(): void {
  addServingOptions(
    connecting("serve <TARGET> [options...]", "serve any target over stdio or HTTP"),
  )
    .addHelpText("after", HELP)
    // Unknown words are refused below, after the target, which is the likelier mistake.
    .allowUnknownOption()
    .action(async (target: string, [unknown]: string[], { config, ...options }) => {
      const isMock = SNAPSHOT.test(target) && !config;
      const entry = await targetsIn(process.env, options).one(target, config);
      if (entry.problem) throw new UsageError(entry.problem);
      const extra = unknown?.replace(/=.*/s, "");
      if (extra !== undefined)
        throw new UsageError(
          `serve does not take "${extra}". Put a server's own arguments in quotes with it, as in: larkspur serve "node server.js --verbose"`,
        );

      if (!isMock) return serveLive(entry, options);
      const { mockOf } = await import("@larkspur/compare/snapshot/mock");
      await serve(entry.name, options, () => mockOf(userPath(target)));
    });
}

async function serveLive(entry: ServerEntry, options: Options): Promise<void> {
  const { Upstream } = await import("@larkspur/gateway/upstream");
  const { connectionOptions } = await import("@larkspur/host/connections/options");
  const { closeOnSignals } = await import("@larkspur/client/terminal/signals");
  const { warn } = await import("@larkspur/server-kit");

  const isShared = options.http !== undefined;
  const upstream = new Upstream(entry, {
    ...connectionOptions([entry], { ...options, env: process.env }),
    notify: (_level, text) => warn(text),
    isShared,
  });
  const close = (): Promise<void> => upstream.close();
  closeOnSignals(close, ["SIGHUP"]);
  const leaveSignals = closeOnSignals(close, ["SIGINT", "SIGTERM"]);
  try {
    await serve(entry.name, options, () => upstream.start().then(() => upstream), close);
  } catch (error) {
    await close();
    throw error;
  }
  // The HTTP server handles these signals from here on, and first lets the running calls finish.
  if (isShared) leaveSignals();
  else await close();
}

/** Over HTTP this resolves once the port is open, and over stdio once the caller has left. */
async function serve(
  name: string,
  options: Options,
  open: () => Promise<Backend>,
  close?: () => Promise<void>,
): Promise<void> {
  if (options.http !== undefined) {
    const { serveHttp } = await import("@larkspur/server-kit/http");
    const { httpEndpoint } = await import("@larkspur/gateway/http");
    return serveHttp(name, options, async () => {
      const backend = await open();
      return { endpointFor: (role) => httpEndpoint(backend, role), close };
    });
  }
  const { serveOverStdio } = await import("@larkspur/gateway/stdio");
  const { stdin, stdout } = process;
  const backend = await open();
  if (stdin.isTTY) console.error(`${name} is waiting for an MCP client on stdin. Ctrl-C stops it.`);
  await serveOverStdio(backend, options.readOnly ? "read-only" : "admin", stdin, stdout);
}
