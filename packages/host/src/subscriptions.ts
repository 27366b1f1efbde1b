// Follows a server's resources, on either protocol. The SDK has one method for each protocol, and
// neither subscribes again when the connection has been lost.
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { abortable, anySignal, serialQueue, sharedWork } from "@larkspur/platform/async";
import { UsageError } from "@larkspur/platform/errors";
import { memoize } from "@larkspur/platform/memoize";
import type { Client } from "@modelcontextprotocol/client";
import type { Connection } from "./connections/connection.ts";
import { NO_TIMEOUT } from "./connections/handshake.ts";
import { notificationStreamOf } from "./connections/transports.ts";

/** In milliseconds: the wait before subscribing again, which doubles while that does not last. */
const RETRY = { first: 250, longest: 8000 };

/** Behind `larkspur serve`, any caller can name resources, and each holds a subscription open. */
const MAX_RESOURCES = 1000;

/** Some servers send nothing on a stream, not even its headers, until they have a notification. */
const STREAM_MILLISECONDS = 2000;

/** A listener that follows several resources is told of each event once. */
export interface Listener {
  onUpdate?: (uri: string) => void;
  onLost?: (uri: string) => void;
  /** Called once a lost subscription is open again. The resource may have changed in between. */
  onResumed?: (uri: string) => void;
}

/**
 * Follows a resource until the signal aborts, and resolves once the server has agreed. A server that
 * ends is started again, unless it was closed on purpose. Throws a `UsageError` if the server has no
 * subscriptions.
 */
export async function subscribe(
  server: Connection,
  uri: string,
  listener: Listener,
  signal: AbortSignal,
): Promise<void> {
  const { followers, follow } = subscriptionsOf(server);
  const follower = { uri, listener };
  const leave = (): void => void followers.delete(follower);
  followers.add(follower);
  signal.addEventListener("abort", leave);
  await follow(uri, signal).catch((error) => {
    leave();
    throw error;
  });
}

export async function requireSubscriptions(server: Connection, signal: AbortSignal): Promise<void> {
  const client = await server.start(signal);
  if (!client.getServerCapabilities()?.resources?.subscribe)
    throw new UsageError(`${server.name} has no subscriptions, so it can't report changes.`);
}

/**
 * The subscriptions that an update is for: its own URI, and each that it is a part of, as a file is
 * of its folder.
 */
export function wholesOf(uri: string): string[] {
  const ends = [...uri.matchAll(/(?=[/?#]|$)|(?<=\/)/g)];
  return ends.map(({ index }) => uri.slice(0, index));
}

/** The followers of a resource share one subscription, since the older protocol allows only one. */
const subscriptionsOf = memoize((server: Connection) => {
  const followers = new Set<{ uri: string; listener: Listener }>();
  const tell = (event: keyof Listener, uri: string): void => {
    const uris = event === "onUpdate" ? wholesOf(uri) : [uri];
    const concerned = [...followers].filter((each) => uris.includes(each.uri));
    for (const listener of new Set(concerned.map((each) => each.listener))) listener[event]?.(uri);
  };
  const attach = memoize((client: Client): void => {
    const other = client.fallbackNotificationHandler;
    client.fallbackNotificationHandler = async (notification): Promise<void> => {
      if (notification.method === "notifications/resources/updated")
        tell("onUpdate", String(notification.params?.uri));
      await other?.(notification);
    };
  });

  const follow = sharedWork(async (uri, signal, others) => {
    if (others >= MAX_RESOURCES)
      throw new UsageError(
        `At most ${MAX_RESOURCES} resources of ${server.name} can be followed. Stop following one.`,
      );
    const open = async (): Promise<Stream> => {
      await requireSubscriptions(server, signal);
      signal.throwIfAborted();
      const stream = await server.request(
        (current, { signal: deadline }) => {
          attach(current);
          const opening = current.getProtocolEra() === "modern" ? listen : subscribeAsBefore;
          return opening(current, uri, signal, deadline);
        },
        { signal },
      );
      if (typeof stream === "string")
        throw new UsageError(`${server.name} can't report changes to ${uri}: ${stream}.`);
      return stream;
    };
    await keepOpen(open, {
      signal,
      isPaused: () => server.isClosed,
      onLost: () => server.isClosed || tell("onLost", uri),
      onResumed: () => tell("onResumed", uri),
    });
  });
  return { followers, follow };
});

interface Stream {
  closed: Promise<unknown>;
}

interface Keeping {
  signal: AbortSignal;
  /** While this is true, a stream that has closed is left closed. */
  isPaused?: () => boolean;
  onLost?: () => void;
  onResumed: () => void;
}

/** Opens a stream of notifications, and opens it again whenever it closes. Only the first try throws. */
export async function keepOpen(
  open: () => Promise<Stream>,
  { signal, isPaused = (): boolean => false, onLost, onResumed }: Keeping,
): Promise<void> {
  let stream: Stream | undefined = await open();
  const keep = async (): Promise<void> => {
    for (let wait = RETRY.first; ; wait = Math.min(wait * 2, RETRY.longest)) {
      const openedAt = performance.now();
      await stream?.closed;
      if (signal.aborted) return;
      if (stream) onLost?.();
      if (stream && performance.now() - openedAt > RETRY.longest) wait = RETRY.first;
      // The wait is made of short steps, so that it keeps no process alive after a close.
      for (let waited = 0; waited < wait || isPaused(); waited += RETRY.first) {
        await sleep(RETRY.first, undefined, { ref: !isPaused() });
        if (signal.aborted) return;
      }
      stream = await open().catch(() => undefined);
      if (stream) onResumed();
    }
  };
  void keep();
}

/** Subscribes in the 2026-07-28 protocol. Gives the reason if no update would come. */
async function listen(
  client: Client,
  uri: string,
  signal: AbortSignal,
  deadline?: AbortSignal,
): Promise<Stream | string> {
  // The request's own signal aborts as soon as it is answered, which would end the stream.
  const failed = new AbortController();
  const options = { signal: anySignal(signal, failed.signal), timeout: NO_TIMEOUT };
  const opening = client.listen({ resourceSubscriptions: [uri] }, options);
  const stream = await abortable(deadline, opening).catch((error) => {
    failed.abort();
    throw error;
  });
  if (stream.honoredFilter.resourceSubscriptions?.length) return stream;
  await stream.close();
  return "it declined the subscription";
}

/** Subscribes in the older protocol, where updates come for as long as the connection lasts. */
async function subscribeAsBefore(
  client: Client,
  uri: string,
  signal: AbortSignal,
  deadline?: AbortSignal,
): Promise<Stream | string> {
  const stream = notificationStreamOf(client.transport);
  const silence = (): Promise<number> => sleep(STREAM_MILLISECONDS, 200, { ref: false });
  const status = stream ? await Promise.race([stream.status, silence()]) : 200;
  // This failure may pass. It ends the session, so that the next try asks for the stream again.
  if (status === 0 || Number(status) >= 500)
    throw new Error("its stream of notifications did not open.");
  if (!status || status >= 400)
    return "it declares subscriptions, but has no stream of notifications (HTTP GET) to send them on";

  signal.throwIfAborted();
  const { events, inOrder } = linkOf(client);
  const failed = new AbortController();
  const closed = once(events, "gap", { signal: anySignal(signal, failed.signal) }).catch(() => {
    if (signal.aborted) inOrder(() => client.unsubscribeResource({ uri })).catch(() => {});
  });
  const options = { signal: deadline, timeout: NO_TIMEOUT };
  await inOrder(() => client.subscribeResource({ uri }, options)).catch((error) => {
    failed.abort();
    throw error;
  });
  return { closed };
}

/**
 * A connection on the older protocol. It emits `gap` when updates may have been lost. Its requests
 * take turns, since over HTTP an unsubscribe could overtake the subscribe that follows it.
 */
const linkOf = memoize((client: Client) => {
  const events = new EventEmitter().setMaxListeners(0);
  closedSignalOf(client).addEventListener("abort", () => events.emit("gap"));
  // A session whose stream can't be opened again will never bring an update, so it is given up.
  const stream = notificationStreamOf(client.transport);
  if (stream) stream.onRetried = (isOpen) => (isOpen ? events.emit("gap") : client.close());
  return { events, inOrder: serialQueue() };
});

/** Aborts when a client's connection has closed. */
export const closedSignalOf = memoize((client: Client): AbortSignal => {
  const closed = new AbortController();
  const { onclose } = client;
  client.onclose = (): void => {
    onclose?.();
    closed.abort();
  };
  return closed.signal;
});
