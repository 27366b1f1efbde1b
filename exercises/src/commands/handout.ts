import { basename, join } from "node:path";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { count, shellWord } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import type { Answer } from "../bench/bench.ts";
import { type CourseOptions, type Exercise, findExercise, readCourse } from "../course.ts";
import { writeFiles } from "../files.ts";
import { outline } from "../outline.ts";
import { isReference, isSameCode } from "../reference.ts";
import { answerFiles, handoutFiles, solutionFiles } from "../workspace.ts";
import { refuseWorkIn } from "./start.ts";
import { warn } from "./warn.ts";

interface HandoutOptions extends CourseOptions, Pick<Answer, "readConfig"> {
  out: string;
}

export async function runHandout(ids: string[], options: HandoutOptions): Promise<void> {
  if (options.out.trim() === "") throw new UsageError("--out is empty. Name a new folder.");
  const out = userPath(options.out);
  const exercises =
    ids.length === 0
      ? await readCourse(options)
      : await Promise.all([...new Set(ids)].map((id) => findExercise(id, options)));

  for (const exercise of exercises) {
    refuseAnswerInStarter(exercise);
    // A mistake in the checks is best found before the class has them.
    for (const file of [exercise.checksFile, exercise.hiddenChecksFile])
      if (file) await outline(exercise, file, { ...options, warn });
  }

  refuseWorkIn(out);
  try {
    for (const each of exercises) writeFiles(join(out, basename(each.folder)), handoutFiles(each));
  } catch (error) {
    throw new UsageError(`Can't write the handout to ${out}: ${fileProblem(error)}.`);
  }
  const step = `larkspur exercise next --from ${shellWord(basename(out))}`;
  const done = `Wrote ${count(exercises.length, "exercise")} to ${out}`;
  console.log(printable(`${done}\n  A student begins with:  ${step}`));
}

/** An instructor may have solved the starter in place, or left a copy of the solution in it. */
function refuseAnswerInStarter(exercise: Exercise): void {
  const folder = join(exercise.folder, "starter");
  const starter = answerFiles(exercise, false);
  // A file that the solution only repeats or moves is no answer.
  const answers = [...solutionFiles(exercise)].filter(([path, content]) => {
    const before = starter.get(path) ?? starter.get(basename(path)) ?? "";
    return content.length > 0 && !isSameCode(path, content, before);
  });
  const [copy] =
    [...starter].find(([, held]) =>
      answers.some(([path, content]) => isSameCode(path, content, held)),
    ) ?? [];
  // A starter that was solved in place differs from the solution in no file.
  const [solved] = isReference(folder, exercise) ? solutionFiles(exercise).keys() : [];
  const culprit = copy ?? solved;
  if (culprit === undefined) return;
  throw new UsageError(
    `${join(folder, culprit)} holds the reference answer, so nothing was written. Keep the answer only in the solution folder.`,
  );
}
