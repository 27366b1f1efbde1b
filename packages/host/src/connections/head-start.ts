// Loading the SDK takes about as long as starting a server, so the two are done in parallel. Only
// bundled servers start early, since starting one changes nothing and it exits when its stdin
// closes.
import type { ChildProcess } from "node:child_process";
import type { Program, ServerEntry } from "../entry.ts";
import { endTree, startTree } from "./process-tree.ts";

const waiting = new Map<Program, ChildProcess>();

export async function withHeadStart<T>(entries: ServerEntry[], work: () => Promise<T>): Promise<T> {
  for (const { bundled, disabled, transport } of entries) {
    if (!bundled || disabled || transport.type !== "stdio") continue;
    // An error is ignored here. The server is then started again in the usual way, which reports
    // the cause.
    waiting.set(
      transport,
      startTree(transport).on("error", () => {}),
    );
  }
  try {
    return await work();
  } finally {
    await Promise.all([...waiting.values()].map(endTree));
    waiting.clear();
  }
}

/** The process that was started early for a program, if it is still running. It is given out once. */
export function takeStarted(program: Program): ChildProcess | undefined {
  const child = waiting.get(program);
  if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return undefined;
  waiting.delete(program);
  return child;
}
