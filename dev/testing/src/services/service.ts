// Loopback stand-ins for hosted model services, written from their docs and their users' reports. Each
// refuses what its service refuses. What it replies is up to each test.
import type { IncomingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";
import { serveLoopback } from "../loopback.ts";

export interface Reply {
  text?: string;
  calls?: [name: string, args: object][];
  /** An event that is sent in place of the stream's last two, such as the service's error. */
  breaksWith?: { type: string; [field: string]: unknown };
  /** Why a reply of the Responses API is incomplete. */
  incomplete?: string;
}

/** One service's rules. It is made anew for each test, so it can remember what it has signed. */
export interface Protocol {
  /**
   * `spec` is the value for `--model`, and `env` gives the variables that point Larkspur at the
   * stand-in.
   */
  spec: string;
  env: (origin: string, key: string) => Record<string, string>;
  /**
   * Answers a request that is not for a model's reply, such as for the list of models. Returns
   * undefined for any other.
   */
  other?: (path: string) => object | undefined;
  /**
   * Checks a request, and throws a `Refusal` or returns a function that makes a reply's stream
   * events.
   */
  accept: (request: Request, key: string) => (reply: Reply, serial: string) => string[];
}

export interface Request {
  path: string;
  headers: IncomingHttpHeaders;
  body: unknown;
}

export class Refusal extends Error {
  readonly status: number;
  readonly body: unknown;

  constructor(status: number, message: string, body: unknown = { error: { message } }) {
    super(message);
    this.status = status;
    this.body = body;
  }
}

export interface StandIn {
  args: string[];
  env: Record<string, string>;
  /** The bodies that were accepted, as text, and the reasons why others were not. */
  requests: string[];
  refusals: string[];
}

const KEY = "loopback-key-0123456789";

export function event(data: object | string, name?: string): string {
  return `${name ? `event: ${name}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`;
}

/**
 * Serves a stand-in until the test ends, and gives the replies in order. `"cut"` is a stream that
 * stops in the middle.
 */
export async function serveService(
  protocol: Protocol,
  replies: (Reply | "cut")[],
): Promise<StandIn> {
  const [requests, refusals]: [string[], string[]] = [[], []];
  const origin = await serveLoopback(async (incoming, response) => {
    const [path, raw] = [incoming.url ?? "", await text(incoming)];
    const json = (status: number, body: unknown): unknown =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    const other = protocol.other?.(path);
    if (other || incoming.method !== "POST") return json(other ? 200 : 404, other ?? {});

    try {
      const stream = protocol.accept(
        { path, headers: incoming.headers, body: JSON.parse(raw) },
        KEY,
      );
      const reply = replies[requests.push(raw) - 1] ?? { text: "Nothing more." };
      const serial = `${incoming.socket.localPort}${requests.length}`;
      const events =
        reply === "cut" ? stream({ text: "Half of [DONE]" }, serial) : stream(reply, serial);
      const sent =
        reply === "cut"
          ? events.slice(0, events.findIndex((each) => each.includes("Half of")) + 1)
          : reply.breaksWith
            ? [...events.slice(0, -2), event(reply.breaksWith, reply.breaksWith.type)]
            : events;
      return response.writeHead(200, { "content-type": "text/event-stream" }).end(sent.join(""));
    } catch (error) {
      const { status = 400, message, body = { error: { message } } } = error as Refusal;
      refusals.push(message);
      return json(status, body);
    }
  });
  return { args: ["--model", protocol.spec], env: protocol.env(origin, KEY), requests, refusals };
}
