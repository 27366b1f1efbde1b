// Serves a backend to one caller over stdio.
import type { Readable, Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { lineSplitter, MAX_MESSAGE_MEGABYTES } from "@larkspur/host/connections/framing";
import { serialQueue } from "@larkspur/platform/async";
import { messageOf } from "@larkspur/platform/errors";
import { type Role, warn } from "@larkspur/server-kit";
import { followListed } from "@larkspur/server-kit/subscriptions";
import { parseJSONRPCMessage, type Transport } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Backend } from "./backend.ts";
import { Front } from "./front.ts";
import { paramsOf, parseIncoming } from "./incoming.ts";

/** The wait for replies once the input has ended, as it does at once when requests are piped in. */
const LAST_REPLIES_MILLISECONDS = 5000;

/** Resolves when the caller has closed the input. */
export async function serveOverStdio(
  backend: Backend,
  role: Role,
  input: Readable,
  output: Writable,
): Promise<void> {
  const unanswered = new Set<unknown>();
  const listens = new Map<unknown, AbortController>();
  let onAllAnswered = (): void => {};

  // The SDK's own stdio transport would round the long integers in a request.
  const transport: Transport = {
    start: async () => {},
    close: async () => transport.onclose?.(),
    send: async (message) => {
      output.write(`${JSON.stringify(message)}\n`);
      if (!("method" in message)) unanswered.delete(message.id);
      if (unanswered.size === 0) onAllAnswered();
    },
  };
  const receive = async (line: string): Promise<void> => {
    const raw = parseIncoming(line);
    if (raw === undefined) return;
    const message = parseJSONRPCMessage(raw);
    const method = "method" in message && message.method;
    if (method === "notifications/cancelled") {
      const { requestId } = paramsOf(message);
      unanswered.delete(requestId);
      listens.get(requestId)?.abort();
      listens.delete(requestId);
    } else if (method === "subscriptions/listen" && "id" in message) {
      const ended = new AbortController();
      listens.set(message.id, ended);
      await followListed(message, backend.subscribe.bind(backend), ended.signal);
    } else if (method && "id" in message) unanswered.add(message.id);
    transport.onmessage?.(message);
  };

  const onerror = (error: unknown): void => warn(messageOf(error));
  const server = serveStdio(() => new Front(backend, role), { transport, onerror });
  const inOrder = serialQueue();
  input.on(
    "data",
    lineSplitter(
      (line) => void inOrder(() => receive(line)).catch(onerror),
      () => warn(`A request was ignored, since it is larger than ${MAX_MESSAGE_MEGABYTES} MB.`),
    ),
  );

  await finished(input, { writable: false }).catch(() => {});
  const answered = inOrder(async () => {
    if (unanswered.size > 0) await new Promise<void>((resolve) => (onAllAnswered = resolve));
  });
  await Promise.race([answered, sleep(LAST_REPLIES_MILLISECONDS, undefined, { ref: false })]);
  await server.close();
}
