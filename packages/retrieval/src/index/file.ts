// Where an index lives, and what happens when its file is missing, damaged or someone else's.
// The file is opened afresh for each use, which is cheap, so it may be replaced at any time.

import { hash } from "node:crypto";
import { closeSync, mkdirSync, openSync, readSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Queue, serialQueue } from "@larkspur/platform/async";
import { codeOf, fileProblem, UsageError } from "@larkspur/platform/errors";
import { type Env, larkspurHome, userPath } from "@larkspur/platform/folders";
import { shellWord } from "@larkspur/platform/format";
import { resolveFolder } from "../documents/folder.ts";
import {
  APPLICATION_ID,
  completedFolder,
  FORMAT_VERSION,
  formatOf,
  hasChunks,
  type Index,
  migrate,
  SEARCHABLE_VERSIONS,
} from "./store.ts";
import { BUSY_WAIT_MS, execWhenFree } from "./transactions.ts";

interface Location {
  file: string;
  /** Whatever lies in our cache is ours to replace. A file that the user named may not be. */
  isCache: boolean;
}

const ATTEMPTS = 3;
const FIRST_READ = "SELECT 1 FROM sqlite_schema LIMIT 1";

// By file, the uses that may write. Searches which arrive together must not each index the folder.
const queues = new Map<string, Queue>();

// Our statements are fixed, so a plain SQLITE_ERROR means that a table is not as we made it.
const DAMAGED = /^SQLITE_(CORRUPT|NOTADB|ERROR|CONSTRAINT)/;
// Another process deleted the file, to rebuild it, while we had it open.
const REPLACED = /^SQLITE_(READONLY_DBMOVED|IOERR)/;

export function indexLocation(dir: string, named: string | undefined, env: Env): Location {
  const root = resolveFolder(dir);
  if (named !== undefined) return { file: userPath(named), isCache: false };
  return cachedIndex(root, env);
}

export function cachedIndex(key: string, env: Env): Location {
  const name = `${hash("sha256", key).slice(0, 16)}.sqlite`;
  return { file: join(larkspurHome(env), "cache", "handbook", name), isCache: true };
}

/** The command that builds an index, as it would be typed. */
export function indexCommand(dir: string | undefined, file: string | undefined): string {
  const words = ["larkspur", "handbook", "index", dir, file && "--index", file];
  return words.flatMap((word) => (word ? shellWord(word) : [])).join(" ");
}

/** Opens an index that has a folder behind it, and so can start again from nothing if it must. */
export function withIndexOfFolder<T>(
  location: Location,
  use: (index: Index, isComplete: boolean) => Promise<T>,
): Promise<T> {
  const enqueue = queues.get(location.file) ?? serialQueue();
  queues.set(location.file, enqueue);
  return enqueue(() => openOrRebuild(location, use));
}

async function openOrRebuild<T>(
  { file, isCache }: Location,
  use: (index: Index, isComplete: boolean) => Promise<T>,
): Promise<T> {
  const { default: Database } = await import("better-sqlite3");

  for (let attempt = 1; ; attempt++) {
    let index: Index | undefined;
    let damaged = false;
    let opened: string | undefined;
    try {
      if (!isCache && contentOf(file) === "foreign") {
        throw new UsageError(
          `${file} is not a handbook index, and was left as it is. Give --index another file.`,
        );
      }
      // An index holds the text of the pages, which may be private.
      mkdirSync(dirname(file), { recursive: true, mode: isCache ? 0o700 : undefined });
      index = new Database(file, { timeout: BUSY_WAIT_MS });
      opened = identityOf(file);
      await execWhenFree(index, FIRST_READ);
      await migrate(index);
      if (formatOf(index) === FORMAT_VERSION) return await use(index, !!completedFolder(index));
      if (attempt >= ATTEMPTS) throw new Error("another version of Larkspur is using it");
      damaged = true;
    } catch (error) {
      if (error instanceof UsageError) throw error;
      damaged = DAMAGED.test(codeOf(error) ?? "");
      if (attempt >= ATTEMPTS || !(damaged || REPLACED.test(codeOf(error) ?? ""))) {
        throw new Error(
          `Can't update the index ${file}: ${fileProblem(error)}. Try again, or name another file with --index.`,
          { cause: error },
        );
      }
    } finally {
      index?.close();
    }

    // If another process has replaced the file already, the new one is left to it.
    if (damaged && identityOf(file) === opened) {
      for (const part of [`${file}-journal`, file]) rmSync(part, { force: true });
    }
  }
}

/** Opens an index with no folder behind it. It can't be rebuilt, so any fault is an error. */
export async function withStandaloneIndex<T>(
  file: string,
  use: (index: Index) => T | Promise<T>,
): Promise<T> {
  const { default: Database } = await import("better-sqlite3");
  const notLoaded = (problem: string, target: string = file): UsageError =>
    new UsageError(
      `index not loaded: ${file} ${problem}. Build it with: ${indexCommand("DIR", target)}`,
    );

  await queues.get(file)?.(async () => {});
  let index: Index | undefined;
  try {
    const content = contentOf(file);
    if (content === "missing") throw notLoaded("does not exist");
    if (content === "empty") throw notLoaded("is empty");
    if (content === "foreign") throw notLoaded("is not a handbook index", "ANOTHER_FILE");

    // Not read-only: SQLite must be free to roll back a write that was cut short.
    index = new Database(file, { fileMustExist: true, timeout: BUSY_WAIT_MS });
    await execWhenFree(index, FIRST_READ);
    if (!SEARCHABLE_VERSIONS.includes(formatOf(index)))
      throw notLoaded("is from another version of Larkspur");
    if (!completedFolder(index)) throw notLoaded("was not built to the end");
    if (!hasChunks(index)) throw notLoaded("holds no text");
    return await use(index);
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw notLoaded(`can't be read: ${fileProblem(error)}`);
  } finally {
    index?.close();
  }
}

/** Asks a folder's index without making, changing or waiting for it. Gives nothing if that fails. */
export async function peekAtIndex<T>(
  file: string,
  use: (index: Index) => T,
): Promise<T | undefined> {
  let index: Index | undefined;
  try {
    if (contentOf(file) !== "ours") return undefined;
    const { default: Database } = await import("better-sqlite3");
    index = new Database(file, { readonly: true, timeout: 0 });
    return formatOf(index) === FORMAT_VERSION ? use(index) : undefined;
  } catch {
    return undefined;
  } finally {
    index?.close();
  }
}

/** Reads the header by hand, because merely opening another program's database can change it. */
function contentOf(file: string): "missing" | "empty" | "ours" | "foreign" {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return "missing";
  if (!stats.isFile()) return "foreign";
  if (stats.size === 0) return "empty";

  const header = Buffer.alloc(72);
  const descriptor = openSync(file, "r");
  try {
    readSync(descriptor, header);
  } finally {
    closeSync(descriptor);
  }
  return header.readUInt32BE(68) === APPLICATION_ID ? "ours" : "foreign";
}

function identityOf(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.birthtimeMs}`;
}
