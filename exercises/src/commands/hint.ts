import { existsSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "@larkspur/platform/errors";
import { readTextFile } from "@larkspur/platform/files";
import { printable } from "@larkspur/platform/printable";
import { fromMarkdown } from "mdast-util-from-markdown";
import type { Answer } from "../bench/bench.ts";
import { type CourseOptions, commandLine, type Exercise, findExercise } from "../course.ts";
import { outline } from "../outline.ts";
import { shownHints } from "./progress.ts";
import { warn } from "./warn.ts";

type HintOptions = CourseOptions & Pick<Answer, "readConfig">;

export async function runHint(id: string, options: HintOptions): Promise<void> {
  const exercise = await findExercise(id, options);
  const steps = (await writtenSteps(exercise)) ?? (await hintsOfChecks(exercise, options));

  const history = await shownHints.read(options.env);
  const before = history.findLast((each) => each.exercise === exercise.key)?.steps ?? 0;
  const shown = steps.slice(0, before + 1);
  if (shown.length > before)
    await shownHints.add(options.env, { exercise: exercise.key, steps: shown.length });

  const paragraphs = shown.map((step, i) => `Hint ${i + 1} of ${steps.length}\n${step}`);
  const ending =
    shown.length < steps.length
      ? `For one more:  ${commandLine(options, "hint", id)}`
      : "There are no more hints.";
  console.log(printable([...paragraphs, ending].join("\n\n")));
}

const MAX_HINTS_MEGABYTES = 10;

/** The items of the numbered list in `hints.md`, if there is such a file. */
async function writtenSteps({ folder }: Exercise): Promise<string[] | undefined> {
  const file = join(folder, "hints.md");
  if (!existsSync(file)) return undefined;
  const text = await readTextFile(file, MAX_HINTS_MEGABYTES);

  const starts = fromMarkdown(text)
    .children.flatMap((node) => (node.type === "list" && node.ordered ? node.children : []))
    .flatMap((item) => item.children[0]?.position?.start ?? []);
  if (starts.length === 0)
    throw new UsageError(`${file} has no steps. Write them as a list: "1. …", "2. …".`);

  // A step runs on to the next one, so that code which was not indented under it is not lost.
  const lines = text.split(/\r\n?|\n/);
  return starts.map(({ line, column }, i) => {
    const [first = "", ...rest] = lines.slice(line - 1, (starts[i + 1]?.line ?? Infinity) - 1);
    const indent = new RegExp(`^(\\t| {0,${column - 1}})`);
    const step = [first.slice(column - 1), ...rest.map((each) => each.replace(indent, ""))];
    return step
      .map((each) => `  ${each}`.trimEnd())
      .join("\n")
      .trimEnd();
  });
}

async function hintsOfChecks(exercise: Exercise, options: HintOptions): Promise<string[]> {
  const checks = await outline(exercise, exercise.checksFile, { ...options, warn });
  return [...new Set(checks.map(({ hint }) => `  ${hint}`))];
}
