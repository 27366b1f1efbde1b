// While another process has the database, SQLite waits by blocking the thread, so no other request
// is answered. These functions wait without blocking it.
import { retryWhileLocked } from "@larkspur/platform/sqlite";
import type { Database } from "better-sqlite3";

export const BUSY_WAIT_MS = 30_000;

/** Runs a statement as soon as no other process keeps the database busy. */
export async function execWhenFree(index: Database, sql: string): Promise<void> {
  index.pragma("busy_timeout = 0");
  try {
    await retryWhileLocked(() => index.exec(sql), BUSY_WAIT_MS);
  } finally {
    index.pragma(`busy_timeout = ${BUSY_WAIT_MS}`);
  }
}

/** Makes a change in one exclusive transaction, so that all of it is stored or none. */
export async function write(index: Database, change: () => unknown): Promise<void> {
  await execWhenFree(index, "BEGIN EXCLUSIVE");
  try {
    await change();
    index.exec("COMMIT");
  } finally {
    if (index.inTransaction) index.exec("ROLLBACK");
  }
}
