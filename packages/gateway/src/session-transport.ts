// The HTTP session of a caller on the older protocol.
import { randomUUID } from "node:crypto";
import { isObject } from "@larkspur/platform/json";
import {
  type JSONRPCMessage,
  type RequestId,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { paramsOf } from "./incoming.ts";

/** How long a request may take before its reply is sent as a stream of events. */
const QUICK_MILLISECONDS = 200;

export class SessionTransport extends WebStandardStreamableHTTPServerTransport {
  readonly #onFirstMessage = new Map<unknown, (message?: JSONRPCMessage) => void>();

  constructor() {
    super({ sessionIdGenerator: randomUUID });
  }

  override send(
    message: JSONRPCMessage,
    options?: { relatedRequestId?: RequestId },
  ): Promise<void> {
    this.#onFirstMessage.get("method" in message ? options?.relatedRequestId : message.id)?.(
      message,
    );
    return super.send(message, options);
  }

  /**
   * A quick reply with nothing before it goes as plain JSON, which costs both sides less than a
   * stream. The SDK can send only one kind or the other.
   */
  async answer(request: Request, parsedBody: unknown): Promise<Response> {
    const { id, method } = isObject(parsedBody) ? parsedBody : {};
    // A cancelled request gets no reply, so nothing else would end its stream.
    if (method === "notifications/cancelled")
      this.closeSSEStream(paramsOf(parsedBody).requestId as RequestId);
    if (id === undefined || !method) return this.handleRequest(request, { parsedBody });

    let timer: NodeJS.Timeout | undefined;
    const firstMessage = new Promise<JSONRPCMessage | undefined>((resolve) => {
      this.#onFirstMessage.set(id, resolve);
      timer = setTimeout(() => resolve(undefined), QUICK_MILLISECONDS);
    });
    try {
      const stream = await this.handleRequest(request, { parsedBody });
      const first = stream.ok && (await firstMessage);
      if (!first || "method" in first) return stream;
      return Response.json(first, { headers: { "mcp-session-id": this.sessionId ?? "" } });
    } finally {
      clearTimeout(timer);
      this.#onFirstMessage.delete(id);
    }
  }
}
