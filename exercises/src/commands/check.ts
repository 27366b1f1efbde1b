import { closeOnSignals } from "@larkspur/client/terminal/signals";
import { onEverySave } from "@larkspur/client/terminal/watch";
import { type ConnectFlags, connectionOptions } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import { jsonLine } from "@larkspur/host/json-lines";
import { sourcesOf } from "@larkspur/host/sources";
import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { type Attempt, attempt } from "../attempt.ts";
import type { Answer } from "../bench/bench.ts";
import { newSeed } from "../bench/random.ts";
import { type CourseOptions, commandLine, findExercise } from "../course.ts";
import { outline } from "../outline.ts";
import { isReference } from "../reference.ts";
import { programIn } from "../workspace.ts";
import { type Report, reportText } from "./check-report.ts";
import { recordPass, tries } from "./progress.ts";
import { warn } from "./warn.ts";

interface CheckOptions extends CourseOptions, ConnectFlags, Pick<Answer, "readConfig"> {
  dir?: string;
  server?: ServerEntry;
  seed?: string;
  json?: boolean;
  watch?: boolean;
}

/** Checks an answer, prints the report, and returns the exit status. */
export async function runCheck(id: string, options: CheckOptions): Promise<number> {
  const exercise = await findExercise(id, options);
  const dir = options.dir ? userPath(options.dir) : undefined;
  const entry = dir ? await programIn(dir, exercise, options) : options.server;
  if (!entry) throw new UsageError("check needs --dir DIR or --server TARGET.");
  const connectOptions = connectionOptions([entry], options);
  await outline(exercise, exercise.checksFile, { ...options, warn });

  let current: Attempt | undefined;
  let stopping = false;
  closeOnSignals(async () => {
    stopping = true;
    await current?.close();
  });

  async function checkOnce(learnerAnswer: Answer): Promise<number> {
    const { stopSignal } = learnerAnswer.connectOptions;
    const seed = options.seed ?? newSeed();
    current = attempt(exercise.checksFile, learnerAnswer, seed);
    const checks = await current.verdicts;
    // A server that we stopped has not crashed, so there is nothing to report.
    if (stopping || stopSignal?.aborted) return 1;

    const passed = checks.every((check) => check.passed);
    const reference = dir !== undefined && isReference(dir, exercise);
    const tally = { passed: checks.filter((check) => check.passed).length, checks: checks.length };
    await tries.add(options.env, { exercise: exercise.key, ...tally });
    if (passed) await recordPass(options.env, exercise.key, reference);

    const { title } = exercise;
    const report: Report = { version: 1, id, title, passed, reference, seed, checks };
    const step = passed
      ? `Go on:  ${commandLine(options, "next")}`
      : `A hint:  ${commandLine(options, "hint", id)}`;
    process.stdout.write(options.json ? jsonLine(report) : `${reportText(report, step)}\n`);
    return passed ? 0 : 1;
  }

  const learnerAnswer = {
    entry,
    dir,
    connectOptions,
    launcher: options.launcher,
    readConfig: options.readConfig,
  };
  if (!options.watch) return checkOnce(learnerAnswer);
  return onEverySave(
    () => (dir ? [dir] : sourcesOf(entry)),
    ({ stopSignal }) =>
      checkOnce({ ...learnerAnswer, connectOptions: { ...connectOptions, stopSignal } }),
  );
}
