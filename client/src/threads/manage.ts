// Reads, forks and creates threads.
import { cpSync, existsSync } from "node:fs";
import type { BaseMessage } from "@langchain/core/messages";
import { UsageError } from "@larkspur/platform/errors";
import { turnsOf, withFields } from "../messages.ts";
import { type Chain, chainConfig, readChain } from "./chains.ts";
import { resultsFolder, type ThreadRecord } from "./record.ts";
import type { ThreadStore } from "./store-interface.ts";
import { Thread } from "./thread.ts";

export async function requireThread(store: ThreadStore, name: string): Promise<ThreadRecord> {
  const record = await store.find(name);
  if (!record)
    throw new UsageError(`There is no thread named ${name}. "larkspur threads list" shows them.`);
  return record;
}

/** A thread's messages, as they would be if any unfinished turn ended now. */
export async function readThread(store: ThreadStore, name: string): Promise<BaseMessage[]> {
  const { state, ended } = await peekThread(store, name);
  return (ended?.(true) ?? state).messages;
}

/** A text that changes with each stored step of a thread. It is empty if there is no such thread. */
export async function revisionOf(store: ThreadStore, name: string): Promise<string> {
  const record = await store.find(name);
  if (!record) return "";
  const latest = await store.checkpointer.getTuple(chainConfig(name, record.chain));
  return `${record.updated} ${latest?.checkpoint.id}`;
}

/** A thread as it is stored. This does not take its mutex, so the thread may be open in a chat. */
export async function peekThread(store: ThreadStore, name: string): Promise<Chain> {
  const readArchive = (): Promise<BaseMessage[]> => store.readArchive(name);
  for (;;) {
    const before = await requireThread(store, name);
    const config = chainConfig(name, before.chain);
    const chain = await readChain(store.checkpointer, config, readArchive);
    // If a chat has just compacted the thread, the chain that was read is out of date, so it is
    // read again.
    const after = await store.find(name);
    if (after?.chain === before.chain) return chain;
  }
}

/** Opens a new thread with a copy of the source's first turns. No "always" approval is copied. */
export async function forkThread(
  { store, home }: { store: ThreadStore; home: string },
  source: Pick<Thread, "name" | "messages"> & Partial<Pick<Thread, "chosen">>,
  name: string,
  turn?: string,
): Promise<Thread> {
  const turns = turnsOf(source.messages);
  if (turns.length === 0) throw new UsageError("This thread has no turn to fork at.");
  const count = Number(turn ?? turns.length);
  if (!Number.isInteger(count) || count < 1 || count > turns.length) {
    throw new UsageError(`The turn to fork at is a number from 1 to ${turns.length}.`);
  }

  const fork = await createThread(store, name);
  // The files of results that were cut are deleted with their thread, so the fork needs its own
  // copies.
  const [from, to] = [resultsFolder(home, source.name), resultsFolder(home, name)];
  if (existsSync(from)) cpSync(from, to, { recursive: true });
  const messages = turns.slice(0, count).flat();
  const moved = messages.map((message) => withPathReplaced(message, from, to));
  await fork.replace(moved, source.chosen);
  return fork;
}

/** The content may be a string or blocks, so the path is replaced in its JSON. */
function withPathReplaced(message: BaseMessage, from: string, to: string): BaseMessage {
  const escaped = (path: string): string => JSON.stringify(path).slice(1, -1);
  const json = JSON.stringify(message.content).replaceAll(escaped(from), () => escaped(to));
  return withFields(message, { content: JSON.parse(json) });
}

export async function createThread(store: ThreadStore, name: string): Promise<Thread> {
  const thread = await Thread.open(store, name);
  if (!(await store.find(name))) return thread;
  await thread.close();
  throw new UsageError(
    `There is already a thread named ${name}. Choose another name, or delete that one.`,
  );
}
