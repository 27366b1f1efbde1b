import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { printable } from "@larkspur/platform/printable";
import { type CourseOptions, commandLine, type Exercise, findExercise } from "../course.ts";
import { sourceText, writeFiles } from "../files.ts";
import { hasSolution, isRunnable, startFiles } from "../workspace.ts";
import { startedFolders } from "./progress.ts";

/** Files made by Git or the system. A folder that holds only these counts as empty. */
const IGNORED_FILES = [".git", ".DS_Store", "Thumbs.db", "desktop.ini"];

interface StartOptions extends CourseOptions {
  dir: string;
  solution?: boolean;
}

export async function runStart(id: string, options: StartOptions): Promise<void> {
  const { env, solution = false } = options;
  const exercise = await findExercise(id, options);
  if (options.dir.trim() === "") throw new UsageError("--dir is empty. Name a new folder.");
  if (solution && !hasSolution(exercise))
    throw new UsageError(`The exercise in ${exercise.folder} has no solution folder.`);

  const dir = userPath(options.dir);
  const files = startFiles(exercise, solution, options);
  refuseWorkIn(dir);
  try {
    writeFiles(dir, files);
  } catch (error) {
    throw new UsageError(`Can't write the exercise to ${dir}: ${fileProblem(error)}.`);
  }
  if (!solution) await startedFolders.add(env, { exercise: exercise.key, dir });

  const done = `Wrote ${solution ? "the reference answer to " : ""}"${exercise.title}".`;
  console.log(printable(`${done}\n${directions(exercise, dir, options)}`));

  const steps = join(exercise.folder, "solution.md");
  if (solution && existsSync(steps))
    console.log(printable(`\n${sourceText(readFileSync(steps)).trim()}`));
}

/** The lines that tell the learner where the task is, and how to check it and get a hint. */
export function directions({ id }: Exercise, dir: string, options: CourseOptions): string {
  const answer = isRunnable(dir) ? ["--dir", dir] : ["--server", "YOUR COMMAND"];
  return [
    `  The task:  ${join(dir, "README.md")}`,
    `  Check it:  ${commandLine(options, "check", id, ...answer)}`,
    `  A hint:    ${commandLine(options, "hint", id)}`,
  ].join("\n");
}

export function refuseWorkIn(dir: string): void {
  let names: string[];
  try {
    names = readdirSync(dir);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return;
    throw new UsageError(`Can't write to ${dir}: ${fileProblem(error)}.`);
  }
  if (names.some((name) => !IGNORED_FILES.includes(name)))
    throw new UsageError(`${dir} is not empty, so nothing was written. Name a new folder.`);
}
