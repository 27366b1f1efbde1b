// How `inspect`, `compare`, `snapshot` and `model` use the terminal: notices go to stderr, and Ctrl-C
// closes what they opened.

import { notifyOnStderr } from "@larkspur/client/terminal/display";
import { closeOnSignals, STOP_SIGNALS } from "@larkspur/client/terminal/signals";
import type { Caller } from "@larkspur/compare/connect";

const open = new Set<() => Promise<void>>();
const interruption = new AbortController();
let handlesSignals = false;

/** Aborted by Ctrl-C and the like, after which nothing new may start. */
export const interrupted = interruption.signal;

/** Closes something when the work ends, or when a signal ends the process. */
export async function closing<Result>(
  close: () => Promise<void>,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!handlesSignals) closeOnSignals(closeAll);
  handlesSignals = true;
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

/** Prints each warning only once, since two variants or two starts of a server would repeat it. */
export function notifyOnce(level: "info" | "warning", text: string): void {
  if (!said.has(text)) notifyOnStderr(level, text);
  if (level === "warning") said.add(text);
}

export const IN_TERMINAL: Caller = { notify: notifyOnce, closing };
