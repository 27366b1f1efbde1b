// The library's build puts this file in place of the server kit's `log.ts`, because a server that
// runs inside someone else's program has no stderr of its own.
import { UsageError } from "@larkspur/platform/errors";

const listeners = new Set<(message: string) => void>();

/**
 * Listens to the warnings of the servers of `larkspur/servers/NAME` that run in this process, such as
 * a file that was skipped. It returns a function that stops listening.
 */
export function onServerWarning(listener: (message: string) => void): () => void {
  if (typeof listener !== "function") throw new UsageError("onServerWarning takes a function.");
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function warn(message: string): void {
  for (const listener of listeners) listener(message);
}
