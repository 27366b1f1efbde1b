// `--watch` for a command that runs to its end.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { contentStamp, sourceStamp } from "@larkspur/host/sources";
import { messageOf } from "@larkspur/platform/errors";
import { printable } from "@larkspur/platform/printable";

export const POLL_MILLISECONDS = 250;

export const NOT_REPEATED =
  "it may write to real data, so it is repeated only when you press Enter.";

/**
 * Runs the job now, and again after each save. It never returns, and a job that fails only says why.
 * The job asks `mayWrite` before a call that writes: that is so the first time, and after Enter.
 */
export async function onEverySave(
  paths: () => string[],
  job: (mayWrite: () => boolean) => Promise<unknown>,
): Promise<never> {
  for (let isAsked = true; ; ) {
    const before = sourceStamp(paths());
    let hasWritten = false;
    await job(() => (hasWritten = isAsked)).catch((error) =>
      console.error(printable(`larkspur: ${messageOf(error)}`)),
    );
    isAsked &&= !hasWritten;
    console.error(`Watching for a save. Enter runs it all again, and Ctrl-C stops.\n`);

    // A server may write a log or its data while it runs, which must not start another run.
    const after = contentStamp(paths());
    if (before !== sourceStamp(paths())) continue;
    const input = createInterface({ input: process.stdin, terminal: false });
    let wasEntered = false;
    input.once("line", () => (wasEntered = true));
    do await sleep(POLL_MILLISECONDS);
    while (!wasEntered && after === contentStamp(paths()));
    input.close();
    isAsked ||= wasEntered;
    // An editor may save in several steps.
    await sleep(POLL_MILLISECONDS);
  }
}
