// Checks many folders, one after another, so that a slow answer can't make another time out.
import { existsSync, mkdtempSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { closeOnSignals } from "@larkspur/client/terminal/signals";
import { connectionOptions } from "@larkspur/host/connections/options";
import { jsonLine } from "@larkspur/host/json-lines";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { type Attempt, attempt, NO_CRASH, type Verdict } from "../attempt.ts";
import type { Answer } from "../bench/bench.ts";
import { newSeed } from "../bench/random.ts";
import { type CourseOptions, findExercise } from "../course.ts";
import { type Files, workIn, writeFiles } from "../files.ts";
import {
  answerFiles,
  exerciseIn,
  isReference,
  missingFrom,
  programAt,
  runtimeFiles,
} from "../workspace.ts";
import { type Grade, type Grades, gradesCsv, gradesTable } from "./grade-report.ts";

/**
 * The most that a report keeps of a reply. A reply can be 32 MB, too much to keep for a whole
 * class.
 */
const EVIDENCE_CHARACTERS = 4000;

interface GradeOptions extends CourseOptions, Pick<Answer, "readConfig"> {
  seed?: string;
  csv?: boolean;
  json?: boolean;
}

/** Prints the grades, and returns the exit status. */
export async function runGrade(
  id: string,
  folders: string[],
  options: GradeOptions,
): Promise<number> {
  const exercise = await findExercise(id, options);
  const starter = answerFiles(exercise, false);
  const runtime = runtimeFiles(options.root, exercise, starter);
  if (runtime.size === 0) {
    throw new UsageError(
      `grade can't run the starter of ${id}, which is not in TypeScript or JavaScript. Use check, with --server and one --seed for everyone.`,
    );
  }
  for (const path of starter.keys()) runtime.delete(path);

  const seed = options.seed ?? newSeed();
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "larkspur-grade-")));
  const remove = (path: string): void =>
    rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  process.once("exit", () => remove(scratch));

  let current: Attempt | undefined;
  let stopping = false;
  closeOnSignals(async () => {
    stopping = true;
    await current?.close();
  });

  /** Why the folder holds no answer to this exercise, or "" if it holds one. */
  async function whyNoAnswer(source: string, work: Files): Promise<string> {
    const held = (await exerciseIn(source)) ?? id;
    if (held !== id) return `It holds the exercise ${held}`;
    const missing = missingFrom(work, exercise);
    if (!missing) return "";
    const near = [...work.keys()].find(
      (path) => basename(path).toLowerCase() === missing.toLowerCase(),
    );
    return `It has no ${missing}${near ? `, only ${near}` : ""}`;
  }

  /**
   * Grades a copy of the folder in `dir`, so that the student's program can't change the
   * submission.
   */
  async function grade(folder: string, dir: string): Promise<Grade> {
    const unchecked = { folder, passed: false, reference: false, checks: [] };
    const source = userPath(folder);
    if (folder === "" || !existsSync(source))
      return { ...unchecked, result: "No submission", note: "There is no such folder" };
    try {
      const work = statSync(source).isDirectory() ? workIn(source) : undefined;
      const note = work
        ? await whyNoAnswer(source, work)
        : "It is a file. Unpack it, or name its folder";
      if (!work || note !== "") return { ...unchecked, result: "No submission", note };
      writeFiles(dir, new Map([...starter, ...work, ...runtime]));
    } catch (error) {
      return { ...unchecked, result: "Failed", note: `Can't read it: ${fileProblem(error)}` };
    }

    const reference = isReference(dir, exercise);
    const entry = programAt(dir);
    const connectOptions = connectionOptions([entry], options);
    current = attempt(
      exercise,
      { entry, dir, connectOptions, readConfig: options.readConfig },
      seed,
    );
    const checks = (await current.verdicts).map(clipped);
    const passed = checks.every((check) => check.passed);
    const note = passed && reference ? "The reference answer" : firstFailure(checks);
    return { folder, result: passed ? "Passed" : "Failed", note, passed, reference, checks };
  }

  const submissions: Grade[] = [];
  for (const [index, folder] of folders.entries()) {
    if (process.stderr.isTTY) process.stderr.write(`Grading ${index + 1} of ${folders.length}\r`);
    const own = join(scratch, `${index}`);
    submissions.push(await grade(folder, join(own, id)));
    // A program that we stopped has not crashed, so there is nothing to report.
    if (stopping) return 1;
    remove(own);
  }

  const grades: Grades = { version: 1, id, title: exercise.title, seed, submissions };
  const format = options.json ? jsonLine : options.csv ? gradesCsv : gradesTable;
  if (process.stderr.isTTY) process.stderr.clearLine(0);
  process.stdout.write(format(grades));
  return submissions.every(({ passed }) => passed) ? 0 : 1;
}

function firstFailure(checks: Verdict[]): string {
  const failed = checks.find((check) => "expected" in check);
  if (!failed) return "";
  return `${failed.expected === NO_CRASH ? "Crashed or hung in" : "First failure"}: ${failed.name}`;
}

function clipped(verdict: Verdict): Verdict {
  if (!("received" in verdict) || verdict.received.length <= EVIDENCE_CHARACTERS) return verdict;
  const half = EVIDENCE_CHARACTERS / 2;
  const received = `${verdict.received.slice(0, half)} … ${verdict.received.slice(-half)}`;
  return { ...verdict, received: received.toWellFormed() };
}
