// What must be closed however a command ends, Ctrl-C included.
import { closeOnSignals, STOP_SIGNALS } from "@larkspur/client/terminal/signals";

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
