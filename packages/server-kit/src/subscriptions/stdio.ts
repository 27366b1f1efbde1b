// Serves one caller over stdio, with subscriptions.
import { serialQueue } from "@larkspur/platform/async";
import { messageOf } from "@larkspur/platform/errors";
import type { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { warn } from "../log.ts";
import { followListed, offerSubscriptions, Subscriber } from "./requests.ts";
import { type Watchable, watchResources } from "./watch.ts";

export function serveWatchedStdio(source: Watchable): void {
  const onerror = (error: unknown): void => warn(messageOf(error));
  let server: Server | undefined;
  const follow = watchResources(source, (uri) => {
    if (server?.transport) server.sendResourceUpdated({ uri }).catch(onerror);
  });

  const transport = new StdioServerTransport();
  serveStdio(
    () => {
      const made = source.createServer();
      server = offerSubscriptions(made, new Subscriber(follow));
      return made;
    },
    { transport, onerror },
  );

  const deliver = transport.onmessage;
  const listens = new Map<unknown, AbortController>();
  // A `listen` waits until its files are watched, and its cancellation must not overtake it.
  const inOrder = serialQueue();
  transport.onmessage = (message): void => {
    const { method, params } = "method" in message ? message : {};
    const cancelled = method === "notifications/cancelled" && listens.get(params?.requestId);
    if (method === "subscriptions/listen" && "id" in message) {
      const ended = new AbortController();
      listens.set(message.id, ended);
      void inOrder(() => followListed(message, follow, ended.signal));
    } else if (cancelled) {
      cancelled.abort();
      listens.delete(params?.requestId);
    } else {
      deliver?.(message);
      return;
    }
    inOrder(async () => deliver?.(message)).catch(onerror);
  };
}
