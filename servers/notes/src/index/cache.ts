// The SQLite file that holds the index. It is only a cache: several processes may share it, and anyone
// may delete it. A damaged file is replaced. If the file can't be used, the index is kept in memory.

import { mkdirSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { serialQueue } from "@larkspur/platform/async";
import { codeOf, fileProblem } from "@larkspur/platform/errors";
import { retryWhileLocked } from "@larkspur/platform/sqlite";
import type { Database } from "better-sqlite3";
import { TrigramIndex } from "./trigrams.ts";

// A process that builds the cache writes to it every second or so. One that keeps a transaction
// open for this long and writes nothing is taken to be suspended.
const STALLED_MS = 15_000;

// Our statements are fixed, so a plain SQLITE_ERROR means that a table is not as we made it.
const DAMAGED = /^SQLITE_(CORRUPT|NOTADB|ERROR|CONSTRAINT|READONLY_DBMOVED)/;

export class Cache {
  #file: string | undefined;
  readonly #warn: (message: string) => void;
  #open: { database: Database; inode?: number; index?: TrigramIndex } | undefined;
  readonly #enqueue = serialQueue();

  /** With no file, the index is kept in memory. */
  constructor(file: string | undefined, warn: (message: string) => void) {
    this.#file = file;
    this.#warn = warn;
  }

  /**
   * Runs `work` while no other call or process uses the cache. What it writes is kept even if it
   * throws. If the database fails, `work` starts again on a new one.
   */
  use<T>(work: (index: TrigramIndex) => Promise<T>): Promise<T> {
    return this.#enqueue(() => this.#attempt(work, true));
  }

  /** Commits the work so far, so that it is kept if the process is killed during a long build. */
  async save(): Promise<void> {
    if (!this.#open) return;
    this.#open.database.exec("COMMIT");
    await beginExclusive(this.#open.database);
  }

  async #attempt<T>(work: (index: TrigramIndex) => Promise<T>, mayReplace: boolean): Promise<T> {
    let began = false;
    try {
      const { database, index } = await this.#begin();
      began = true;
      const result = await work(index).catch((error) => {
        if (!isSqliteError(error)) database.exec("COMMIT");
        throw error;
      });
      database.exec("COMMIT");
      return result;
    } catch (error) {
      if (began && !isSqliteError(error)) throw error;
      const [file, inode] = [this.#file, this.#open?.inode];
      this.#close();
      if (!file) throw error;
      if (!(mayReplace && DAMAGED.test(codeOf(error) ?? "") && discard(file, inode))) {
        this.#file = undefined;
        this.#warn(`Can't use the index ${file}: ${fileProblem(error)}. It is kept in memory.`);
      }
      return this.#attempt(work, false);
    }
  }

  async #begin(): Promise<{ database: Database; index: TrigramIndex }> {
    const file = this.#file;
    if (file && this.#open?.inode !== inodeOf(file)) this.#close();
    if (!this.#open) {
      const { default: Sqlite } = await import("better-sqlite3");
      // Only the user may open the folder, since the notes' text can be recovered from the index.
      if (file) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      const database = new Sqlite(file ?? ":memory:", { timeout: 0 });
      this.#open = { database, inode: file ? inodeOf(file) : undefined };
    }
    const { database } = this.#open;
    await beginExclusive(database);
    this.#open.index ??= new TrigramIndex(database);
    return { database, index: this.#open.index };
  }

  #close(): void {
    this.#open?.database.close();
    this.#open = undefined;
  }
}

/** Begins an exclusive transaction. It waits for another process for as long as that one keeps writing. */
function beginExclusive(database: Database): Promise<unknown> {
  return retryWhileLocked(() => database.exec("BEGIN EXCLUSIVE"), STALLED_MS).catch((error) => {
    const written = statSync(database.name, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (codeOf(error) !== "SQLITE_BUSY" || Math.abs(Date.now() - written) > STALLED_MS) throw error;
    return beginExclusive(database);
  });
}

function isSqliteError(error: unknown): boolean {
  return codeOf(error)?.startsWith("SQLITE_") ?? false;
}

function inodeOf(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.ino;
}

/** Removes a damaged file, and returns whether it is gone. If another process has replaced it, the new one stays. */
function discard(file: string, inode: number | undefined): boolean {
  try {
    if (inodeOf(file) !== inode) return true;
    for (const part of [`${file}-journal`, file]) rmSync(part, { force: true });
    return true;
  } catch {
    return false;
  }
}
