// Asks a server to report its changes: of its lists, and of the resources that some caller follows.
import { setTimeout as sleep } from "node:timers/promises";
import type { Client, SubscriptionFilter } from "@modelcontextprotocol/client";

const RETRY_MILLISECONDS = 2000;

interface Subscription {
  followers: number;
  ended: AbortController;
  ready: Promise<void>;
}

export class Subscriptions {
  readonly #byUri = new Map<string, Subscription>();
  readonly #onGap: () => void;

  /** `onGap` is called when the server may have changed its lists without being heard. */
  constructor(onGap: () => void) {
    this.#onGap = onGap;
  }

  /** Subscribes on a new connection, to the lists and to the resources that are still followed. */
  async open(client: Client): Promise<void> {
    for (const [uri, { ended }] of this.#byUri) follow(client, uri, ended.signal).catch(() => {});

    const { tools, prompts, resources } = client.getServerCapabilities() ?? {};
    const lists = {
      toolsListChanged: tools?.listChanged,
      promptsListChanged: prompts?.listChanged,
      resourcesListChanged: resources?.listChanged,
    };
    // A server on the older protocol reports list changes without being asked.
    if (client.getProtocolEra() === "modern" && Object.values(lists).some(Boolean))
      await keepListening(client, lists, undefined, this.#onGap).catch(() => {});
  }

  /** The callers of one resource share a subscription, which ends when the last of them leaves. */
  async add(client: Client, uri: string, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const ended = new AbortController();
    const subscription = this.#byUri.get(uri) ?? {
      followers: 0,
      ended,
      ready: follow(client, uri, ended.signal),
    };
    this.#byUri.set(uri, subscription);
    subscription.followers++;
    signal.addEventListener("abort", () => {
      if (--subscription.followers > 0) return;
      this.#byUri.delete(uri);
      subscription.ended.abort();
    });
    await subscription.ready;
  }
}

async function follow(client: Client, uri: string, signal: AbortSignal): Promise<void> {
  if (client.getProtocolEra() === "modern")
    return keepListening(client, { resourceSubscriptions: [uri] }, signal);
  signal.addEventListener("abort", () => client.unsubscribeResource({ uri }).catch(() => {}));
  await client.subscribeResource({ uri });
}

/** Opens a stream of notifications, and opens it again if it drops, as when a remote server restarts. */
async function keepListening(
  client: Client,
  filter: SubscriptionFilter,
  signal?: AbortSignal,
  onReopened?: () => void,
): Promise<void> {
  const first = await client.listen(filter, { signal });
  void first.closed.then(async () => {
    while (client.transport && !signal?.aborted) {
      await sleep(RETRY_MILLISECONDS, undefined, { ref: false });
      const stream = await client.listen(filter, { signal }).catch(() => undefined);
      if (stream) onReopened?.();
      await stream?.closed;
    }
  });
}
