import { closeSync, mkdirSync, openSync, realpathSync, statfsSync } from "node:fs";
import { dirname, join } from "node:path";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { codeOf, fileProblem, UsageError } from "@larkspur/platform/errors";
import { tryMutex } from "@larkspur/platform/mutex";
import Database from "better-sqlite3";
import { checkFormat, FORMAT_VERSION, nameHash, type ThreadRecord } from "./record.ts";
import { messageFromJson, messageToJson, serializer } from "./serializer.ts";
import type { ArchiveChange, ThreadStore } from "./store-interface.ts";

/** The letters "Lark", which the header of each store holds to identify it as ours. */
const APPLICATION_ID = 0x4c61726b;

/** With less free space than this, SQLite's "disk I/O error" means a full disk. */
const NEARLY_FULL_BYTES = 256 * 1024;

/** Less free room than this stays in the file, where the next turns will use it. */
const SPARE_BYTES = 2 ** 20;

/** In milliseconds: how long to wait for another process, in order to work and to tidy up. */
const WAIT = { work: 30_000, tidy: 1000 };

export async function openSqliteStore(file: string): Promise<ThreadStore> {
  try {
    return await open(file);
  } catch (error) {
    throw explained(error, file);
  }
}

async function open(file: string): Promise<ThreadStore> {
  const db = openDatabase(file);
  const checkpointer = new SqliteSaver(db, serializer);
  // `SqliteSaver` makes its tables on first use, but not if that use is a deletion.
  await checkpointer.getTuple({ configurable: { thread_id: "" } });

  const list = db.prepare<[], ThreadRecord>("SELECT * FROM threads ORDER BY updated DESC");
  const find = db.prepare<[string], ThreadRecord>("SELECT * FROM threads WHERE name = ?");
  const saveRecord = db.prepare<[ThreadRecord]>(
    "REPLACE INTO threads VALUES (:name, :chain, :title, :turns, :updated)",
  );
  const readArchive = db
    .prepare<[string], string>("SELECT message FROM archive WHERE thread = ? ORDER BY position")
    .pluck();
  const truncate = db.prepare("DELETE FROM archive WHERE thread = ? AND position >= ?");
  const append = db.prepare("INSERT INTO archive VALUES (?, ?, ?)");

  const save = db.transaction((record: ThreadRecord, change?: ArchiveChange) => {
    saveRecord.run(record);
    if (!change) return;
    truncate.run(record.name, change.from);
    for (const [index, message] of change.messages.entries())
      append.run(record.name, change.from + index, messageToJson(message));
  });
  const remove = db.transaction((name: string) => {
    db.prepare("DELETE FROM threads WHERE name = ?").run(name);
    truncate.run(name, 0);
  });

  return {
    checkpointer,
    list: async () => list.all(),
    find: async (name) => find.get(name),
    readArchive: async (name) => Array.from(readArchive.iterate(name), messageFromJson),
    save: async (record, change) => save.immediate(record, change),
    remove: async (name) => remove.immediate(name),
    shrink: () => shrink(db),
    acquire: async (name) => lock(file, name),
    close: async () => void db.close(),
  };
}

function openDatabase(file: string): Database.Database {
  mkdirSync(dirname(file), { recursive: true });
  // Conversations are private. SQLite would create the file readable by all.
  closeSync(openSync(file, "a", 0o600));

  const db = new Database(file, { timeout: WAIT.work });
  const version = numberIn(db, "user_version");
  checkFormat(version, file);
  if (version === 0) create(db);
  if (numberIn(db, "application_id") !== APPLICATION_ID)
    throw new Error("it is another program's database");
  if (version < FORMAT_VERSION) upgrade(db);
  // A thread that is deleted should not linger in the file's free pages.
  db.pragma("secure_delete = ON");
  return db;
}

/**
 * Explains why a store can't be opened. It advises moving the file aside only if the file itself is
 * at fault.
 */
function explained(error: unknown, file: string): UsageError {
  if (error instanceof UsageError) return error;
  const code = codeOf(error) ?? "";
  const isFull =
    /ENOSPC|EDQUOT|SQLITE_FULL/.test(code) ||
    (/^SQLITE_(IOERR|CANTOPEN)/.test(code) && bytesLeftFor(file) < NEARLY_FULL_BYTES);
  const isAtFault = /^$|SQLITE_(NOTADB|CORRUPT)|EISDIR/.test(code);
  const problem = isFull
    ? "the disk is full. Free some space"
    : `${fileProblem(error)}. ${isAtFault ? "Move it aside" : "Put that right"}`;
  return new UsageError(
    `Can't open the threads in ${file}: ${problem}, or name another file with --store.`,
  );
}

function create(db: Database.Database): void {
  if (numberIn(db, "page_count") === 0) db.pragma("auto_vacuum = INCREMENTAL");
  const createIfEmpty = db.transaction(() => {
    if (db.prepare("SELECT 1 FROM sqlite_schema").get()) return;
    db.exec(`
      CREATE TABLE threads (
        name TEXT PRIMARY KEY, chain INTEGER NOT NULL, title TEXT NOT NULL,
        turns INTEGER NOT NULL, updated TEXT NOT NULL
      );
      PRAGMA application_id = ${APPLICATION_ID};
    `);
  });
  createIfEmpty.immediate();
}

/** Adds what formats 1 and 2 lack. An older Larkspur must not open what this one may now write. */
function upgrade(db: Database.Database): void {
  db.exec(`
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS archive (
      thread TEXT NOT NULL, position INTEGER NOT NULL, message TEXT NOT NULL,
      PRIMARY KEY (thread, position)
    );
    PRAGMA user_version = ${FORMAT_VERSION};
    COMMIT;
  `);
}

function shrink(db: Database.Database): void {
  const [free, all] = ["freelist_count", "page_count"].map(
    (pages) => numberIn(db, pages) * numberIn(db, "page_size"),
  ) as [number, number];
  if (free < SPARE_BYTES) return;
  const tidy = (sql: string): void => {
    try {
      db.exec(sql);
    } catch (error) {
      // The threads are whole either way, and the next compaction tries again.
      if (!/^SQLITE_(BUSY|FULL|IOERR|CANTOPEN)/.test(codeOf(error) ?? "")) throw error;
    }
  };
  db.pragma(`busy_timeout = ${WAIT.tidy}`);
  try {
    if (numberIn(db, "auto_vacuum") !== 0) tidy("PRAGMA incremental_vacuum");
    // A store of an earlier release must be rewritten once. That is not worth it for a small gain, and
    // its two copies must not fill the disk.
    else if (free > all / 10 && bytesLeftFor(db.name) > 2 * (all - free))
      tidy("PRAGMA auto_vacuum = INCREMENTAL; VACUUM");
    // The log has grown, even by a step that failed, and would keep its size while any chat is open.
    tidy("PRAGMA wal_checkpoint(TRUNCATE)");
  } finally {
    db.pragma(`busy_timeout = ${WAIT.work}`);
  }
}

function bytesLeftFor(file: string): number {
  const { bavail, bsize } = statfsSync(dirname(file));
  return bavail * bsize;
}

function numberIn(db: Database.Database, pragma: string): number {
  return Number(db.pragma(pragma, { simple: true }));
}

async function lock(file: string, name: string): Promise<(() => Promise<void>) | undefined> {
  try {
    const folder = `${realpathSync(file)}-locks`;
    mkdirSync(folder, { recursive: true });
    const release = await tryMutex(join(folder, nameHash(name)), 500);
    return release && (async () => release());
  } catch (error) {
    throw explained(error, file);
  }
}
