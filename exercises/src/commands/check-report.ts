// Formats the outcome of `exercise check` for the terminal.
import { styleText } from "node:util";
import { printable } from "@larkspur/platform/printable";
import type { Failure, Verdict } from "../attempt.ts";

const SHOWN = { lines: 16, width: 600 };
const INDENT = " ".repeat(15);

/** What `check --json` prints. */
export interface Report {
  version: 1;
  id: string;
  title: string;
  passed: boolean;
  /** The folder holds the reference answer, unchanged. */
  reference: boolean;
  seed: string;
  checks: Verdict[];
}

export function reportText(
  { id, title, passed, reference, seed, checks }: Report,
  nextStep: string,
): string {
  const tally = `${checks.filter((check) => check.passed).length} of ${checks.length} checks passed`;
  const ending = passed
    ? `${tally}${reference ? ", with the reference answer" : ""} (seed ${seed}).`
    : `${tally}. For the same inputs again, add --seed ${seed}`;
  const heading = styleText("bold", printable(`${id}: ${title}`));
  return [heading, ...checks.flatMap(verdictLines), "", printable(`${ending}\n${nextStep}`)].join(
    "\n",
  );
}

function verdictLines(verdict: Verdict): string[] {
  const name = printable(verdict.name);
  if (verdict.passed) return [`  ${styleText("green", "✓")} ${name}`];
  if ("skipped" in verdict) return [styleText("dim", `  - ${name} (not run)`)];

  const fields: (keyof Failure)[] = ["sent", "received", "expected", "hint"];
  return [
    `  ${styleText("red", "✗")} ${name}`,
    ...fields.map((field) => `     ${field.padEnd(10)}${shortened(verdict[field])}`),
  ];
}

/** Shortens text to its last lines, which hold the request that failed or the end of stderr. */
function shortened(text: string): string {
  const all = text.split(/\r?\n/);
  const left = all.length - SHOWN.lines;
  const lines = left > 0 ? [`(${left} earlier; --json has them all)`, ...all.slice(left)] : all;
  return lines
    .map((line) => (line.length > SHOWN.width ? `${line.slice(0, SHOWN.width)}…` : line))
    .map((line) => printable(line.toWellFormed()))
    .join(`\n${INDENT}`);
}
