// Papers, topics and searches, in one SQLite file. Each change is a transaction, so processes can share the
// file, and one that is killed leaves all of its change or none.
import { join } from "node:path";
import { retryWhileLocked } from "@larkspur/platform/sqlite";
import type { Database } from "better-sqlite3";
import { openDatabase, storeError } from "./database.ts";
import { withoutVersion } from "./ids.ts";
import { type Paper, paperSchema } from "./paper.ts";
import { topicAlias, topicKey, topicName } from "./topic.ts";

const FORMAT_VERSION = 1;
const DAY_MS = 86_400_000;
const BUSY_MS = 10_000;

const SCHEMA = `
  -- A paper is saved under its id with the version. The latest known version is also saved without.
  CREATE TABLE papers (id TEXT PRIMARY KEY, json TEXT NOT NULL);
  CREATE TABLE topics (key TEXT PRIMARY KEY, alias TEXT NOT NULL, name TEXT NOT NULL, at INTEGER NOT NULL);
  CREATE INDEX topics_by_alias ON topics (alias);
  CREATE TABLE topic_papers (topic TEXT NOT NULL, paper TEXT NOT NULL, UNIQUE (topic, paper));
  -- "complete" means that arXiv has no more matches than these.
  CREATE TABLE searches (query TEXT PRIMARY KEY, ids TEXT NOT NULL, complete INTEGER NOT NULL, at INTEGER NOT NULL);
  CREATE TABLE pause (one INTEGER PRIMARY KEY CHECK (one = 1), at INTEGER NOT NULL, ms INTEGER NOT NULL);
  PRAGMA user_version = ${FORMAT_VERSION};
`;

export interface Topic {
  name: string;
  papers: Paper[];
}

export interface TopicCount {
  name: string;
  papers: number;
}

export class Store {
  readonly dir: string;

  constructor(dir: string) {
    this.dir = dir;
  }

  paper(id: string): Promise<Paper | undefined> {
    return this.#read((db) => papersFrom(db, "papers WHERE id = ?", id)[0]);
  }

  /** Saves arXiv's answer for `id`. It counts as the latest version only if `id` names no version. */
  savePaper(id: string, paper: Paper): Promise<void> {
    return this.#write((db) => put(db, paper, [id, paper.id]));
  }

  /** The answer to a search, if one with enough papers was saved in the last day. */
  search(query: string, max: number): Promise<Paper[] | undefined> {
    return this.#read((db) => {
      const saved = db
        .prepare<unknown[], { ids: string; complete: number }>(
          "SELECT ids, complete FROM searches WHERE query = ? AND abs(? - at) < ?",
        )
        .get(query, Date.now(), DAY_MS);
      if (!saved) return undefined;
      const papers = papersFrom(
        db,
        "json_each(?) AS hit JOIN papers ON papers.id = hit.value ORDER BY hit.key",
        saved.ids,
      );
      return saved.complete || papers.length >= max ? papers.slice(0, max) : undefined;
    });
  }

  saveSearch(query: string, papers: Paper[], complete: boolean): Promise<void> {
    return this.#write((db) => {
      for (const paper of papers) put(db, paper, [paper.id, withoutVersion(paper.id)]);
      const ids = JSON.stringify(papers.map(({ id }) => id));
      db.prepare("REPLACE INTO searches VALUES (?, ?, ?, ?)").run(
        query,
        ids,
        Number(complete),
        Date.now(),
      );
    });
  }

  /** Adds papers to a topic. The topic keeps its first spelling, and every paper that it has ever had. */
  addToTopic(topic: string, papers: Paper[]): Promise<void> {
    const [key, name] = [topicKey(topic), topicName(topic)];
    return this.#write((db) => {
      db.prepare(
        "INSERT INTO topics VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET at = excluded.at",
      ).run(key, topicAlias(name), name, Date.now());
      const add = db.prepare("INSERT OR IGNORE INTO topic_papers VALUES (?, ?)");
      for (const { id } of papers) add.run(key, withoutVersion(id));
    });
  }

  async topic(text: string): Promise<Topic | undefined> {
    const key = topicKey(text);
    return this.#read((db) => {
      const found = db
        .prepare<{ key: string }, { key: string; name: string }>(
          "SELECT key, name FROM topics WHERE key = :key OR alias = :key ORDER BY key = :key DESC, at DESC",
        )
        .get({ key });
      if (!found) return undefined;
      const source =
        "topic_papers JOIN papers ON id = paper WHERE topic = ? ORDER BY topic_papers.rowid";
      return { name: found.name, papers: papersFrom(db, source, found.key) };
    });
  }

  /** The topics that contain a text, with the most recently searched first. */
  async topics(containing = ""): Promise<TopicCount[]> {
    const part = topicKey(containing);
    return this.#read((db) =>
      db
        .prepare<[string], TopicCount>(
          `SELECT name, (SELECT count(*) FROM topic_papers WHERE topic = key) AS papers
           FROM topics WHERE instr(key, ?) ORDER BY at DESC`,
        )
        .all(part),
    );
  }

  /** Records that no process may send arXiv a request for the next `ms` milliseconds. */
  pause(ms: number): Promise<void> {
    return this.#write((db) => {
      db.prepare("REPLACE INTO pause VALUES (1, ?, ?)").run(Date.now(), ms);
    });
  }

  pauseLeft(): Promise<number> {
    return this.#read((db) => {
      const pause = db.prepare<[], { at: number; ms: number }>("SELECT at, ms FROM pause").get();
      // A clock that was set back must not make the pause longer than it was.
      return pause ? Math.max(0, pause.ms - Math.abs(Date.now() - pause.at)) : 0;
    });
  }

  #read<Result>(work: (db: Database) => Result): Promise<Result> {
    return this.#use((db) => db.transaction(work).deferred(db));
  }

  #write(work: (db: Database) => void): Promise<void> {
    return this.#use((db) => db.transaction(work).immediate(db));
  }

  /** Opens the database for each use. That is cheap, and lets the user move or remove the folder at any time. */
  async #use<Result>(work: (db: Database) => Result): Promise<Result> {
    const db = await openDatabase(join(this.dir, "papers.db"));
    try {
      return await retryWhileLocked(() => {
        checkFormat(db);
        return work(db);
      }, BUSY_MS);
    } catch (error) {
      throw storeError(db.name, error);
    } finally {
      db.close();
    }
  }
}

function checkFormat(db: Database): void {
  const format = (): unknown => db.pragma("user_version", { simple: true });
  // The version is read again inside the transaction, since another process may be creating the tables too.
  if (format() === 0) db.transaction(() => format() === 0 && db.exec(SCHEMA)).immediate();
  if (format() !== FORMAT_VERSION) {
    throw new Error(`it is in format ${format()}, which needs a newer Larkspur`);
  }
}

function put(db: Database, paper: Paper, ids: string[]): void {
  const replace = db.prepare("REPLACE INTO papers VALUES (?, ?)");
  for (const id of ids) replace.run(id, JSON.stringify(paper));
}

function papersFrom(db: Database, source: string, value: string): Paper[] {
  return db
    .prepare<[string], { json: string }>(`SELECT papers.json FROM ${source}`)
    .all(value)
    .map(({ json }) => paperSchema.parse(JSON.parse(json)));
}
