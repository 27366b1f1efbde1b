// What the SQLite store and the PostgreSQL store both provide.
import type { BaseMessage } from "@langchain/core/messages";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import type { ThreadRecord } from "./record.ts";

/** The messages that replace those in a thread's archive, from a position to its end. */
export interface ArchiveChange {
  from: number;
  messages: BaseMessage[];
}

/** One of LangGraph's checkpointers, a table of the threads' names, and an archive of their messages. */
export interface ThreadStore {
  checkpointer: BaseCheckpointSaver;
  /** Lists the threads, the most recently used first. */
  list: () => Promise<ThreadRecord[]>;
  find: (name: string) => Promise<ThreadRecord | undefined>;
  readArchive: (name: string) => Promise<BaseMessage[]>;
  /** Saves the record and the change to its archive, in one transaction. */
  save: (record: ThreadRecord, change?: ArchiveChange) => Promise<void>;
  /** Removes a thread's record and its archive. */
  remove: (name: string) => Promise<void>;
  /** Gives the room of what was deleted back to the disk. PostgreSQL sees to that itself. */
  shrink?: () => void;
  /**
   * Takes a thread's mutex. Returns the function that releases it, or `undefined` if another
   * process has it. A killed process releases it too.
   */
  acquire: (name: string) => Promise<(() => Promise<void>) | undefined>;
  close: () => Promise<void>;
}
