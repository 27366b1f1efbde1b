// The index's file, which holds nothing that can't be made again. Several processes may share it, and
// anyone may delete it. If it is damaged it is replaced, and if it can't be used, memory is.

import { mkdirSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { serialQueue } from "@larkspur/platform/async";
import { codeOf, fileProblem } from "@larkspur/platform/errors";
import { retryWhileLocked } from "@larkspur/platform/sqlite";
import type { Database } from "better-sqlite3";
import { TrigramIndex } from "./trigrams.ts";

// A process that builds the cache writes to it every second or so. One that holds the lock for
// this long and writes nothing is taken to be suspended.
const STALLED_MS = 15_000;

// Our statements are fixed, so a plain SQLITE_ERROR means that a table is not as we made it.
const DAMAGED = /^SQLITE_(CORRUPT|NOTADB|ERROR|CONSTRAINT|READONLY_DBMOVED)/;

export class Cache {
  #file: string | undefined;
  readonly #warn: (message: string) => void;
  #open: { database: Database; inode?: number; index?: TrigramIndex } | undefined;
  readonly #enqueue = serialQueue();

  /** With no file, it is in memory. */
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

  /** During long work, keeps what is done so far in case the process is ended. */
  async save(): Promise<void> {
    if (!this.#open) return;
    this.#open.database.exec("COMMIT");
    await lock(this.#open.database);
  }

  async #attempt<T>(work: (index: TrigramIndex) => Promise<T>, mayReplace: boolean): Promise<T> {
    let began = false;
    try {
      const { database, index } = await this.#begin();
      began = true;
      const result = await work(index).catch((error) => {
        if (!isSqlite(error)) database.exec("COMMIT");
        throw error;
      });
      database.exec("COMMIT");
      return result;
    } catch (error) {
      if (began && !isSqlite(error)) throw error;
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
      // An index gives away the text, which may be private.
      if (file) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      const database = new Sqlite(file ?? ":memory:", { timeout: 0 });
      this.#open = { database, inode: file ? inodeOf(file) : undefined };
    }
    const { database } = this.#open;
    await lock(database);
    this.#open.index ??= new TrigramIndex(database);
    return { database, index: this.#open.index };
  }

  #close(): void {
    this.#open?.database.close();
    this.#open = undefined;
  }
}

/** Waits for as long as the process that has the lock goes on writing. */
function lock(database: Database): Promise<unknown> {
  return retryWhileLocked(() => database.exec("BEGIN EXCLUSIVE"), STALLED_MS).catch((error) => {
    const written = statSync(database.name, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (codeOf(error) !== "SQLITE_BUSY" || Math.abs(Date.now() - written) > STALLED_MS) throw error;
    return lock(database);
  });
}

function isSqlite(error: unknown): boolean {
  return codeOf(error)?.startsWith("SQLITE_") ?? false;
}

function inodeOf(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.ino;
}

/** Whether the damaged file is gone. If another process has replaced it, the new one stays. */
function discard(file: string, inode: number | undefined): boolean {
  try {
    if (inodeOf(file) !== inode) return true;
    for (const part of [`${file}-journal`, file]) rmSync(part, { force: true });
    return true;
  } catch {
    return false;
  }
}
