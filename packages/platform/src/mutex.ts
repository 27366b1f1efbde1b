// A mutex between processes, named by the path of a file. Holding it is holding a write transaction
// on that file, which is an empty SQLite database. The operating system ends the transaction when
// its process dies, so a killed holder blocks nobody. The file is removed on release.
import * as fs from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "better-sqlite3";
import { abortable } from "./async.ts";
import { codeOf } from "./errors.ts";

const POLL_MS = 25;

interface WaitOptions {
  /** Cancels the wait. Work that has begun is not cancelled. */
  signal?: AbortSignal;
  /** Is called again and again while another process holds the mutex. Throw to stop waiting. */
  onBusy?: (waitedMs: number) => void;
}

/** For each mutex, a promise that resolves once all of this process's callers have had their turn. */
const queues = new Map<string, Promise<void>>();

/**
 * Runs `work` while no other caller, in any process, holds the mutex. The callers in one process
 * run in the order in which they asked. The file's folder must exist.
 */
export function withMutex<Result>(
  file: string,
  work: () => Promise<Result>,
  { signal, onBusy }: WaitOptions = {},
): Promise<Result> {
  const earlier = queues.get(file) ?? Promise.resolve();
  let heldMs = 0;
  const turn = abortable(signal, earlier).then(async () => {
    const asked = performance.now();
    let release = await tryMutex(file);
    while (!release) {
      onBusy?.(performance.now() - asked);
      await sleep(Math.random() * POLL_MS, undefined, { signal });
      release = await tryMutex(file);
    }
    const acquired = performance.now();
    try {
      return await work();
    } finally {
      release();
      heldMs = performance.now() - acquired;
    }
  });
  const queue = Promise.allSettled([earlier, turn]).then(async () => {
    // A pause after a long turn lets another process in, however long the queue is in this one.
    if (heldMs > POLL_MS) await sleep(Math.min(heldMs / 2, 2 * POLL_MS));
    if (queues.get(file) === queue) queues.delete(file);
  });
  queues.set(file, queue);
  return turn;
}

/**
 * Takes the mutex and returns the function that releases it, or returns undefined if it is still
 * held after `blockMs`. That wait blocks the thread, so a server should use `withMutex`.
 */
export async function tryMutex(file: string, blockMs = 0): Promise<(() => void) | undefined> {
  const { default: Sqlite } = await import("better-sqlite3");
  for (;;) {
    createIfMissing(file);
    const identity = identityOf(file);
    if (!identity) continue;
    let database: Database | undefined;
    try {
      database = new Sqlite(file, { timeout: blockMs, fileMustExist: true });
      // The write is never committed. It fails on a read-only file, where BEGIN alone would succeed.
      database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE; PRAGMA user_version = 1");
    } catch (error) {
      database?.close();
      if (codeOf(error) === "SQLITE_BUSY") return undefined;
      if (identityOf(file) === identity) throw error;
      continue;
    }
    // The last holder may have removed the file after we opened it. Holding that one excludes nobody.
    if (identityOf(file) === identity) return releaser(file, database);
    database.close();
  }
}

function createIfMissing(file: string): void {
  try {
    fs.writeFileSync(file, "", { flag: "wx" });
  } catch (error) {
    if (codeOf(error) === "EEXIST") return;
    throw error;
  }
  try {
    // Every user who may write to the folder must be able to take the mutex.
    fs.chmodSync(file, (fs.statSync(dirname(file)).mode & 0o666) | 0o600);
  } catch {
    // Some file systems have no modes.
  }
}

/** Tells a file from a later one at the same path, which may reuse its inode. Undefined if it is gone. */
function identityOf(file: string): string | undefined {
  const stats = fs.lstatSync(file, { bigint: true, throwIfNoEntry: false });
  if (stats && !(stats.isFile() && stats.size === 0n))
    throw new Error(`Larkspur needs the name ${file} for an empty file. Move what is there away.`);
  return stats && `${stats.ino} ${stats.ctimeNs}`;
}

function releaser(file: string, database: Database): () => void {
  return () => {
    if (!database.open) return;
    // The file is removed while it is held, or it might be the next holder's. Windows refuses to
    // remove a file that any process has open, so there it is both safe and needed to close it first.
    if (process.platform === "win32") database.close();
    try {
      fs.unlinkSync(file);
    } catch {
      // A file that stays does no harm: the next holder uses it, and removes it.
    }
    database.close();
  };
}
