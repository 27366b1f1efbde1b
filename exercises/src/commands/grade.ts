import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { closeOnSignals } from "@larkspur/client/terminal/signals";
import type { Answer } from "../bench/bench.ts";
import { newSeed } from "../bench/random.ts";
import { type CourseOptions, findExercise, readCourse } from "../course.ts";
import { assignmentsOf } from "../grading/assignment.ts";
import { Grader } from "../grading/grader.ts";
import { findSubmissions } from "../grading/submissions.ts";
import { feedbackFolder, writeFeedback } from "./feedback.ts";
import { ONE_EXERCISE } from "./grade-report.ts";
import { failuresSummary, WHOLE_SET } from "./gradebook-report.ts";
import { warn } from "./warn.ts";

interface GradeOptions extends CourseOptions, Pick<Answer, "readConfig"> {
  seed?: string;
  csv?: boolean;
  json?: boolean;
  feedback?: string;
}

/** Grades one exercise, or with no `id` all of them. It prints the grades, and returns the exit status. */
export async function runGrade(
  id: string | undefined,
  paths: string[],
  options: GradeOptions,
): Promise<number> {
  const course = await readCourse(options);
  const exercises = id === undefined ? course : [await findExercise(id, options)];
  const assignments = await assignmentsOf(exercises, { ...options, warn });
  const feedback = options.feedback === undefined ? undefined : feedbackFolder(options.feedback);
  const submissions = await findSubmissions(paths);

  const seed = options.seed ?? newSeed();
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "larkspur-grade-")));
  process.once("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

  const { stderr } = process;
  const grader = new Grader({
    ...options,
    warn,
    seed,
    scratch,
    ids: course.map((exercise) => exercise.id),
    onProgress: (done, total) => stderr.isTTY && stderr.write(`Graded ${done} of ${total}\r`),
  });
  let stopping = false;
  closeOnSignals(() => {
    stopping = true;
    return grader.stop();
  });

  const students = await grader.grade(submissions, assignments).catch(async (error) => {
    await grader.stop();
    if (!stopping) throw error;
  });
  // A program that we stopped has not crashed, so there is nothing to report.
  if (!students) return 1;
  if (stderr.isTTY) stderr.clearLine(0);

  const book = { seed, exercises: assignments, students };
  const formats = id === undefined ? WHOLE_SET : ONE_EXERCISE;
  process.stdout.write(formats[options.json ? "json" : options.csv ? "csv" : "table"](book));
  if (id === undefined && options.csv) stderr.write(failuresSummary(book));
  if (feedback) writeFeedback(feedback, book);
  return students.every(({ grades }) => grades.every(({ passed }) => passed)) ? 0 : 1;
}
