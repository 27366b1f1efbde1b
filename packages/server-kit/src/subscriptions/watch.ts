// Watches the files behind the resources that callers follow.
import { hash } from "node:crypto";
import { serialQueue, sharedWork } from "@larkspur/platform/async";
import { messageOf } from "@larkspur/platform/errors";
import { type Watcher, watchFiles } from "@larkspur/platform/watch";
import type { JSONRPCMessage, McpServer, Server, Transport } from "@modelcontextprotocol/server";
import { warn } from "../log.ts";

/** Each followed resource uses some of the system's watches, which other programs need too. */
const MAX_RESOURCES = 1000;
/** A file that is written without a pause is still reported this often. */
const MAX_DELAY_MS = 500;

/** A server whose resources come from files, as the callers of one role see it. */
export interface Watchable {
  createServer: () => McpServer | Server;
  filesOf: (uri: string) => string[] | Promise<string[]>;
}

/** Follows a resource until the signal aborts. Resolves once no change can be missed. */
export type Follow = (uri: string, signal: AbortSignal) => Promise<void>;

/** `onUpdate` is called once for each change, however many callers follow the resource. */
export function watchResources(source: Watchable, onUpdate: (uri: string) => void): Follow {
  return sharedWork(async (uri, signal, others) => {
    if (others >= MAX_RESOURCES)
      throw new Error(`At most ${MAX_RESOURCES} resources can be followed. Unsubscribe from one.`);
    await watchResource(source, uri, () => onUpdate(uri), signal);
  });
}

/**
 * A save is reported only if the resource then reads differently. So the follower of one order hears
 * nothing of the others, and no caller learns of a change that it could not read.
 */
async function watchResource(
  { createServer, filesOf }: Watchable,
  uri: string,
  onUpdate: () => void,
  signal: AbortSignal,
): Promise<void> {
  const inTurn = serialQueue();
  const files = new Set(await filesOf(uri));
  if (files.size === 0 || signal.aborted) return;
  const onError = (error: unknown): void =>
    warn(`Callers may not hear of changes to ${uri}: ${messageOf(error)}`);
  let watcher: Watcher | undefined;
  let digest: string | undefined;
  let isCheckWaiting = false;

  async function check(isNew = false): Promise<void> {
    isCheckWaiting = false;
    if (signal.aborted) return;
    // A note may have moved. Its old file is still watched, since it may come back.
    const known = files.size;
    if (!isNew) for (const file of await filesNow()) files.add(file);
    if (isNew || files.size > known) {
      await watcher?.close();
      watcher = await watchFiles([...files], { onChange, onError, maxDelay: MAX_DELAY_MS });
    }
    const before = digest;
    digest = hash("sha256", await readFrom(createServer(), uri));
    if (!isNew && digest !== before && !signal.aborted) onUpdate();
  }

  /** Whatever keeps the files from being found is for the read to report. */
  async function filesNow(): Promise<string[]> {
    try {
      return await filesOf(uri);
    } catch {
      return [];
    }
  }

  function onChange(): void {
    if (!isCheckWaiting) inTurn(check).catch(onError);
    isCheckWaiting = true;
  }

  signal.addEventListener("abort", () => inTurn(async () => watcher?.close()).catch(onError));
  await inTurn(() => check(true));
}

/** The server's own reply to a read, which may be an error, as JSON. */
async function readFrom(server: McpServer | Server, uri: string): Promise<string> {
  const { promise: reply, resolve } = Promise.withResolvers<JSONRPCMessage>();
  const transport: Transport = {
    start: async () => {},
    close: async () => transport.onclose?.(),
    send: async (message) => void ("method" in message || resolve(message)),
  };
  await server.connect(transport);
  transport.onmessage?.({ jsonrpc: "2.0", id: 1, method: "resources/read", params: { uri } });
  return JSON.stringify(await reply.finally(() => server.close()));
}
