// `--watch` for a command that runs to its end, such as `call` or `compare`.
import { createInterface } from "node:readline";
import { SourceWatcher } from "@larkspur/host/sources";
import { messageOf } from "@larkspur/platform/errors";
import { printable } from "@larkspur/platform/printable";

export const NOT_REPEATED =
  "it may write to real data, so it is repeated only when you press Enter.";

/** How long a run may go on after a save, so that a call which is about to end is not cut off. */
const GRACE_MS = { reading: 500, writing: 3000 };

export interface WatchedRun {
  /**
   * The job must ask this before a call that writes. The answer is yes until one run has written,
   * and again after the user presses Enter. It is no in a run that a save has outdated.
   */
  mayWrite: () => boolean;
  /** Aborts when a save has outdated the run. The job must then end, and print no result. */
  stopSignal: AbortSignal;
}

/** Runs the job now, and again after each save. It never returns: if the job fails, it prints why. */
export async function onEverySave(
  paths: () => string[],
  job: (run: WatchedRun) => Promise<unknown>,
): Promise<never> {
  for (let isWriteAllowed = true; ; ) {
    const { promise: woken, resolve: wake } = Promise.withResolvers<unknown>();
    const stop = new AbortController();
    const stopSignal = stop.signal;
    let [isOutdated, hasWritten] = [false, false];
    const onSave = (): void => {
      isOutdated = true;
      const grace = GRACE_MS[hasWritten ? "writing" : "reading"];
      setTimeout(() => stop.abort(new Error("A save has outdated this run.")), grace).unref();
      wake("save");
    };
    const options = { onSave, onError: printError, persistent: true };

    // Only source is watched during a run, since the server may write its own data then.
    const sources = await SourceWatcher.open(paths, options);
    const mayWrite = (): boolean => {
      if (!isWriteAllowed || isOutdated) return false;
      hasWritten = true;
      return true;
    };
    await job({ mayWrite, stopSignal }).catch((error) => stopSignal.aborted || printError(error));
    isWriteAllowed &&= !hasWritten;
    if (stopSignal.aborted) {
      const doubt = hasWritten
        ? " A call that writes may have done all, part or none of its work."
        : "";
      console.error(`A file was saved, so this run was stopped and starts again.${doubt}\n`);
      await sources.close();
      continue;
    }

    const allFiles = await SourceWatcher.open(paths, { ...options, includeData: true });
    console.error(`Watching for a save. Enter runs it all again, and Ctrl-C stops.\n`);
    if (!(await sources.hasChanged())) {
      const input = createInterface({ input: process.stdin, terminal: false });
      input.once("line", () => wake("enter"));
      if ((await woken) === "enter") isWriteAllowed = true;
      input.close();
    }
    await Promise.all([sources.close(), allFiles.close()]);
  }
}

function printError(error: unknown): void {
  console.error(printable(`larkspur: ${messageOf(error)}`));
}
