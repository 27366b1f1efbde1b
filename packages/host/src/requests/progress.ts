import type { Progress } from "@modelcontextprotocol/client";
import type { Redact } from "../secrets.ts";

const MIN_MILLISECONDS_APART = 500;
const MAX_CHARACTERS = 200;

/** Reports a call's progress as text, no faster than a person can read it. */
export function progressReporter(
  name: string,
  redact: Redact,
  report: (text: string) => void,
): (progress: Progress & { taskStatus?: string }) => void {
  let last = Number.NEGATIVE_INFINITY;
  return ({ progress, total, message, taskStatus }) => {
    // The SDK sends this report itself just before it asks the user something. It is not the
    // server's progress.
    if (message?.startsWith("Fulfilling input required")) return;
    // A task's status comes only when it changes, so one that was dropped would never be shown.
    if (!taskStatus && performance.now() - last < MIN_MILLISECONDS_APART) return;
    last = performance.now();
    const amount = total ? `${progress}/${total}` : progress;
    const text = [
      `${name}:`,
      // Secrets are hidden before the cut, since half of one would not be recognised.
      message && redact(message).slice(0, MAX_CHARACTERS),
      taskStatus ? undefined : amount,
    ];
    report(redact(text.filter((part) => part !== undefined).join(" ")));
  };
}
