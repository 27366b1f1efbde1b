// Prints each run of a task on stderr, with the time that is left.
import { paragraph } from "@larkspur/compare/layout";
import type { Position, Progress } from "@larkspur/evals/measure";
import { duration, titleOf } from "@larkspur/evals/text";
import { type Redact, redacted } from "@larkspur/host/secrets";
import { count } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";

/**
 * The time left is reckoned from this many of the latest runs, since the first ones are slow while a
 * model reads the tools.
 */
const RECENT_RUNS = 20;

export function printedProgress(redact: Redact): Progress {
  let underWay = 0;
  let lastHeading: Position | undefined;
  let ends: number[] = [];

  const printHeading = (position: Position): void => {
    const { number, total, server, task } = position;
    // The secrets are hidden before the title is cut, since half of one would not be found.
    const title = titleOf(redacted({ name: task.name, ask: task.ask }, redact));
    const heading = `[${number}/${total}] ${server}, task ${task.number}: ${title}`;
    if (lastHeading !== position) console.error(printable(redact(heading)));
    lastHeading = position;
  };

  return {
    onStart(position) {
      if (position.number === 1) ends = [];
      if (!position.isKept && underWay++ === 0) printHeading(position);
    },
    onEnd(position, { passed, toolCalls, seconds, reason }) {
      if (position.isKept) return;
      underWay--;
      ends = [...ends.slice(-RECENT_RUNS), performance.now()];
      const each = ((ends.at(-1) ?? 0) - (ends[0] ?? 0)) / 1000 / (ends.length - 1);
      const left = each * (position.total - position.number);
      const rest = left >= 1 ? `; about ${duration(left)} left` : "";
      const cost = `${count(toolCalls, "call")}, ${duration(seconds)}${rest}`;
      printHeading(position);
      const verdict = passed ? `passed (${cost})` : `failed (${cost}). ${reason}`;
      console.error(paragraph(verdict, "  ", 3).join("\n"));
    },
  };
}
