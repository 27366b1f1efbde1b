// LangGraph runs a node again if its process dies in that node. So each call is marked as begun
// before it runs. The mark is an empty checkpoint in a namespace of its own, which every resumed or
// replayed run of the thread can see, on any machine. A checkpointer that reaches the disk late, as
// that of LangGraph's server does, can lose the mark in a crash. With `marksFolder`, the mark is
// also a file.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { emptyCheckpoint } from "@langchain/langgraph";
import { codeOf } from "@larkspur/platform/errors";
import type { Context } from "./context.ts";

/** The marks that are being written, so that two runs in this process can't both find none. */
const claiming = new Set<string>();

/** Marks a call as begun. Returns `false` if it was marked before, and so must not run. */
export async function claimCall(
  key: string,
  { checkpointer, threadId, marksFolder }: Context,
): Promise<boolean> {
  // With no checkpointer, nothing can be resumed.
  if (!checkpointer) return true;
  const hash = createHash("sha256").update(`${threadId}\n${key}`).digest("hex").slice(0, 24);
  const config = { configurable: { thread_id: threadId, checkpoint_ns: `call-${hash}` } };

  if (claiming.has(hash)) return false;
  claiming.add(hash);
  try {
    if (await checkpointer.getTuple(config)) return false;
    await checkpointer.put(
      config,
      emptyCheckpoint(),
      { source: "update", step: 0, parents: {} },
      {},
    );
    return marksFolder === undefined || claimFile(marksFolder, hash);
  } finally {
    claiming.delete(hash);
  }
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
