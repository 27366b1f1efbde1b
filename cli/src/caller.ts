// The lab's commands give their notices on stderr, and close their servers on Ctrl-C.

import { notifyOnStderr } from "@larkspur/client/terminal/display";
import { closeOnSignals, STOP_SIGNALS } from "@larkspur/client/terminal/signals";
import type { Caller } from "@larkspur/compare/connect";

const open = new Set<() => Promise<void>>();
const interruption = new AbortController();
let isWatching = false;

/** Aborted by Ctrl-C and the like, after which nothing new may start. */
export const interrupted = interruption.signal;

/** Closes something when the work ends, or when a signal ends the process. */
export async function closing<Result>(
  close: () => Promise<void>,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!isWatching) closeOnSignals(closeAll);
  isWatching = true;
  open.add(close);
  try {
    return await work();
  } finally {
    await close();
    open.delete(close);
  }
}

async function closeAll(): Promise<void> {
  // Closing takes seconds at most, and a second Ctrl-C would leave servers and folders behind.
  for (const signal of STOP_SIGNALS) process.on(signal, () => {});
  interruption.abort(new Error("Interrupted."));
  for (const close of [...open].toReversed()) await close();
}

const said = new Set<string>();

/** Two variants of one server, or two starts of it, would give each warning twice. */
export function notifyOnce(level: "info" | "warning", text: string): void {
  if (!said.has(text)) notifyOnStderr(level, text);
  if (level === "warning") said.add(text);
}

export const IN_TERMINAL: Caller = { notify: notifyOnce, closing };
