// Tells the reference answer from a learner's own.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import jsTokens from "js-tokens";
import type { Exercise } from "./course.ts";
import { sourceText } from "./files.ts";
import { solutionFiles } from "./workspace.ts";

const CODE_FILE = /\.([cm]?[jt]s|json)$/;
const LAYOUT = /Comment$|^WhiteSpace$|^LineTerminatorSequence$/;

/** Whether the folder holds the reference answer, but for its comments and white space. */
export function isReference(dir: string, exercise: Exercise): boolean {
  const solution = [...solutionFiles(exercise)];
  return (
    solution.length > 0 &&
    solution.every(
      ([path, content]) =>
        existsSync(join(dir, path)) && isSameCode(path, content, readFileSync(join(dir, path))),
    )
  );
}

/** Whether two versions of a file differ only in comments and white space. */
export function isSameCode(path: string, one: Buffer | string, other: Buffer | string): boolean {
  const [a = "", b = ""] = [one, other].map((each) => sourceText(each).replaceAll("\r\n", "\n"));
  if (!CODE_FILE.test(path)) return a === b;
  try {
    const [left, right] = [tokensOf(a), tokensOf(b)];
    for (const token of left) if (token !== right.next().value) return false;
    return right.next().done === true;
  } catch {
    // A token of many megabytes is too much for the tokenizer's patterns.
    return false;
  }
}

function* tokensOf(source: string): Generator<string> {
  for (const { type, value } of jsTokens(source)) if (!LAYOUT.test(type)) yield value;
}
