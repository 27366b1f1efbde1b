// Finds exercises. Each is a folder with a README.md, a starter and its checks.

import { existsSync } from "node:fs";
import { readdir, readFile, realpath } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { type Env, userPath } from "@larkspur/platform/folders";
import { shellWord } from "@larkspur/platform/format";
import { decodeText } from "@larkspur/platform/text";

const CHECKS_FILES = ["checks.ts", "checks.js", "checks.mjs"];

export interface CourseOptions {
  /** This package's folder, which holds `course` and `dist`. */
  root: string;
  /** An instructor's exercise, or folder of them, to use in place of ours. */
  from?: string;
  env: Env;
  /** What the learner types to run Larkspur, such as `npm start --`. */
  command: string;
  /** The path of the script that starts Larkspur. */
  launcher: string;
}

export interface Exercise {
  id: string;
  title: string;
  folder: string;
  checksFile: string;
  /** The checks that only `grade` runs. */
  hiddenChecksFile?: string;
  /**
   * The exercise's name in the progress files: the id of a bundled exercise, or the folder of an
   * instructor's, so that the two can't clash.
   */
  key: string;
}

/**
 * Reads the exercises, in the order of their folders' names. A leading number is not part of the
 * id.
 */
export async function readCourse({ root, from }: CourseOptions): Promise<Exercise[]> {
  const given = from === undefined ? join(root, "course") : userPath(from);
  const [top, names] = await Promise.all([realpath(given), readdir(given)]).catch((error) => {
    throw new UsageError(`Can't read the exercises in ${given}: ${fileProblem(error)}.`);
  });
  const inOrder = names.sort(new Intl.Collator("en", { numeric: true }).compare);
  const folders = (isExercise(top) ? [top] : inOrder.map((name) => join(top, name))).filter(
    isExercise,
  );
  if (folders.length === 0) {
    throw new UsageError(
      `${top} holds no exercise. One is a folder with README.md, starter/ and checks.ts.`,
    );
  }

  const course: Exercise[] = [];
  for (const folder of folders) {
    const exercise = await readExercise(folder, from === undefined);
    const twin = course.find(({ id }) => id === exercise.id);
    if (twin) throw new UsageError(`${twin.folder} and ${folder} have the same id. Rename one.`);
    course.push(exercise);
  }
  return course;
}

export async function findExercise(id: string, options: CourseOptions): Promise<Exercise> {
  const course = await readCourse(options);
  const found = course.find((exercise) => exercise.id === id);
  if (found) return found;
  const ids = course.map((exercise) => exercise.id).join(", ");
  const advice = options.from === undefined ? " For an instructor's exercise, add --from DIR." : "";
  throw new UsageError(`There is no exercise named ${id}. The exercises are ${ids}.${advice}`);
}

/**
 * Whether a folder has any part of an exercise, so that an incomplete one gets an error instead of
 * being skipped. A README does not count, since a folder of exercises may have one too.
 */
function isExercise(folder: string): boolean {
  return ["starter", "solution", ...CHECKS_FILES].some((part) => existsSync(join(folder, part)));
}

async function readExercise(folder: string, isOurs: boolean): Promise<Exercise> {
  const malformed = (problem: string): UsageError =>
    new UsageError(`The exercise in ${folder} can't be used: ${problem}.`);

  const [checksFile, hiddenChecksFile] = ["", "hidden-"].map((prefix) =>
    CHECKS_FILES.map((name) => join(folder, prefix + name)).find(existsSync),
  );
  if (!checksFile) throw malformed("it needs a checks.ts or a checks.js");
  // Hidden checks under a wrong name would be left out of every mark.
  const misnamed = (await readdir(folder)).find((name) => /^hidden.?checks?\./i.test(name));
  if (misnamed && !hiddenChecksFile)
    throw malformed(`its ${misnamed} must be named hidden-checks.js or hidden-checks.ts`);
  const files = await readdir(join(folder, "starter")).catch(() => []);
  if (files.length === 0) throw malformed("it needs a starter folder with the learner's files");

  const readme = await readFile(join(folder, "README.md")).catch((error) => {
    throw malformed(`its README.md can't be read, because ${fileProblem(error)}`);
  });
  const title = /^# +(\S.*)/m.exec(await decodeText(readme))?.[1]?.trim();
  if (!title) throw malformed('its README.md needs a title, on a line that begins with "# "');

  const id = basename(folder).replace(/^\d+-(?=.)/, "");
  return { id, title, folder, checksFile, hiddenChecksFile, key: isOurs ? id : folder };
}

/** A command for the learner to paste. Its paths are full, since `npm test` runs in another folder. */
export function commandLine({ command, from }: CourseOptions, ...args: string[]): string {
  const words = [...args, ...(from === undefined ? [] : ["--from", userPath(from)])];
  return `${command} exercise ${words.map(shellWord).join(" ")}`;
}
