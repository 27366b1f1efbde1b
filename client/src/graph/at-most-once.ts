// LangGraph runs a node again if its process dies in that node. So each call is marked as begun
// before it runs. The mark is an empty checkpoint in a namespace of its own, which every resumed or
// replayed run of the thread can see, on any machine. A checkpointer that reaches the disk late, as
// that of LangGraph's server does, can lose the mark in a crash. With `marksFolder`, the mark is
// also a file. If the call becomes a task, a second mark holds the task's id, so that a resumed run
// can ask the server for the outcome.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { BaseMessage } from "@langchain/core/messages";
import { emptyCheckpoint } from "@langchain/langgraph";
import { codeOf } from "@larkspur/platform/errors";
import type { Context } from "./context.ts";

/** The marks that are being written, so that two runs in this process can't both find none. */
const claiming = new Set<string>();

const METADATA = { source: "update", step: 0, parents: {} } as const;

type Marks = Pick<Context, "checkpointer" | "threadId">;

/** Tells a call of the last reply from every other call in its thread. */
export function callKey(messages: BaseMessage[], { id }: { id: string }): string {
  return `${messages.findLast(({ type }) => type === "ai")?.id}\n${id}`;
}

/** Marks a call as begun. Returns `false` if it was marked before, and so must not run. */
export async function claimCall(
  key: string,
  { checkpointer, threadId, marksFolder }: Context,
): Promise<boolean> {
  // With no checkpointer, nothing can be resumed.
  if (!checkpointer) return true;
  const { hash, config } = markOf("call", key, threadId);

  if (claiming.has(hash)) return false;
  claiming.add(hash);
  try {
    if (await checkpointer.getTuple(config)) return false;
    await checkpointer.put(config, emptyCheckpoint(), METADATA, {});
    return marksFolder === undefined || claimFile(marksFolder, hash);
  } finally {
    claiming.delete(hash);
  }
}

export async function storeTaskId(key: string, taskId: string, marks: Marks): Promise<void> {
  const { config } = markOf("task", key, marks.threadId);
  const metadata = { ...METADATA, taskId };
  await marks.checkpointer?.put(config, emptyCheckpoint(), metadata, {});
}

export async function storedTaskId(key: string, marks: Marks): Promise<string | undefined> {
  const mark = await marks.checkpointer?.getTuple(markOf("task", key, marks.threadId).config);
  return Reflect.get(mark?.metadata ?? {}, "taskId");
}

function markOf(
  kind: "call" | "task",
  key: string,
  threadId: Marks["threadId"],
): { hash: string; config: { configurable: Record<string, unknown> } } {
  const hash = createHash("sha256").update(`${threadId}\n${key}`).digest("hex").slice(0, 24);
  return {
    hash,
    config: { configurable: { thread_id: threadId, checkpoint_ns: `${kind}-${hash}` } },
  };
}

/** Makes an empty file, and returns `false` if it was there already. */
function claimFile(folder: string, name: string): boolean {
  mkdirSync(folder, { recursive: true });
  try {
    writeFileSync(join(folder, name), "", { flag: "wx", flush: true });
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
}
