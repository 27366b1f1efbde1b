import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { printable } from "@larkspur/platform/printable";
import { renameSync } from "@larkspur/platform/rename";
import { type CourseOptions, findExercise } from "../course.ts";
import { ATTEMPTS, isVirtualEnv, writeFiles } from "../files.ts";
import {
  answerFiles,
  exerciseIn,
  MARKER,
  markerIn,
  startFiles,
  unusedFolder,
} from "../workspace.ts";
import { directions } from "./start.ts";

export async function runReset(
  id: string,
  options: CourseOptions & { dir: string },
): Promise<void> {
  const exercise = await findExercise(id, options);
  if (options.dir.trim() === "") throw new UsageError("--dir is empty. Name the folder to reset.");
  const dir = userPath(options.dir);
  const problem = mismatch(dir, id, options.from);
  if (problem) throw new UsageError(`${dir} ${problem}, so nothing was changed.`);

  const fresh = startFiles(exercise, false, options);
  const starter = [MARKER, ...answerFiles(exercise, false).keys()].map(topName);
  // The learner's Git history, settings, keys and installed packages are no part of an answer.
  const stays = (name: string): boolean =>
    !starter.includes(name) &&
    (name.startsWith(".") || name === "node_modules" || isVirtualEnv(join(dir, name)));

  const copy = unusedFolder(join(dir, ATTEMPTS, "attempt"));
  try {
    const names = readdirSync(dir);
    mkdirSync(join(dir, ATTEMPTS), { recursive: true });
    // mkdirSync fails if the folder exists, so two resets at once never share one.
    mkdirSync(copy);
    for (const name of names) if (!stays(name)) renameSync(join(dir, name), join(copy, name));
    const left = readdirSync(dir);
    writeFiles(dir, new Map([...fresh].filter(([path]) => !left.includes(topName(path)))));
  } catch (error) {
    const moved = existsSync(copy) ? ` Any file that is gone from it is in ${copy}.` : "";
    throw new UsageError(`Can't reset ${dir}: ${fileProblem(error)}.${moved}`);
  }

  const lines = [`Put back the starter of "${exercise.title}".`, `  Your work: ${copy}`];
  console.log(printable([...lines, directions(exercise, dir, options)].join("\n")));
}

function mismatch(dir: string, id: string, from?: string): string | undefined {
  const held = exerciseIn(dir);
  if (!held) return "is not an exercise's folder";
  if (held !== id) return `holds the exercise ${held}, not ${id}`;

  // An instructor's exercise may have the same id as a bundled one, so `--from` must match too.
  const marker = markerIn(dir);
  if (!marker || (marker.from === undefined) === (from === undefined)) return undefined;
  return marker.from ? `was started with --from ${marker.from}` : "was started without --from";
}

function topName(path: string): string {
  return path.split(sep)[0] ?? path;
}
