// What grading finds, as data. The reports of `grade` are made from it.
import { sumOfPoints, type Verdict } from "../attempt.ts";
import type { Submission } from "./submissions.ts";

/** One student's result for one exercise. */
export interface Grade {
  id: string;
  result: "Passed" | "Failed" | "No submission" | "Ambiguous" | "Not graded";
  /** Why it did not pass, in a few words that the student may read. */
  reason: string;
  /** What only the instructor is told, such as that the answer is a link to a classmate's. */
  notes: string[];
  passed: boolean;
  reference: boolean;
  points: number;
  possible: number;
  /** The verdicts, which are empty if there was nothing to run. */
  checks: Verdict[];
}

export interface Student extends Omit<Submission, "entries"> {
  /** In the order of the exercises. */
  grades: Grade[];
}

export interface Gradebook {
  seed: string;
  exercises: { id: string; title: string; possible: number }[];
  students: Student[];
}

interface FailedCheck {
  exercise: string;
  check: string;
  hidden: boolean;
  failed: number;
  /** The number of students on whose answer the check was run. */
  of: number;
}

/** Whether the instructor has to act before this answer has a mark. */
export function isUndecided({ result }: Grade): boolean {
  return result === "Ambiguous" || result === "Not graded";
}

export function totalOf({ grades }: Student): number {
  return sumOfPoints(grades);
}

export function possibleIn({ exercises }: Gradebook): number {
  return sumOfPoints(exercises.map(({ possible }) => ({ points: possible })));
}

/** Each check that someone failed, with the most failed first. */
export function mostFailed({ students }: Gradebook): FailedCheck[] {
  const run = students
    .flatMap(({ grades }) => grades)
    .flatMap(({ id, checks }) => checks.map((verdict, place) => ({ id, place, verdict })))
    .filter(({ verdict }) => !("skipped" in verdict));
  return [...Map.groupBy(run, ({ id, place }) => `${place} ${id}`).values()]
    .flatMap((all) => {
      const failures = all.filter(({ verdict }) => !verdict.passed);
      return failures.slice(0, 1).map(({ id, verdict }) => ({
        exercise: id,
        check: verdict.name,
        hidden: verdict.hidden ?? false,
        failed: failures.length,
        of: all.length,
      }));
    })
    .sort((a, b) => b.failed - a.failed);
}
