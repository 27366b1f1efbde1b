import { unescape as percentDecode } from "node:querystring";
import { parseJson } from "@larkspur/platform/json";
import {
  type FetchLike,
  isJSONRPCNotification,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { EventSourceParserStream } from "eventsource-parser/stream";
import type { Endpoint } from "../entry.ts";
import { failedReply, readMessage } from "./message.ts";

/**
 * In the older protocol, notifications come on a stream of their own. The SDK opens that, and tries
 * again when it drops, but tells nobody how it went.
 */
interface NotificationStream {
  /** The HTTP status of the latest try, which is 0 if it got no answer. */
  status?: Promise<number>;
  /** Is told of each try after the stream has once been open. */
  onRetried?: (isOpen: boolean) => void;
}

const streams = new WeakMap<Transport, NotificationStream>();

/** Gives nothing for a transport that is not HTTP. */
export function notificationStreamOf(transport?: Transport): NotificationStream | undefined {
  return transport && streams.get(transport);
}

const PROBE = "server/discover";

/** The transports whose latest request was the probe, and got a response of any kind. */
const probed = new WeakSet<Transport>();

/** Whether a handshake got as far as a response to `server/discover` over HTTP, and no further. */
export function endedAtProbe(transport: Transport): boolean {
  return probed.has(transport);
}

export function httpTransport(endpoint: Endpoint, fetch: FetchLike): Transport {
  const { url, headers } = addressOf(endpoint);
  // The SDK parses each message again, which rounds long integers. So our own parse of a reply is
  // kept, and put back afterwards.
  const replies = new Map<unknown, JSONRPCMessage>();
  const reread = (text: string, { id, method }: Sent): string => {
    const message = readMessage(text);
    // An error with no id is about the request that it came back from, and so is any error that
    // comes back from the probe. The SDK would go on waiting.
    if (message && "error" in message && (message.id === undefined || method === PROBE))
      message.id = id;
    if (message && "result" in message) replies.set(message.id, message);
    return message ? JSON.stringify(message) : text;
  };
  const stream: NotificationStream = {};
  let hadStream = false;
  const reportStream = ({ ok, status }: Response): number => {
    // The SDK follows a redirect itself, with another request.
    if (hadStream && (status < 300 || status >= 400)) stream.onRetried?.(ok);
    hadStream ||= ok;
    return status;
  };
  const options = {
    requestInit: { headers: Object.fromEntries(headers) },
    fetch: async (...request: Parameters<FetchLike>): Promise<Response> => {
      const { method, body } = request[1] ?? {};
      const sent = requestIn(body);
      probed.delete(transport);
      const responding = fetch(...request);
      if (method === "GET")
        stream.status = responding.catch(() => Response.error()).then(reportStream);
      const response = await responding;
      if (sent.method === PROBE) {
        probed.add(transport);
        // No stream is open yet, so a probe that is only "accepted" would never get its reply.
        if (response.status === 202 && endpoint.type !== "sse")
          return Response.json(failedReply(sent.id ?? "", "The server gave no reply."));
      }
      return mapMessages(response, (text) => reread(text, sent));
    },
  };

  const transport: Transport =
    endpoint.type === "sse"
      ? new SSEClientTransport(url, options)
      : failDroppedRequests(new StreamableHTTPClientTransport(url, options));
  streams.set(transport, stream);
  watchMessages(transport, (direction, message) => {
    if (direction !== "received" || !("result" in message && "id" in message)) return;
    Object.assign(message, replies.get(message.id));
    replies.delete(message.id);
  });
  return transport;
}

type Sent = Partial<Pick<JSONRPCRequest, "id" | "method">>;

/** The request that a POST carries. It is empty for a GET, a notification or a reply. */
function requestIn(body: unknown): Sent {
  const message = typeof body === "string" ? parseJson(body) : undefined;
  return isJSONRPCRequest(message) ? message : {};
}

/**
 * An endpoint's URL and headers. A password in the URL moves to a header, since `fetch` would
 * refuse it and quote it in the error.
 */
export function addressOf(endpoint: Endpoint): { url: URL; headers: Headers } {
  const url = new URL(endpoint.url);
  const headers = new Headers(endpoint.headers);
  if (url.username || url.password) {
    const credentials = Buffer.from(percentDecode(`${url.username}:${url.password}`));
    headers.set(
      "authorization",
      headers.get("authorization") ?? `Basic ${credentials.toString("base64")}`,
    );
    url.username = url.password = "";
  }
  return { url, headers };
}

/** Rewrites the text of each message in a response, whether that is JSON or a stream of events. */
async function mapMessages(response: Response, map: (text: string) => string): Promise<Response> {
  const type = response.headers.get("content-type") ?? "";
  if (response.status !== 200 || !response.body) return response;
  if (/^application\/json/i.test(type)) return new Response(map(await response.text()), response);
  if (!/^text\/event-stream/i.test(type)) return response;

  let output: TransformStreamDefaultController<string>;
  const onRetry = (milliseconds: number): void => output.enqueue(`retry: ${milliseconds}\n\n`);
  const events = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream({ onRetry }))
    .pipeThrough(
      new TransformStream({
        start(controller) {
          output = controller;
        },
        transform({ id, event = "message", data }) {
          const lines = (event === "message" ? map(data) : data).replaceAll("\n", "\ndata: ");
          output.enqueue(`${id ? `id: ${id}\n` : ""}event: ${event}\ndata: ${lines}\n\n`);
        },
      }),
    );
  return new Response(events.pipeThrough(new TextEncoderStream()), response);
}

/** Closes the transport when a request's stream ends with no reply. The SDK would go on waiting. */
function failDroppedRequests(transport: Transport): Transport {
  const waiting = new Set<unknown>();
  watchMessages(transport, (direction, message) => {
    if (direction === "received" && "id" in message && !("method" in message))
      waiting.delete(message.id);
    // A server may end a cancelled request's stream with no reply.
    if (isJSONRPCNotification(message) && message.method === "notifications/cancelled")
      waiting.delete(message.params?.requestId);
  });

  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    // A subscription passes its own `onRequestStreamEnd`, and is left alone.
    if (!isJSONRPCRequest(message) || options?.onRequestStreamEnd) return send(message, options);
    waiting.add(message.id);
    options?.requestSignal?.addEventListener("abort", () => waiting.delete(message.id));
    const onRequestStreamEnd = (): void => void (waiting.has(message.id) && transport.close());
    return send(message, { ...options, onRequestStreamEnd });
  };
  return transport;
}

/** Reports every message that passes through a transport. */
export function watchMessages(
  transport: Transport,
  report: (direction: "sent" | "received", message: object) => void,
): void {
  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    report("sent", message);
    return send(message, options);
  };

  // The SDK replaces and wraps `onmessage` several times, so one message may pass through here more
  // than once.
  const reported = new WeakSet<object>();
  const earlier = Object.getOwnPropertyDescriptor(transport, "onmessage");
  let handler: Transport["onmessage"];
  Object.defineProperty(transport, "onmessage", {
    configurable: true,
    get: earlier?.get ?? (() => handler),
    set(next: Transport["onmessage"]) {
      handler = (message, extra) => {
        if (!reported.has(message)) report("received", message);
        reported.add(message);
        next?.(message, extra);
      };
      earlier?.set?.(handler);
    },
  });
}
