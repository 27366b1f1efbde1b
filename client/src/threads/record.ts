import { createHash, randomUUID } from "node:crypto";
import { join } from "node:path";
import { UsageError } from "@larkspur/platform/errors";
import { columns, count } from "@larkspur/platform/format";

/** The version of the stored format: our tables, the graph's state and the shape of a message. */
export const FORMAT_VERSION = 3;

export interface ThreadRecord {
  name: string;
  /** Which of the thread's two chains of checkpoints holds it now: 0 or 1. */
  chain: number;
  /** The start of the thread's first turn. */
  title: string;
  turns: number;
  /** When the thread was last used, in ISO 8601 and UTC. */
  updated: string;
}

export function checkFormat(found: number, place: string): void {
  if (found <= FORMAT_VERSION) return;
  throw new UsageError(
    `${place} was written by a newer Larkspur (format ${found}; this one reads up to ${FORMAT_VERSION}). Update Larkspur to open it.`,
  );
}

/** The name that the user gave, or else a new one. */
export function threadName(given?: string): string {
  if (given === undefined) return `chat-${randomUUID().slice(0, 8)}`;
  if (/^[^\p{Cc}]{1,200}$/u.test(given.trim())) return given.trim().normalize();
  throw new UsageError("A thread's name is 1 to 200 characters, on one line.");
}

export function describeThreads(records: ThreadRecord[]): string {
  const localTime = (time: string): string => new Date(time).toLocaleString("sv").slice(0, 16);
  const rows = records.map(({ name, updated, turns, title }) => [
    name,
    localTime(updated),
    count(turns, "turn"),
    title,
  ]);
  return columns(rows) || "There are no threads yet.";
}

/** Identifies a thread where its name is not safe to use, as in a file's name. */
export function nameHash(name: string): string {
  return createHash("sha256").update(name).digest("hex").slice(0, 16);
}

/** The folder that keeps the full text of a thread's results that were cut. */
export function resultsFolder(home: string, name: string): string {
  return join(home, "results", nameHash(name));
}
