// Runs the checks on every student's answers, on every core.
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { connectionOptions } from "@larkspur/host/connections/options";
import { fileProblem, messageOf } from "@larkspur/platform/errors";
import pMap from "p-map";
import { type Attempt, attempt, NO_CRASH, sumOfPoints, type Verdict } from "../attempt.ts";
import { allowForLoad } from "../bench/patience.ts";
import { PORT_TAKEN, UNDECLARED_PACKAGE } from "../diagnosis.ts";
import { type Files, isPackageFile, writeFiles } from "../files.ts";
import type { OutlineOptions } from "../outline.ts";
import { isReference } from "../reference.ts";
import { programAt } from "../workspace.ts";
import type { Assignment } from "./assignment.ts";
import { type Found, findAnswer } from "./find-answer.ts";
import type { Grade, Student } from "./gradebook.ts";
import { Packages, unbundledImport } from "./packages.ts";
import type { Submission } from "./submissions.ts";
import { unpack } from "./unpack.ts";

/**
 * The most that a report keeps of a reply. A reply can be 32 MB, too much to keep for a whole
 * class.
 */
const EVIDENCE_CHARACTERS = 4000;

const TIMED_OUT = /did not (answer|end|listen)/;

export interface GraderOptions extends OutlineOptions {
  seed: string;
  /** The ids of the whole course. */
  ids: string[];
  /** An empty folder for the copies of the answers. */
  scratch: string;
  onProgress: (done: number, total: number) => void;
}

/** One student's answer to one exercise, and the place for its grade. */
interface Job {
  assignment: Assignment;
  found: Found;
  grades: Grade[];
  index: number;
}

export class Grader {
  readonly #options: GraderOptions;
  readonly #packages: Packages;
  readonly #running = new Set<Attempt>();
  readonly #stopped = new AbortController();

  constructor(options: GraderOptions) {
    this.#options = options;
    this.#packages = new Packages(options.scratch);
  }

  async grade(submissions: Submission[], assignments: Assignment[]): Promise<Student[]> {
    const { ids, onProgress } = this.#options;
    const { signal } = this.#stopped;
    const students: Student[] = [];

    // A submission is read when its turn comes, so that a whole class is never in memory.
    async function* jobs(): AsyncGenerator<Job> {
      for (const { entries, ...submission } of submissions) {
        const grades: Grade[] = [];
        students.push({ ...submission, grades });
        const find = await finderIn(entries, ids);
        for (const [index, assignment] of assignments.entries())
          yield { assignment, found: find(assignment), grades, index };
      }
    }

    const run = async ({ assignment, found, grades, index }: Job): Promise<Verdict[]> => {
      const grade = await this.#gradeOne(assignment, found);
      grades[index] = grade;
      return grade.checks;
    };

    const cores = availableParallelism();
    const timedOut: Job[] = [];
    const clashed: Job[] = [];
    let done = 0;
    await pMap(
      jobs(),
      async (job) => {
        const checks = await run(job);
        if (endedBy(TIMED_OUT, checks)) timedOut.push(job);
        else if (endedBy(PORT_TAKEN, checks)) clashed.push(job);
        onProgress(++done, submissions.length * assignments.length);
      },
      // An answer often waits for a process to end, so one more keeps the cores busy.
      { concurrency: cores + 1, signal },
    );

    // A timeout may be the fault of a busy machine, and a taken port that of a classmate's answer.
    const runPatiently = (job: Job): Promise<Verdict[]> => {
      allowForLoad();
      return run(job);
    };
    await pMap(timedOut, runPatiently, { concurrency: cores, signal });
    await pMap(clashed, run, { concurrency: 1, signal });
    return students;
  }

  /** Ends every student's program, and starts no more. */
  async stop(): Promise<void> {
    this.#stopped.abort();
    await Promise.all([...this.#running].map((each) => each.close()));
  }

  /** Grades a copy of the answer, so that the student's program can't change the submission. */
  async #gradeOne(assignment: Assignment, found: Found): Promise<Grade> {
    const { id, possible, started, fixed } = assignment;
    const notes = found.notes ?? [];
    const unchecked = { id, possible, points: 0, passed: false, reference: false, checks: [] };
    if (!("work" in found)) return { ...unchecked, ...found, notes };

    const files = new Map(
      [...started, ...found.work, ...fixed].filter(([path]) => !isPackageFile(path)),
    );
    const { packages, lacking } = await this.#packagesFor(assignment, files);
    const own = mkdtempSync(join(this.#options.scratch, "answer-"));
    const dir = join(own, id);
    try {
      try {
        writeFiles(dir, files);
        symlinkSync(packages, join(dir, "node_modules"), "junction");
      } catch (error) {
        const reason = `Can't copy it: ${fileProblem(error)}`;
        return { ...unchecked, result: "Failed", reason, notes };
      }

      const reference = isReference(dir, assignment);
      const checks = await this.#check(assignment, dir);
      const passed = checks.every((check) => check.passed);
      if (lacking && !passed) return { ...unchecked, result: "Not graded", reason: lacking, notes };
      return {
        id,
        result: passed ? "Passed" : "Failed",
        reason: firstFailure(checks),
        notes: reference ? ["The reference answer", ...notes] : notes,
        passed,
        reference,
        points: sumOfPoints(checks.filter((check) => check.passed)),
        possible,
        checks,
      };
    } finally {
      rmSync(own, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  /** The folder of packages for an answer. `lacking` says why it may not be enough. */
  async #packagesFor(
    { id, packagesKey, started }: Assignment,
    files: Files,
  ): Promise<{ packages: string; lacking?: string }> {
    const bundled = await this.#packages.bundled(packagesKey, started);
    const needed = unbundledImport(files, started);
    if (!needed) return { packages: bundled };
    return this.#packages.installed(id, started).then(
      (packages) => ({ packages }),
      (error) => ({
        packages: bundled,
        lacking: `It imports ${needed}, but ${messageOf(error)} on the grader's machine`,
      }),
    );
  }

  async #check({ checksFile, hiddenChecksFile }: Assignment, dir: string): Promise<Verdict[]> {
    const { seed, readConfig, launcher, env } = this.#options;
    const entry = programAt(dir);
    const answer = {
      entry,
      dir,
      connectOptions: connectionOptions([entry], { env }),
      readConfig,
      launcher,
    };

    const verdictsOf = async (file: string, ownSeed: string): Promise<Verdict[]> => {
      this.#stopped.signal.throwIfAborted();
      const current = attempt(file, answer, ownSeed);
      this.#running.add(current);
      const verdicts = await current.verdicts.finally(() => this.#running.delete(current));
      return verdicts.map(clipped);
    };

    const shown = await verdictsOf(checksFile, seed);
    // Hidden checks draw their own inputs, so that `check --seed` repeats those of the others.
    const hidden = hiddenChecksFile ? await verdictsOf(hiddenChecksFile, `${seed} hidden`) : [];
    return [...shown, ...hidden.map((verdict) => ({ ...verdict, hidden: true as const }))];
  }
}

/** Reads a submission, and gives a function that finds each answer in it. */
async function finderIn(
  entries: Submission["entries"],
  ids: string[],
): Promise<(assignment: Assignment) => Found> {
  if (!entries) return () => ({ result: "No submission", reason: "There is no such folder" });
  try {
    const unpacked = await unpack(await entries());
    return (assignment) => findAnswer(unpacked, assignment, ids);
  } catch (error) {
    return () => ({ result: "Failed", reason: `Can't read it: ${fileProblem(error)}` });
  }
}

function endedBy(sign: RegExp, checks: Verdict[]): boolean {
  return checks.some(
    (check) =>
      "expected" in check &&
      sign.test(check.expected === NO_CRASH ? check.received : check.expected),
  );
}

function firstFailure(checks: Verdict[]): string {
  const failed = checks.find((check) => "expected" in check);
  if (!failed) return "";
  const undeclared = UNDECLARED_PACKAGE.exec(failed.received)?.[1];
  if (undeclared) return `It imports ${undeclared}, which the exercise does not declare`;
  return `${failed.expected === NO_CRASH ? "Crashed or hung in" : "First failure"}: ${failed.name}`;
}

function clipped(verdict: Verdict): Verdict {
  if (!("received" in verdict) || verdict.received.length <= EVIDENCE_CHARACTERS) return verdict;
  const half = EVIDENCE_CHARACTERS / 2;
  const received = `${verdict.received.slice(0, half)} … ${verdict.received.slice(-half)}`;
  return { ...verdict, received: received.toWellFormed() };
}
