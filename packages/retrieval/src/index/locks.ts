// SQLite waits for a lock by sleeping, and no other request is answered meanwhile. These don't.
import { retryWhileLocked } from "@larkspur/platform/sqlite";
import type { Database } from "better-sqlite3";

export const LOCK_WAIT_MS = 30_000;

/** Runs a statement as soon as other processes' locks allow it. */
export async function whenUnlocked(index: Database, sql: string): Promise<void> {
  index.pragma("busy_timeout = 0");
  try {
    await retryWhileLocked(() => index.exec(sql), LOCK_WAIT_MS);
  } finally {
    index.pragma(`busy_timeout = ${LOCK_WAIT_MS}`);
  }
}

/** All of a change or none of it, while other processes wait their turn. */
export async function write(index: Database, change: () => unknown): Promise<void> {
  await whenUnlocked(index, "BEGIN EXCLUSIVE");
  try {
    await change();
    index.exec("COMMIT");
  } finally {
    if (index.inTransaction) index.exec("ROLLBACK");
  }
}
