import type { Progress } from "@modelcontextprotocol/client";
import type { Redact } from "../secrets.ts";

const MIN_MILLISECONDS_APART = 500;
const MAX_CHARACTERS = 200;

type Report = Progress & { taskStatus?: string };

/**
 * Reports a call's progress as text, no faster than a person can read it. A report that comes too
 * soon waits, unless a later one replaces it. Call `stop` when the call ends, to drop that one.
 */
export function progressReporter(
  name: string,
  redact: Redact,
  report: (text: string) => void,
): ((progress: Report) => void) & { stop: () => void } {
  let last = Number.NEGATIVE_INFINITY;
  let waiting: NodeJS.Timeout | undefined;
  const stop = (): void => clearTimeout(waiting);
  const onprogress = (progress: Report): void => {
    const text = describeProgress(name, progress, redact);
    if (text === undefined) return;
    const show = (): void => {
      last = performance.now();
      report(text);
    };
    stop();
    // A task's status comes only when it changes, so each one is shown.
    const wait = progress.taskStatus ? 0 : last + MIN_MILLISECONDS_APART - performance.now();
    if (wait > 0) waiting = setTimeout(show, wait);
    else show();
  };
  return Object.assign(onprogress, { stop });
}

/** A report of progress as a line of text, or nothing if the report is not the server's. */
export function describeProgress(
  name: string,
  { progress, total, message, taskStatus }: Report,
  redact: Redact,
): string | undefined {
  // The SDK sends this report itself just before it asks the user something.
  if (message?.startsWith("Fulfilling input required")) return undefined;
  const amount = total ? `${progress}/${total}` : progress;
  const text = [
    `${name}:`,
    // Secrets are hidden before the cut, since half of one would not be recognised.
    message && redact(message).slice(0, MAX_CHARACTERS),
    taskStatus ? undefined : amount,
  ];
  return redact(text.filter((part) => part !== undefined).join(" "));
}
