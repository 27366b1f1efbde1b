import pRetry from "p-retry";
import { codeOf } from "./errors.ts";

/**
 * Runs a whole transaction again until no other process has the file locked, for `waitMs` at most.
 * Open the file with `timeout: 0`: SQLite's own waiting blocks the thread, and so every other request.
 */
export function retryWhileLocked<Result>(
  transaction: () => Result | Promise<Result>,
  waitMs: number,
  signal?: AbortSignal,
): Promise<Result> {
  return pRetry(transaction, {
    shouldRetry: ({ error }) => codeOf(error)?.startsWith("SQLITE_BUSY") ?? false,
    retries: Number.POSITIVE_INFINITY,
    maxRetryTime: waitMs,
    minTimeout: 5,
    maxTimeout: 100,
    randomize: true,
    signal,
  });
}
