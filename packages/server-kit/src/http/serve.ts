// Streamable HTTP for every server. Only `--http` loads this folder.
import { once } from "node:events";
import type { Server } from "node:http";
import { codeOf, messageOf, UsageError } from "@larkspur/platform/errors";
import { createHttpServer } from "@larkspur/platform/http-server";
import { warn } from "../log.ts";
import type { SharedOptions } from "../options.ts";
import type { Role } from "../variant.ts";
import { createApp } from "./app.ts";
import type { Endpoint } from "./endpoint.ts";
import { httpSettings, urlHost } from "./settings.ts";
import { stopOnSignal } from "./stop.ts";

export type { Endpoint };

interface Service {
  endpointFor: (role: Role) => Endpoint;
  /** Called when the last request has ended, just before the process exits. */
  close?: () => Promise<void>;
}

/**
 * Serves MCP at `/mcp`, and its health at `/health`, until the process is told to stop. `open` is
 * called only if the options are good.
 */
export async function serveHttp(
  name: string,
  options: SharedOptions,
  open: () => Promise<Service>,
): Promise<void> {
  const { host, port, access } = await httpSettings(options);
  const { endpointFor, close } = await open();
  // Each role has its own endpoint, so a read-only request can never reach an admin's server.
  const endpoints: Record<Role, Endpoint> = {
    admin: endpointFor("admin"),
    "read-only": endpointFor("read-only"),
  };

  const app = createApp(access, endpoints, () => !server.listening);
  const server: Server = createHttpServer(app.fetch);
  const boundPort = await listen(server, host, port);
  stopOnSignal(server, Object.values(endpoints), close);
  warn(`${name} is listening on http://${urlHost(host)}:${boundPort}/mcp`);
}

const LISTEN_PROBLEMS: Record<string, string> = {
  EADDRINUSE: "the port is in use. Stop what uses it, or let --http 0 pick a free one",
  EACCES: "permission is denied. Use a port above 1023",
  EADDRNOTAVAIL: "this machine has no such address. Check --host",
  ENOTFOUND: "that name has no address. Check --host",
};

async function listen(server: Server, host: string, port: number): Promise<number> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const problem = LISTEN_PROBLEMS[codeOf(error) ?? ""] ?? messageOf(error);
    throw new UsageError(`Can't listen on ${urlHost(host)}:${port}: ${problem}.`);
  }
  const address = server.address();
  return typeof address === "object" && address ? address.port : port;
}
