// Formats the outcome of `exercise check` for the terminal.
import { styleText } from "node:util";
import { count } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { type Failure, sumOfPoints, type Verdict } from "../attempt.ts";

const SHOWN = { lines: 16, width: 600 };
const INDENT = " ".repeat(15);

/** What `check --json` prints. */
export interface Report {
  version: 1;
  id: string;
  title: string;
  passed: boolean;
  /** The folder holds the reference answer, but for comments and white space. */
  reference: boolean;
  seed: string;
  checks: Verdict[];
}

export function reportText(
  { id, title, passed, reference, seed, checks }: Report,
  nextStep: string,
): string {
  const passes = checks.filter((check) => check.passed);
  const points = `, for ${sumOfPoints(passes)} of ${count(sumOfPoints(checks), "point")}`;
  const weighted = checks.some((check) => check.points !== 1);
  const tally = `${passes.length} of ${checks.length} checks passed${weighted ? points : ""}`;
  const ending = passed
    ? `${tally}${reference ? ", with the reference answer" : ""} (seed ${seed}).`
    : `${tally}. For the same inputs again, add --seed ${seed}`;
  const heading = styleText("bold", printable(`${id}: ${title}`));
  return [heading, ...verdictLines(checks), "", printable(`${ending}\n${nextStep}`)].join("\n");
}

export function verdictLines(verdicts: Verdict[]): string[] {
  // Checks that share one chat have the same evidence, which is shown only for the first to fail.
  const shownBy = new Map<string, string>();
  function once(text: string, name: string): string {
    const first = shownBy.get(text);
    if (text.includes("\n") && !first) shownBy.set(text, name);
    return first ? `the same as for "${first}"` : text;
  }

  return verdicts.flatMap((verdict) => {
    const worth = verdict.points === 1 ? "" : ` (${count(verdict.points, "point")})`;
    const name = `${printable(verdict.name)}${worth}${verdict.hidden ? " (hidden)" : ""}`;
    if (verdict.passed) return [`  ${styleText("green", "✓")} ${name}`];
    if ("skipped" in verdict) return [styleText("dim", `  - ${name} (not run)`)];

    // What a hidden check sent or expected would give the check away, and its hint the answer.
    const fields: (keyof Failure)[] = verdict.hidden
      ? []
      : ["sent", "received", "expected", "hint"];
    return [
      `  ${styleText("red", "✗")} ${name}`,
      ...fields.map(
        (field) => `     ${field.padEnd(10)}${shortened(once(verdict[field], verdict.name))}`,
      ),
    ];
  });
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
