// The index's tables, and every way of changing them.
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { Database } from "better-sqlite3";
import type { Chunk, ChunkedPage } from "../documents/chunks.ts";
import type { Skipped } from "../documents/folder.ts";
import { write } from "./transactions.ts";
import { fold, indexedWords } from "./words.ts";

export type Index = Database;

/**
 * Raise this with any change to the tables, or to how text becomes words. A change to how pages
 * become chunks needs none: a page keeps its chunks, and so its citations, until its file changes.
 */
export const FORMAT_VERSION = 3;

/** A search can do without what later versions added, so an index with no folder is left as it is. */
export const SEARCHABLE_VERSIONS = [1, 2, 3];

/** "LkHb" in SQLite's header, which tells our files from other databases. */
export const APPLICATION_ID = 0x4c6b4862;

const CHUNKS_BETWEEN_YIELDS = 100;
const MAX_FRONT_MATTER = 20_000;

// Stands in `refused`, in place of a reason, for a file whose reading has not ended yet.
const SLOW = "slow";

const VERSION_1 = `
  PRAGMA application_id = ${APPLICATION_ID};

  -- Has its one row once a folder has been indexed to the end.
  CREATE TABLE completed (folder TEXT NOT NULL);
  CREATE TABLE skipped (path TEXT PRIMARY KEY, reason TEXT NOT NULL);
  -- Finding that a PDF is a scan can take seconds, so it is done once for each version of the file.
  CREATE TABLE refused (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, reason TEXT NOT NULL);

  CREATE TABLE pages (path TEXT PRIMARY KEY, stamp TEXT, text TEXT NOT NULL);
  -- Lets a refresh read the stamps without passing over the text.
  CREATE INDEX stamps ON pages (path, stamp);

  CREATE TABLE chunks (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    path TEXT NOT NULL,
    heading TEXT NOT NULL,
    text TEXT NOT NULL,
    page INTEGER
  );
  CREATE INDEX chunks_of_page ON chunks (path);

  -- A row for each chunk, apart from its text so that comparing them all reads little.
  CREATE TABLE vectors (number INTEGER PRIMARY KEY, vector BLOB);
  CREATE INDEX unembedded ON vectors (number) WHERE vector IS NULL;
  CREATE TABLE models (role TEXT PRIMARY KEY, name TEXT NOT NULL, fingerprint TEXT NOT NULL);

  -- Its rowid is the chunk's number.
  CREATE VIRTUAL TABLE words USING fts5(
    about, heading, text,
    tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'"
  );`;

const VERSION_2 = `
  -- What a page lacks of its file, if that was read only in part.
  ALTER TABLE pages ADD COLUMN missing TEXT;
  CREATE INDEX read_in_part ON pages (path, missing) WHERE missing IS NOT NULL;
  -- A file that was refused before may be readable now.
  DELETE FROM refused;`;

const VERSION_3 = `
  -- The encoding that a page's file was read in, if that is not Unicode.
  ALTER TABLE pages ADD COLUMN encoding TEXT;
  CREATE INDEX legacy_encodings ON pages (path, encoding) WHERE encoding IS NOT NULL;
  -- Version 2 may hold text in a wrongly guessed encoding, or that its author withdrew. With no stamp,
  -- a file is read again, and keeps its chunks if its text is the same.
  UPDATE pages SET stamp = NULL;
  -- Its chunks may lack the marks of what is struck out. With another text, a page is cut again.
  UPDATE pages SET text = text || char(10)
    WHERE text LIKE '%~~%' OR text LIKE '%</s>%' OR text LIKE '%</del>%' OR text LIKE '%</strike>%';
  DELETE FROM refused;
  -- Version 2 holds words as their pages spell them.
  UPDATE words SET about = fold(about), heading = fold(heading), text = fold(text)
    WHERE about <> fold(about) OR heading <> fold(heading) OR text <> fold(text);`;

const MIGRATIONS = [VERSION_1, VERSION_2, VERSION_3];

/** The first column of a query's first row. */
export function queryValue<Value>(
  index: Index,
  sql: string,
  ...values: unknown[]
): Value | undefined {
  return index.prepare<unknown[], Value>(sql).pluck().get(values);
}

/** A query's two columns, as keys and values in its order. */
export function queryMap<Key, Value>(
  index: Index,
  sql: string,
  ...values: unknown[]
): Map<Key, Value> {
  return new Map(
    index
      .prepare<unknown[], [Key, Value]>(sql)
      .raw()
      .all(...values),
  );
}

export function formatOf(index: Index): number {
  return Number(index.pragma("user_version", { simple: true }));
}

/** Makes the tables or brings them up to date, unless another process gets there first. */
export async function migrate(index: Index): Promise<void> {
  if (!MIGRATIONS[formatOf(index)]) return;
  index.function("fold", fold);
  await write(index, () => {
    for (const [version, sql] of MIGRATIONS.entries()) {
      if (formatOf(index) === version) index.exec(`${sql} PRAGMA user_version = ${version + 1};`);
    }
  });
}

/** Makes several changes as one, and empties the list. Other requests are answered in between. */
export async function saveBatch(index: Index, changes: (() => unknown)[]): Promise<void> {
  if (changes.length === 0) return;
  await write(index, async () => {
    for (const change of changes.splice(0)) {
      await change();
      await yieldToEventLoop();
    }
  });
}

export async function savePage(
  index: Index,
  path: string,
  text: string,
  page: ChunkedPage,
): Promise<void> {
  // A chunk that an edit left as it was keeps its vector.
  const sql = "SELECT id || heading, vector FROM chunks JOIN vectors USING (number) WHERE path = ?";
  const vectors = queryMap<string, Buffer | null>(index, sql, path);
  removePage(index, path);
  index.prepare("INSERT INTO pages (path, text) VALUES (?, ?)").run(path, text);

  const addChunk = index.prepare(
    "INSERT INTO chunks (id, path, heading, text, page) VALUES (:id, :path, :heading, :text, :page)",
  );
  const addVector = index.prepare("INSERT INTO vectors VALUES (?, ?)");
  const addWords = index.prepare(
    "INSERT INTO words (rowid, about, heading, text) VALUES (?, ?, ?, ?)",
  );
  const about = indexedWords(page.about);
  for (const [place, chunk] of page.chunks.entries()) {
    if (place > 0 && place % CHUNKS_BETWEEN_YIELDS === 0) await yieldToEventLoop();
    const { lastInsertRowid } = addChunk.run({ page: null, ...chunk });
    addVector.run(lastInsertRowid, vectors.get(chunk.id + chunk.heading));
    addWords.run(lastInsertRowid, about, indexedWords(chunk.heading), indexedWords(chunk.text));
  }
}

/** The text is compared because another process may have saved a different one meanwhile. */
export function stampPage(
  index: Index,
  page: { path: string; text: string; stamp?: string; missing?: string; encoding?: string },
): void {
  index
    .prepare(
      "UPDATE pages SET stamp = :stamp, missing = :missing, encoding = :encoding WHERE path = :path AND text = :text",
    )
    .run({ stamp: null, missing: null, encoding: null, ...page });
}

export function pagesReadInPart(index: Index): Map<string, string> {
  return queryMap(index, "SELECT path, missing FROM pages WHERE missing IS NOT NULL");
}

/** The encoding that a page's file was read in, if that is not Unicode. */
export function encodingOf(index: Index, path: string): string | undefined {
  if (formatOf(index) < 3) return undefined;
  // Through the table, SQLite would pass over the page's whole text to reach the column.
  const sql = `SELECT encoding FROM pages INDEXED BY legacy_encodings
    WHERE path = ? AND encoding IS NOT NULL`;
  return queryValue(index, sql, path);
}

export function removePage(index: Index, path: string): void {
  if (index.prepare("DELETE FROM pages WHERE path = ?").run(path).changes === 0) return;
  for (const table of ["words", "vectors"]) {
    index
      .prepare(`DELETE FROM ${table} WHERE rowid IN (SELECT number FROM chunks WHERE path = ?)`)
      .run(path);
  }
  index.prepare("DELETE FROM chunks WHERE path = ?").run(path);
}

export function saveRefusal(index: Index, path: string, stamp: string, reason: string): void {
  index.prepare("REPLACE INTO refused VALUES (?, ?, ?)").run(path, stamp, reason);
}

/** Why this version of a file can't be read, if that is known. */
export function refusalOf(index: Index, path: string, stamp?: string): string | undefined {
  const sql = "SELECT reason FROM refused WHERE path = ? AND stamp = ? AND reason <> ?";
  return queryValue(index, sql, path, stamp, SLOW);
}

/** Records that a search has waited in vain for this version of a file, so that no other does. */
export function markSlow(index: Index, path: string, stamp?: string): void {
  // Another process may have found meanwhile why it can't be read.
  if (stamp && !refusalOf(index, path, stamp)) saveRefusal(index, path, stamp, SLOW);
}

export function isSlow(index: Index, path: string, stamp?: string): boolean {
  const sql = "SELECT 1 FROM refused WHERE path = ? AND stamp = ? AND reason = ?";
  return !!queryValue(index, sql, path, stamp, SLOW);
}

export function markIncomplete(index: Index): void {
  index.exec("DELETE FROM completed; DELETE FROM skipped");
}

export function markComplete(index: Index, folder: string, skipped: Skipped[]): void {
  markIncomplete(index);
  index.prepare("INSERT INTO completed VALUES (?)").run(folder);
  const addSkipped = index.prepare("INSERT INTO skipped VALUES (:path, :reason)");
  for (const file of skipped) addSkipped.run(file);
}

export function completedFolder(index: Index): string | undefined {
  return queryValue(index, "SELECT folder FROM completed");
}

export function skippedFiles(index: Index): Skipped[] {
  return index.prepare<[], Skipped>("SELECT path, reason FROM skipped ORDER BY rowid").all();
}

export function pageStamps(index: Index): Map<string, string | null> {
  return queryMap(index, "SELECT path, stamp FROM pages");
}

export function pagePaths(index: Index): string[] {
  return index.prepare<[], string>("SELECT path FROM pages ORDER BY path").pluck().all();
}

export function pageText(index: Index, path: string): string {
  const text = queryValue<string>(index, "SELECT text FROM pages WHERE path = ?", path);
  if (text === undefined) throw new Error(`The index has no page ${path}.`);
  return text;
}

/** Each page that opens with `---` or `+++`, and its text from there to the next such line. */
export function frontMatters(index: Index): Map<string, string> {
  const sql = `
    SELECT path, substr(head, 1, instr(head, char(10) || substr(head, 1, 3))) FROM (
      SELECT path, ltrim(substr(text, 1, ${MAX_FRONT_MATTER}), char(10, 32)) AS head FROM pages)
    WHERE substr(head, 1, 3) IN ('---', '+++') ORDER BY path`;
  return queryMap(index, sql);
}

export function hasPage(index: Index, path: string, text: string): boolean {
  return !!index.prepare("SELECT 1 FROM pages WHERE path = ? AND text = ?").get(path, text);
}

export function chunkById(index: Index, id: string): Chunk | undefined {
  const numbers = index.prepare<[string], number>("SELECT number FROM chunks WHERE id = ?").pluck();
  return [...chunksByNumber(index, numbers.all(id)).values()][0];
}

export function chunksByNumber(index: Index, numbers: number[]): Map<number, Chunk> {
  const rows = index
    .prepare<[string], Omit<Chunk, "page"> & { number: number; page: number | null }>(
      "SELECT * FROM chunks WHERE number IN (SELECT value FROM json_each(?))",
    )
    .all(JSON.stringify(numbers));
  return new Map(
    rows.map(({ number, page, ...chunk }) => {
      const encoding = encodingOf(index, chunk.path);
      return [number, { ...chunk, ...(page && { page }), ...(encoding && { encoding }) }];
    }),
  );
}

export function hasChunks(index: Index): boolean {
  return !!index.prepare("SELECT 1 FROM chunks LIMIT 1").get();
}

export function countChunks(index: Index): number {
  return queryValue<number>(index, "SELECT count(*) FROM chunks") ?? 0;
}
