// The two ways to subscribe: `subscriptions/listen` in the 2026-07-28 protocol, and
// `resources/subscribe` before it.
import { isObject } from "@larkspur/platform/json";
import type { McpServer, Server } from "@modelcontextprotocol/server";
import type { Follow } from "./watch.ts";

/**
 * Follows the resources that a `subscriptions/listen` request names. The SDK answers that request
 * itself, so this must see it first. A resource that can't be followed is taken out of the request,
 * so that the acknowledgement does not promise it.
 */
export async function followListed(
  message: unknown,
  follow: Follow,
  signal: AbortSignal,
): Promise<void> {
  const filter = isObject(message) && isObject(message.params) && message.params.notifications;
  if (!isObject(filter)) return;
  const uris = filter.resourceSubscriptions;
  if (!Array.isArray(uris) || uris.some((uri) => typeof uri !== "string")) return;
  const outcomes = await Promise.allSettled(uris.map((uri) => follow(uri, signal)));
  filter.resourceSubscriptions = uris.filter((_, at) => outcomes[at]?.status === "fulfilled");
}

/** As `followListed`, for as long as the stream that `answer` gives. The SDK may refuse to open one. */
export async function listenOverHttp(
  message: unknown,
  follow: Follow,
  hungUp: AbortSignal,
  answer: () => Promise<Response>,
): Promise<Response> {
  const refused = new AbortController();
  await followListed(message, follow, AbortSignal.any([hungUp, refused.signal]));
  const response = await answer();
  if (response.headers.get("content-type") !== "text/event-stream") refused.abort();
  return response;
}

/** What one caller on the older protocol has subscribed to. */
export class Subscriber {
  readonly #follow: Follow;
  readonly #byUri = new Map<string, AbortController>();

  constructor(follow: Follow) {
    this.#follow = follow;
  }

  has(uri: string): boolean {
    return this.#byUri.has(uri);
  }

  async add(uri: string): Promise<void> {
    if (this.has(uri)) return;
    const ended = new AbortController();
    this.#byUri.set(uri, ended);
    await this.#follow(uri, ended.signal).catch((error) => {
      if (!ended.signal.aborted) this.remove(uri);
      throw error;
    });
  }

  remove(uri: string): void {
    this.#byUri.get(uri)?.abort();
    this.#byUri.delete(uri);
  }

  clear(): void {
    for (const uri of this.#byUri.keys()) this.remove(uri);
  }
}

/** Has a server declare subscriptions, and answer the older requests, which the SDK leaves to us. */
export function offerSubscriptions(made: McpServer | Server, subscriber?: Subscriber): Server {
  const server = "server" in made ? made.server : made;
  server.registerCapabilities({ resources: { subscribe: true } });
  if (!subscriber) return server;
  server.setRequestHandler("resources/subscribe", async ({ params }) => {
    await subscriber.add(params.uri);
    return {};
  });
  server.setRequestHandler("resources/unsubscribe", ({ params }) => {
    subscriber.remove(params.uri);
    return {};
  });
  return server;
}
