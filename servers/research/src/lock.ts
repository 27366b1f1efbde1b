// One caller at a time, among all the processes that share a folder. The lock is a transaction on
// an empty SQLite file: the system frees it when its holder dies, so it is never stale.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "@larkspur/platform/errors";
import type { Database } from "better-sqlite3";
import { openDatabase, storeError } from "./database.ts";

const POLL_MS = 20;

export class ProcessLock {
  readonly #file: string;
  /** Within a process, callers queue instead of all polling the lock. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(dir: string) {
    this.#file = join(dir, "arxiv.lock");
  }

  /** Runs `work` alone. Gives up waiting at the deadline, a time by `performance.now()`. */
  run<Result>(
    work: () => Promise<Result>,
    deadline: number,
    signal?: AbortSignal,
  ): Promise<Result> {
    const turn = this.#queue.then(async () => {
      signal?.throwIfAborted();
      const lock = await openDatabase(this.#file);
      try {
        while (!tryLock(lock)) {
          if (performance.now() >= deadline) {
            throw new Error(
              "Other searches are using up arXiv's rate limit. Try again in a minute.",
            );
          }
          await sleep(POLL_MS, undefined, { signal });
        }
        return await work();
      } finally {
        lock.close();
      }
    });
    // The gap lets another process in, however long the queue is in this one.
    this.#queue = Promise.allSettled([turn]).then(() => sleep(POLL_MS * 2));
    return turn;
  }
}

function tryLock(lock: Database): boolean {
  try {
    lock.exec("BEGIN IMMEDIATE");
    return true;
  } catch (error) {
    if (codeOf(error) === "SQLITE_BUSY") return false;
    throw storeError(lock.name, error);
  }
}
