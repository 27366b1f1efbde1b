// LangGraph runs a node again if its process dies in it. So a call is first marked as begun, in a
// namespace of its own in the thread's checkpointer, which every resumed or replayed run can see.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { emptyCheckpoint } from "@langchain/langgraph";
import { codeOf } from "@larkspur/platform/errors";
import type { Context } from "./context.ts";

/** The marks that are being written, so that two runs in this process can't both find none. */
const claiming = new Set<string>();

/** Returns whether the call may begin: `false` if it ever has. */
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
