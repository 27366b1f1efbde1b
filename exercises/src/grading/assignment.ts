// An exercise as `grade` needs it, read once for the whole class.
import { UsageError } from "@larkspur/platform/errors";
import { sumOfPoints } from "../attempt.ts";
import { type Exercise, readCourse } from "../course.ts";
import { type Files, isPackageFile } from "../files.ts";
import { type OutlineOptions, outline } from "../outline.ts";
import { isSameCode } from "../reference.ts";
import {
  answerFiles,
  hasSolution,
  runtimeFiles,
  solutionFiles,
  withRuntime,
} from "../workspace.ts";
import type { Sought } from "./find-answer.ts";

export interface Assignment extends Exercise, Sought {
  /** The starter, and what runs it. */
  started: Files;
  /** The files that run an answer, which a student's own can't replace. */
  fixed: Files;
  /** It is the same for assignments whose started folders hold the same packages. */
  packagesKey: string;
  /** The points of all its checks, hidden ones included. */
  possible: number;
}

export async function assignmentsOf(
  exercises: Exercise[],
  options: OutlineOptions,
): Promise<Assignment[]> {
  const assignments: Assignment[] = [];
  const unrunnable: string[] = [];
  const course = await readCourse({ ...options, from: undefined });
  for (const exercise of exercises) {
    const starter = answerFiles(exercise, false);
    const runtime = runtimeFiles(options.root, exercise, starter);
    if (runtime.size === 0) {
      unrunnable.push(exercise.id);
      continue;
    }

    const { checksFile, hiddenChecksFile } = exercise;
    const checks = await outline(exercise, checksFile, options);
    if (hiddenChecksFile) checks.push(...(await outline(exercise, hiddenChecksFile, options)));

    const original = originalOf(exercise, starter, course);
    const asked = askedFor(original, starter);
    const isFixed = (path: string): boolean =>
      path === "package.json" ? !asked.wanted.includes(path) : !starter.has(path);
    assignments.push({
      ...exercise,
      folder: original.folder,
      ...asked,
      starter,
      started: withRuntime(starter, runtime),
      fixed: new Map([...runtime].filter(([path]) => isFixed(path))),
      packagesKey: [...starter.keys()].some(isPackageFile)
        ? exercise.folder
        : [...runtime.keys()].join(),
      possible: sumOfPoints(checks),
      unmistakable: true,
    });
  }

  if (unrunnable.length > 0) {
    const problem = `grade can't run the starter of ${unrunnable.join(", ")}, which is not in TypeScript or JavaScript. Use check, with --server and one --seed for everyone.`;
    if (assignments.length === 0) throw new UsageError(problem);
    options.warn(problem);
  }
  for (const each of assignments) {
    each.unmistakable = assignments.every(
      (other) => other === each || !each.wanted.some((file) => other.starter.has(file)),
    );
  }
  return assignments;
}

/**
 * The exercise whose solution says what an answer looks like. A handout has no solution, so one
 * that was made from the course goes by the course's.
 */
function originalOf(exercise: Exercise, starter: Files, course: Exercise[]): Exercise {
  const namesake = course.find(({ id }) => id === exercise.id);
  if (!namesake || hasSolution(exercise)) return exercise;
  const hasSameStarter = [...answerFiles(namesake, false)].every(([path, content]) =>
    isSameCode(path, content, starter.get(path) ?? ""),
  );
  return hasSameStarter ? namesake : exercise;
}

/** The files that a student must write, going by the solution if there is one. */
function askedFor(exercise: Exercise, starter: Files): Pick<Sought, "wanted" | "needsAll"> {
  const solution = [...solutionFiles(exercise)].filter(([path]) => !isPackageFile(path));
  // A solution may add helper files, which another answer need not have, and may repeat the starter's.
  const changed = solution.filter(([path, content]) => {
    const before = starter.get(path);
    return before !== undefined && String(before) !== String(content);
  });
  if (changed.length > 0) return { wanted: changed.map(([path]) => path), needsAll: true };

  const code = [...starter.keys()].filter(
    (path) => /\.[cm]?[jt]s$/.test(path) && !isPackageFile(path),
  );
  return { wanted: solution.length > 0 ? solution.map(([path]) => path) : code, needsAll: false };
}
