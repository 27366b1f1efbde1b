import { existsSync } from "node:fs";
import { join } from "node:path";
import type { BaseMessage } from "@langchain/core/messages";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import type { ThreadRecord } from "./record.ts";

/** The messages that replace those in a thread's archive, from a position to its end. */
export interface ArchiveChange {
  from: number;
  messages: BaseMessage[];
}

/** One of LangGraph's checkpointers, a table of the threads' names, and an archive of their messages. */
export interface ThreadStore {
  checkpointer: BaseCheckpointSaver;
  /** The most recently used first. */
  list: () => Promise<ThreadRecord[]>;
  find: (name: string) => Promise<ThreadRecord | undefined>;
  readArchive: (name: string) => Promise<BaseMessage[]>;
  /** Saves both, or neither. */
  save: (record: ThreadRecord, change?: ArchiveChange) => Promise<void>;
  /** Removes a thread's record and its archive. */
  remove: (name: string) => Promise<void>;
  /** Returns the way to unlock, or nothing if another process has the thread. A kill unlocks too. */
  lock: (name: string) => Promise<(() => Promise<void>) | undefined>;
  close: () => Promise<void>;
}

/** The store that `--store` names: a PostgreSQL URL or a SQLite file. */
export async function openStore(
  place: string | undefined,
  home: string,
  { mustExist = false } = {},
): Promise<ThreadStore> {
  if (place && /^postgres(ql)?:\/\//i.test(place))
    return (await import("./postgres.ts")).openPostgresStore(place);

  const file =
    place === undefined ? join(home, "threads.db") : place.replace(/^sqlite:(\/\/)?/i, "");
  if (!file || /^\w{2,}:\/\//.test(file)) {
    throw new UsageError("--store takes a postgres:// URL, or the path of a SQLite file.");
  }
  if (mustExist && place && !existsSync(userPath(file)))
    throw new UsageError(
      `There is no store at ${userPath(file)}. Check the path given to --store.`,
    );
  return (await import("./sqlite.ts")).openSqliteStore(userPath(file));
}
