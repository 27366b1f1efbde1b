// `larkspur read --follow`: reads a resource again at each update.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Connection } from "@larkspur/host/connections/connection";
import { UnreachableError } from "@larkspur/host/errors";
import { subscribe } from "@larkspur/host/subscriptions";
import { ProtocolError, type ReadResourceResult } from "@modelcontextprotocol/client";

/** In milliseconds: the pause after a read, in which updates count as one, and after a failed read. */
const PAUSE = { usual: 100, failed: 2000 };

interface Output {
  print: (outcome: ReadResourceResult | ProtocolError) => void;
  notify: (level: "info" | "warning", text: string) => void;
}

/** It ends only by throwing, as when the first read fails. A resource that goes later may come back. */
export async function follow(
  server: Connection,
  uri: string,
  { print, notify }: Output,
): Promise<never> {
  let due = Promise.withResolvers<void>();
  let isUpdated = false;
  let isLost = false;
  const ended = new AbortController();
  const listener = {
    onUpdate(): void {
      isUpdated = true;
      due.resolve();
    },
    onLost(): void {
      isLost = true;
      notify("warning", `The connection to ${server.name} was lost. Trying again…`);
    },
    onResumed(): void {
      isLost = false;
      notify("info", `Following ${uri} again.`);
      due.resolve();
    },
  };

  try {
    // Subscribing comes first, so that no change falls between it and the read.
    await subscribe(server, uri, listener, ended.signal);
    let last: ReadResourceResult | ProtocolError = await server.readResource(uri);
    print(last);
    for (;;) {
      // Output must not pile up in memory behind a slow reader.
      if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
      await Promise.all([sleep(PAUSE.usual), due.promise]);
      due = Promise.withResolvers();
      if (isLost || server.isClosed) continue;
      const wasUpdated = isUpdated;
      isUpdated = false;
      const outcome = await server.readResource(uri).catch((error) => {
        if (error instanceof ProtocolError || error instanceof UnreachableError) return error;
        throw error;
      });
      if (outcome instanceof ProtocolError || !(outcome instanceof Error)) {
        if (wasUpdated || !isDeepStrictEqual(contentOf(outcome), contentOf(last))) print(outcome);
        last = outcome;
      } else if (!isLost && !server.isClosed) {
        notify("warning", outcome.message);
        await sleep(PAUSE.failed);
        due.resolve();
      }
    }
  } finally {
    ended.abort();
  }
}

function contentOf(outcome: ReadResourceResult | ProtocolError): unknown {
  return outcome instanceof ProtocolError ? outcome.message : outcome.contents;
}
