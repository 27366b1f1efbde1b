// The bookings' SQLite file. It is opened afresh for each use, so any number of servers can share it.
import { accessSync, closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { codeOf, fileProblem } from "@larkspur/platform/errors";
import { retryWhileLocked } from "@larkspur/platform/sqlite";
import type { Database } from "better-sqlite3";

export type Store = Database;

const FORMAT_VERSION = 1;
/** "LkRs" in SQLite's header, which tells our file from other databases. */
const APPLICATION_ID = 0x4c6b5273;
const BUSY_WAIT_MS = 30_000;

const SCHEMA = `
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${FORMAT_VERSION};

  -- Times are minutes after midnight. A cancelled booking stays, so its code is never used again.
  CREATE TABLE bookings (
    number INTEGER PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    restaurant TEXT NOT NULL,
    table_number INTEGER NOT NULL,
    date TEXT NOT NULL,
    starts INTEGER NOT NULL,
    ends INTEGER NOT NULL,
    asked_for INTEGER NOT NULL,
    party_size INTEGER NOT NULL,
    guest_name TEXT NOT NULL,
    guest_key TEXT NOT NULL,
    cancelled INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX bookings_by_time ON bookings (date, starts) WHERE NOT cancelled;`;

/** Reads the store. Where there is none yet, it reads an empty one and creates nothing. */
export async function readStore<T>(dir: string, read: (store: Store) => T): Promise<T> {
  const { default: Sqlite } = await import("better-sqlite3");
  const readEmpty = (): T => closing(new Sqlite(":memory:").exec(SCHEMA), read);

  return whenFree(dir, (file) => {
    if (isMissing(file)) return readEmpty();
    return closing(new Sqlite(file, { fileMustExist: true, timeout: 0 }), (store) =>
      store.transaction(() => (isNew(store) ? readEmpty() : read(store)))(),
    );
  });
}

/**
 * Makes all of a change or none of it. Other writers are shut out before `change` reads anything,
 * so a table that it finds free is still free when it books it. The signal ends the wait for them.
 */
export async function changeStore<T>(
  dir: string,
  change: (store: Store) => T,
  signal?: AbortSignal,
): Promise<T> {
  const { default: Sqlite } = await import("better-sqlite3");

  const transaction = (file: string): T => {
    mkdirSync(dir, { recursive: true });
    // The file holds people's names, so it is created here: SQLite would make it readable by all.
    closeSync(openSync(file, "a", 0o600));
    return closing(new Sqlite(file, { timeout: 0 }), (store) =>
      store.transaction(() => change(isNew(store) ? store.exec(SCHEMA) : store)).immediate(),
    );
  };
  return whenFree(dir, transaction, signal);
}

/** Unlike `existsSync`, this throws for an unreadable folder, which may well hold bookings. */
function isMissing(file: string): boolean {
  try {
    accessSync(file);
    return false;
  } catch (error) {
    if (codeOf(error) === "ENOENT") return true;
    throw error;
  }
}

/** Whether the database is still empty. Throws if it is another program's, or a newer Larkspur's. */
function isNew(store: Store): boolean {
  const version = Number(store.pragma("user_version", { simple: true }));
  const application = store.pragma("application_id", { simple: true });
  if (application === APPLICATION_ID) {
    if (version <= FORMAT_VERSION) return false;
    throw new Error(
      `${store.name} is from a newer Larkspur (format ${version}; this one reads ${FORMAT_VERSION}). Update Larkspur, or give --dir another folder.`,
    );
  }
  if (!application && !version && !store.prepare("SELECT 1 FROM sqlite_schema").get()) return true;
  throw new Error(`${store.name} is another program's database. Give --dir another folder.`);
}

function closing<T>(store: Store, use: (store: Store) => T): T {
  try {
    return use(store);
  } finally {
    store.close();
  }
}

/** Runs a transaction once other servers have finished theirs, and explains a failure. */
async function whenFree<T>(
  dir: string,
  use: (file: string) => T,
  signal?: AbortSignal,
): Promise<T> {
  const file = join(dir, "bookings.sqlite");
  try {
    return await retryWhileLocked(() => use(file), BUSY_WAIT_MS, signal);
  } catch (error) {
    // Only the system's errors and SQLite's have a code. Ours already say what to do.
    const code = codeOf(error);
    if (!code) throw error;
    const problem = code === "EEXIST" ? "its folder is a file" : fileProblem(error);
    const fix = code === "SQLITE_BUSY" ? "Try again" : "Fix that, or give --dir another folder";
    throw new Error(`Can't use the bookings in ${file}: ${problem}. ${fix}.`, { cause: error });
  }
}
