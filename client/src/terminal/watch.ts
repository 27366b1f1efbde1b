// `--watch` for a command that runs to its end, such as `call` or `compare`.
import { createInterface } from "node:readline";
import { SourceWatcher } from "@larkspur/host/sources";
import { messageOf } from "@larkspur/platform/errors";
import { printable } from "@larkspur/platform/printable";

export const NOT_REPEATED =
  "it may write to real data, so it is repeated only when you press Enter.";

/**
 * Runs the job now, and again after each save. It never returns: if the job fails, it prints why.
 * The job must ask `mayWrite` before a call that writes. The answer is yes until one run has
 * written, and again after the user presses Enter.
 */
export async function onEverySave(
  paths: () => string[],
  job: (mayWrite: () => boolean) => Promise<unknown>,
): Promise<never> {
  for (let isWriteAllowed = true; ; ) {
    const { promise: woken, resolve: wake } = Promise.withResolvers<unknown>();
    const options = { onSave: (): void => wake("save"), onError: printError, persistent: true };

    // Only source is watched during a run, since the server may write its own data then.
    const sources = await SourceWatcher.open(paths, options);
    let hasWritten = false;
    await job(() => (hasWritten = isWriteAllowed)).catch(printError);
    isWriteAllowed &&= !hasWritten;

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
