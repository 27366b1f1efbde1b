import { once } from "node:events";
import type { Server } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { warn } from "../log.ts";
import type { Endpoint } from "./endpoint.ts";

/** The wait for running calls. With the wait below, it fits in the 10 s that `docker stop` allows. */
const CALLS_MS = 8000;
const STREAMS_MS = 1000;

/** On SIGTERM or Ctrl-C: takes no more requests, finishes the calls, ends the streams, exits 0. */
export function stopOnSignal(
  server: Server,
  endpoints: Endpoint[],
  close?: () => Promise<void>,
): void {
  const calls = new Set<Promise<unknown>>();
  const streams = new Set<Promise<unknown>>();
  server.on("request", (request, response) => {
    // A subscription never finishes by itself, so there is no point in waiting for it.
    const isStream =
      request.method === "GET" || request.headers["mcp-method"] === "subscriptions/listen";
    const open = isStream ? streams : calls;
    const closed: Promise<unknown> = once(response, "close")
      .catch(() => {})
      .then(() => open.delete(closed));
    open.add(closed);
  });

  const stop = async (): Promise<void> => {
    if (!server.listening) return;
    server.close();
    await Promise.race([Promise.all(calls), delay(CALLS_MS)]);
    if (calls.size > 0) warn(`Stopping with ${calls.size} unfinished after ${CALLS_MS / 1000} s.`);

    const closing = endpoints.map((endpoint) => endpoint.close());
    await Promise.race([Promise.all([...closing, ...streams]), delay(STREAMS_MS)]);
    await close?.();
    process.exit(0);
  };
  process.on("SIGTERM", stop).on("SIGINT", stop);
}
