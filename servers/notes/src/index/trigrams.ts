// An FTS5 index of every run of three characters in a folder's files, and of their links. It names
// the files that may hold a string, and never leaves out one that does. The caller reads them.
import type { Database, Statement } from "better-sqlite3";
import { fileKey, fold, withoutExtension } from "./text.ts";

/**
 * The index's format version. It is part of the file's name, so that two versions of Larkspur never share one. Raise it with any
 * change to the tables, or to how a note's text or links are read.
 */
export const TRIGRAMS_VERSION = 3;

// Indexing more at once would hold up other requests. A longer text is a candidate for every query.
const MAX_INDEXED_CHARACTERS = 1_000_000;

// A string of one or two characters is looked up as all the trigrams that begin with it. Past
// either limit, its occurrences are read from the table `places` instead, which gives no score.
const MAX_TRIGRAMS = 500;
const MAX_FILES = 20_000;

// A string with more occurrences than this is found sooner by reading the files in order.
const MAX_PLACES = 300_000;

// The longest parts of a query are enough to narrow it.
const MAX_PARTS = 32;

// How many candidates are fetched before the rest are sorted.
const FIRST_PAGE = 128;

const SCHEMA = `
  CREATE TABLE files (
    id INTEGER PRIMARY KEY, path TEXT UNIQUE, folder TEXT, version TEXT,
    title TEXT, folded TEXT, name TEXT, state TEXT DEFAULT 'unread');
  CREATE INDEX files_by_folder ON files (folder);
  CREATE INDEX files_by_name ON files (name);
  CREATE INDEX files_not_indexed ON files (state) WHERE state <> 'indexed';
  CREATE TABLE folders (path TEXT PRIMARY KEY, digest TEXT);
  CREATE TABLE links (file INTEGER, name TEXT, target TEXT);
  CREATE INDEX links_by_file ON links (file);
  CREATE INDEX links_by_name ON links (name);
  CREATE VIRTUAL TABLE texts USING fts5 (
    title, body, tokenize = 'trigram case_sensitive 1', content = '', contentless_delete = 1);
  -- Fewer and larger segments, so that a first build seldom writes the same text twice.
  INSERT INTO texts (texts, rank) VALUES ('hashsize', 8000000), ('automerge', 16);
  CREATE VIRTUAL TABLE trigrams USING fts5vocab (texts, row);
  CREATE VIRTUAL TABLE places USING fts5vocab (texts, instance);
  CREATE TRIGGER removed AFTER DELETE ON files BEGIN
    DELETE FROM texts WHERE rowid = old.id;
    DELETE FROM links WHERE file = old.id;
    UPDATE folders SET digest = NULL WHERE path = old.folder;
  END;
  PRAGMA user_version = ${TRIGRAMS_VERSION};`;

interface File {
  id: number;
  path: string;
  title: string;
}

export class TrigramIndex {
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();

  constructor(database: Database) {
    if (!database.pragma("user_version", { simple: true })) database.exec(SCHEMA);
    this.#database = database;
  }

  /** Each folder's digest of its files' versions. It is null once one is added or removed. */
  digests(): Map<string, string | null> {
    const all = this.#sql<[string, string | null]>("SELECT path, digest FROM folders");
    return new Map(all.raw().all());
  }

  setDigest(folder: string, digest: string | null): void {
    this.#sql("REPLACE INTO folders VALUES (?, ?)").run(folder, digest);
  }

  pathsIn(folder: string): string[] {
    return this.#sql<string>("SELECT path FROM files WHERE folder = ?").pluck().all(folder);
  }

  removeFolder(folder: string): void {
    this.#sql("DELETE FROM files WHERE folder = ?").run(folder);
    this.#sql("DELETE FROM folders WHERE path = ?").run(folder);
  }

  /** Records a file as unread, unless this version of it is already recorded. */
  record(path: string, version: string): void {
    const listed = this.#sql<string>("SELECT version FROM files WHERE path = ?").pluck().get(path);
    if (listed === version) return;
    if (listed) this.remove(path);
    const [folder, title] = [path.slice(0, path.lastIndexOf("/") + 1), withoutExtension(path)];
    const file = [path, folder, version, title, fold(title), fileKey(title)];
    this.#sql("INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, 'unread')").run(file);
    this.setDigest(folder, null);
  }

  remove(path: string): void {
    this.#sql("DELETE FROM files WHERE path = ?").run(path);
  }

  nextUnread(afterId: number): File | undefined {
    // The first condition lets SQLite use the partial index.
    return this.#sql<File>(`SELECT id, path, title FROM files
      WHERE state <> 'indexed' AND state = 'unread' AND id > ? ORDER BY id`).get(afterId);
  }

  addText({ id, title }: File, text: string, links: string[]): void {
    const body = fold(text);
    const fits = body.length <= MAX_INDEXED_CHARACTERS;
    // With the spaces, every character begins a trigram, and every word has a space on each side.
    const padded = [fold(title), body].map((each) => (fits ? ` ${spaced(each)}  ` : ""));
    this.#sql("INSERT INTO texts (rowid, title, body) VALUES (?, ?, ?)").run(BigInt(id), padded);
    this.#sql("UPDATE files SET state = ? WHERE id = ?").run(fits ? "indexed" : "long", id);
    for (const target of links) {
      this.#sql("INSERT INTO links VALUES (?, ?, ?)").run(id, fileKey(target), target);
    }
  }

  /** Does one step of merging FTS5's segments into one, which is faster to search. Returns false when done. */
  merge(): boolean {
    const changes = this.#sql<number>("SELECT total_changes()").pluck();
    const before = changes.get() ?? 0;
    this.#sql("INSERT INTO texts (texts, rank) VALUES ('merge', -200)").run();
    return (changes.get() ?? 0) - before > 1;
  }

  named(name: string): string[] {
    const named = this.#sql<string>("SELECT title FROM files WHERE name = ? ORDER BY title");
    return named.pluck().all(name);
  }

  /** The titles that begin with a string, then those that hold it. */
  titlesWith(part: string): string[] {
    const titles = this.#sql<string>(`SELECT title FROM files WHERE instr(folded, :part)
      ORDER BY instr(folded, :part) > 1, title`);
    return titles.pluck().all({ part });
  }

  linksTo(name: string): { title: string; target: string }[] {
    return this.#sql<{ title: string; target: string }>(`SELECT title, target FROM links
      JOIN files ON id = file WHERE links.name = ? ORDER BY title`).all(name);
  }

  /**
   * The files that may hold all of `parts`. Those whose file name is `title` come first, then those
   * whose title contains it, then the rest. Each group is sorted by BM25 if `ranked`, then by title.
   */
  *candidates(
    parts: string[],
    { column, title, ranked }: { column?: "title" | "body"; title?: string; ranked: boolean },
  ): Iterable<File> {
    const longest = parts.toSorted((a, b) => b.length - a.length).slice(0, MAX_PARTS);
    const terms = longest.flatMap((part) => this.#termsFor(part, ranked)).join(" AND ");
    const found = terms
      ? `(SELECT rowid AS id, ${ranked ? "bm25(texts, 5, 1)" : 0} AS score FROM texts(:match)
          UNION ALL SELECT id, 0 FROM files WHERE state <> 'indexed') JOIN files USING (id)`
      : `(SELECT *, 0 AS score FROM files WHERE :ids IS NULL OR state <> 'indexed'
          OR id IN (SELECT value FROM json_each(:ids)))`;
    const ids = terms ? null : this.#idsWith(longest[0] ?? "");
    const ordered = (rows: string): Statement<unknown[], File> =>
      this.#sql(`SELECT id, path, title FROM ${found} ORDER BY CASE
        WHEN :title IS NULL OR NOT instr(folded, :title) THEN 2
        WHEN instr(:title, '/') THEN 1
        ELSE substr('/' || folded, -length(:title) - 1) <> '/' || :title
      END, score, title, id ${rows}`);
    const values = { match: column ? `${column}: (${terms})` : terms, title: title ?? null, ids };
    // Picking out the first few is much quicker than sorting all, and they are nearly always enough.
    const first = ordered(`LIMIT ${FIRST_PAGE}`).all(values);
    yield* first;
    if (first.length === FIRST_PAGE)
      yield* ordered(`LIMIT -1 OFFSET ${FIRST_PAGE}`).iterate(values);
  }

  /** The FTS5 terms that a file must match to hold `part`. Empty if the index can't narrow the search. */
  #termsFor(part: string, ranked: boolean): string[] {
    const text = spaced(part);
    // Half of a surrogate pair is in no trigram.
    if (!text.isWellFormed()) return [];
    // The second phrase finds nothing more, but a whole word then scores above a part of one.
    if ([...text].length >= 3) return [ranked ? anyOf([text, ` ${text} `]) : near([...text])];

    const beginning = this.#sql<{ term: string; doc: number }>(
      "SELECT term, doc FROM trigrams WHERE term >= ? AND term <= ?",
    );
    // Spaces around a whole word make a phrase that is long enough even if no trigram is found.
    const trigrams = [` ${text} `];
    let files = 0;
    for (const { term, doc } of beginning.iterate(rangeOf(text))) {
      files += doc;
      if (trigrams.push(term) > MAX_TRIGRAMS || files > MAX_FILES) return [];
    }
    return [anyOf(trigrams)];
  }

  /** The ids of the files that hold a short string, as a JSON list, or null if the string is too common. */
  #idsWith(part: string): string | null {
    if (!part.isWellFormed()) return null;
    const ids = this.#sql<string | null>(`
      SELECT iif(count(*) < ${MAX_PLACES}, json_group_array(DISTINCT doc), NULL)
      FROM (SELECT doc FROM places WHERE term >= ? AND term <= ? LIMIT ${MAX_PLACES})`);
    return ids.pluck().get(rangeOf(spaced(part))) ?? null;
  }

  #sql<Row>(source: string): Statement<unknown[], Row> {
    const statement = this.#statements.get(source) ?? this.#database.prepare(source);
    this.#statements.set(source, statement);
    return statement as Statement<unknown[], Row>;
  }
}

/** Replaces white space and sentence punctuation with spaces, as well as quotes and characters that SQLite would alter. */
function spaced(text: string): string {
  return text.replace(/[^\S ]|[\0.,;:!?()"\ufffe\uffff]/g, " ");
}

/** The first and last trigram that begin with a text. */
function rangeOf(text: string): [string, string] {
  return [text, `${text}\u{10ffff}\u{10ffff}`];
}

/** A NEAR query for every third trigram of a text. It narrows the search nearly as well as all of them, and is faster. */
function near(characters: string[]): string {
  const last = characters.length - 3;
  const starts = Array.from({ length: Math.ceil(last / 3) + 1 }, (_, n) => Math.min(n * 3, last));
  const trigrams = starts.map((start) => `"${characters.slice(start, start + 3).join("")}"`);
  return `NEAR(${[...new Set(trigrams)].join(" ")}, ${last})`;
}

/** An OR query. FTS5 reads no operator inside quotes, and `spaced` has removed any quote from the phrases. */
function anyOf(phrases: string[]): string {
  return `(${phrases.map((phrase) => `"${phrase}"`).join(" OR ")})`;
}
