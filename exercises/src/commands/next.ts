import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { userPath } from "@larkspur/platform/folders";
import { printable } from "@larkspur/platform/printable";
import { type CourseOptions, commandLine, readCourse } from "../course.ts";
import { exerciseIn, unusedFolder } from "../workspace.ts";
import { readProgress, startedFolders } from "./progress.ts";
import { directions, runStart } from "./start.ts";

/** The folder suggested for the first exercise. The clone's `.gitignore` lists it. */
const FIRST_PARENT = "my-exercises";

export async function runNext(options: CourseOptions & { dir?: string }): Promise<void> {
  const course = await readCourse(options);
  const progress = await readProgress(options.env);
  const exercise = course.find(({ key }) => !progress.has(key));
  if (!exercise)
    return console.log(`You have passed every exercise: ${course.length} of ${course.length}.`);

  const { id, title, key } = exercise;
  const heading = `Exercise ${course.indexOf(exercise) + 1} of ${course.length} is ${id}: ${title}`;
  const started = (await startedFolders.read(options.env)).filter(({ dir }) => existsSync(dir));
  const folders =
    options.dir === undefined
      ? started.filter((each) => each.exercise === key).map(({ dir }) => dir)
      : [userPath(options.dir)];

  for (const dir of folders.toReversed()) {
    if (exerciseIn(dir) !== id) continue;
    const steps = directions(exercise, dir, options);
    return console.log(printable(`${heading}\nYou have started it in ${dir}\n${steps}`));
  }

  console.log(printable(heading));
  if (options.dir !== undefined) return runStart(id, { ...options, dir: options.dir });
  const latest = started.at(-1)?.dir;
  const dir = unusedFolder(join(latest ? dirname(latest) : resolve(FIRST_PARENT), id));
  console.log(printable(`  Start it:  ${commandLine(options, "start", id, "--dir", dir)}`));
}
