// The learner's program as a server on a port of this machine.
import { once } from "node:events";
import { request } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { ServerEntry } from "@larkspur/host/entry";
import { messageOf } from "@larkspur/platform/errors";
import type { HttpReply, HttpServer, Server } from "../api.ts";
import { describeVariables, type Evidence } from "./evidence.ts";
import { allowed } from "./patience.ts";
import type { Program, Start } from "./program.ts";
import type { Labels } from "./server.ts";

const SECONDS = { start: 10, request: 5 };

// This module is preloaded into the learner's program, and prints the address that it listens on.
// So the checker need not trust the program's own output, or scan ports.
const REPORTER = `data:text/javascript,${encodeURIComponent(`
  import { subscribe } from "node:diagnostics_channel";
  subscribe("tracing:net.server.listen:asyncEnd", ({ server }) =>
    console.log("larkspur-bound " + JSON.stringify(server.address())));
`)}`;

export function httpServer(
  start: Start,
  given: Record<string, string> | undefined,
  evidence: Evidence,
  connect: (entry: ServerEntry, labels: Labels) => Server,
): HttpServer {
  const env = { PORT: "0", ...given };
  let program: Program | undefined;

  async function listening(): Promise<{ running: Program; bound: AddressInfo }> {
    evidence.sendOnce(`started with ${describeVariables(env)}`);
    program ??= start({ args: ["--import", REPORTER, "start.js"], env });
    const deadline = performance.now() + allowed(SECONDS.start) * 1000;
    while (performance.now() < deadline) {
      const status = program.child.exitCode ?? program.child.signalCode;
      if (status !== null) {
        await program.end();
        if (status !== 0) throw program.failure(`The server exited with status ${status}.`);
        evidence.fail("a server that listens on a port", "It ended when its stdin did.");
      }
      const report = /larkspur-bound (\{.*\})/.exec(program.stdout)?.[1];
      if (report) return { running: program, bound: JSON.parse(report) };
      await sleep(20);
    }
    throw program.failure(
      `The server did not listen on a port within ${allowed(SECONDS.start)} s.`,
    );
  }

  const urlOf = ({ address, port }: AddressInfo, path: string): string =>
    `http://${address === "::1" ? "[::1]" : "127.0.0.1"}:${port}${path}`;

  /** Sends a request with no body or a JSON one. The body of an event stream is left unread. */
  async function send(
    path: string,
    headers: Record<string, string> = {},
    json?: string,
  ): Promise<HttpReply> {
    const { running, bound } = await listening();
    const method = json === undefined ? "GET" : "POST";
    const lines = Object.entries(headers).map(([name, value]) => `, ${name}: ${value}`);
    evidence.send(`${method} ${path}${lines.join("")}`);
    // This uses node:http, since `fetch` can't set the Host header.
    const sending = request(urlOf(bound, path), {
      method,
      agent: false,
      headers: {
        ...(json !== undefined && { "Content-Type": "application/json" }),
        Accept: "application/json, text/event-stream",
        ...headers,
      },
      signal: AbortSignal.timeout(allowed(SECONDS.request) * 1000),
    }).end(json);
    try {
      const [response] = await once(sending, "response");
      const isStream = /^text\/event-stream/i.test(response.headers["content-type"] ?? "");
      const body = isStream ? "" : await text(response);
      evidence.received = `status ${response.statusCode}`;
      return { status: response.statusCode, headers: response.headers, text: body };
    } catch (error) {
      await running.end();
      throw running.failure(`The server did not answer: ${messageOf(error)}.`);
    } finally {
      sending.on("error", () => {}).destroy();
    }
  }

  return {
    bound: async () => (await listening()).bound,
    get: (path, headers) => send(path, headers),
    post: async (path, json, headers) =>
      (await send(path, headers, JSON.stringify(json) ?? "")).status,

    async connect(path, headers = {}) {
      const url = urlOf((await listening()).bound, path);
      return connect({ name: "The server", transport: { type: "http", url, headers } }, {});
    },
  };
}
