// `larkspur compare`.

import type { Comparison } from "@larkspur/compare";
import type { FailOn } from "@larkspur/compare/reports/report";
import type { Score } from "@larkspur/evals/score";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { type Command, InvalidArgumentError, Option } from "commander";
import { commandWithCalls, sidesOf } from "../calls/options.ts";
import type { CallOptions } from "../calls/plan.ts";
import type { TaskOptions } from "../calls/tasks.ts";
import { repeated, tokenCount, toolsOption } from "../command.ts";
import { loadEnvFile } from "../env-file/load.ts";
import { modelVariables } from "../env-file/variables.ts";
import { runOrWatch } from "../watch.ts";

/** Each target is labelled with a letter. */
const MAX_TARGETS = 26;

const TASK_OPTIONS = [
  new Option("--model <SPEC>", "the model, as in chat"),
  new Option("--context-tokens <N>", "the size of the model's context").argParser(tokenCount),
  new Option(toolsOption.flags, toolsOption.description).choices(["all", "relevant"]),
  new Option("--yes", "download a local model without asking"),
  new Option("--runs <N>", "how often each task is done").argParser(upTo(100)).default(1),
  // The maximum is below the chat's own limit on rounds, since reaching that would end the whole measurement.
  new Option("--max-steps <N>", "the replies that a task may take").argParser(upTo(24)).default(10),
  new Option("--max-output <N>", "the characters that the model may write for a task")
    .argParser(upTo(1_000_000))
    .default(6000),
  new Option("--transcripts <DIR>", "write each run's verdict and messages to a file there"),
];

type Result = Comparison & { scores?: Score[] };

/** Any servers after the first two only do the tasks. */
interface CompareOptions extends TaskOptions, CallOptions {
  /** A file of tasks for a model. */
  tasks?: string;
  /** The paths in a result that are not compared. */
  ignore?: string[];
  failOn?: FailOn;
  /** The report files to write. */
  report?: string[];
  json?: boolean;
  /** Prints long values whole. */
  full?: boolean;
}

export function addCompare(): void {
  const { env } = process;

  const compare = commandWithCalls(
    "compare <TARGET> <TARGET> [MORE...]",
    "show how two servers differ, make the same calls on both, or give a model the same tasks",
  )
    .option(
      "--ignore <PATH>",
      "a place in a result, such as structuredContent.items.*.due; it repeats",
      repeated,
    )
    .addOption(
      new Option("--fail-on <KIND>", "which differences give status 1")
        .choices(["any", "breaking"])
        .default("any"),
    )
    .option("--report <FILE>", "write a report as .html, .md or JUnit .xml; it repeats", repeated)
    .addOption(
      new Option(
        "--watch",
        "compare again when a server's source or the calls are saved",
      ).conflicts("tasks"),
    )
    .option("--full", "cut nothing short")
    .option("--json", "print JSON")
    .option(
      "--tasks <FILE>",
      'a JSON array of {"ask", "expect"}, for a model to do on each server',
    );
  for (const option of TASK_OPTIONS) compare.addOption(option.helpGroup("With --tasks:"));

  compare.action(async (a: string, b: string, more: string[], { config, watch, ...options }) => {
    checkComparison(compare, more);
    if (options.tasks) await loadEnvFile(["LARKSPUR_HOME", ...modelVariables(options.model)]);
    await runOrWatch(
      { watch, files: [config, options.calls] },
      () => sidesOf([a, b, ...more], config, options),
      (readTargets, mayWrite) => runCompare({ ...options, env, mayWrite }, readTargets),
    );
  });
}

function checkComparison(command: Command, more: string[]): void {
  const { tasks, calls, thread } = command.opts();
  const stray = TASK_OPTIONS.find(
    (option) => command.getOptionValueSource(option.attributeName()) === "cli",
  );
  if (stray && tasks === undefined) throw new UsageError(`${stray.long} needs --tasks FILE.`);
  if (more.length > 0 && (tasks === undefined || (calls ?? thread) !== undefined)) {
    throw new UsageError(
      "Only --tasks, with no --calls, takes more than two targets. Put quotes around a target with spaces.",
    );
  }
  if (more.length + 2 > MAX_TARGETS)
    throw new UsageError(`Compare at most ${MAX_TARGETS} targets at a time.`);
}

function upTo(most: number): (text: string) => number {
  return (text) => {
    const number = Number(text);
    if (Number.isInteger(number) && number >= 1 && number <= most) return number;
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}

/**
 * Prints the comparison, and returns the exit status. The reports are marked as failed before the
 * targets are read, so that no error leaves an earlier run's passing report in place.
 */
async function runCompare(
  flags: Omit<CompareOptions, "servers" | "siblings">,
  targets: () => Promise<Pick<CompareOptions, "servers" | "siblings">>,
): Promise<number> {
  const { failureReport, reportOf } = await import("@larkspur/compare/reports/report");
  const { describeComparison } = await import("@larkspur/compare/reports/text");
  const { reportWriter } = await import("@larkspur/compare/reports/write");
  const { taskSection } = await import("@larkspur/evals/report");
  const { letterOf } = await import("@larkspur/evals/score");
  const { describeScores } = await import("@larkspur/evals/text");
  const { jsonLine } = await import("@larkspur/host/json-lines");
  const { redactor } = await import("@larkspur/host/secrets");

  const write = reportWriter(flags.report ?? []);
  write(failureReport("The comparison did not finish."));
  let options: CompareOptions = { ...flags, servers: [] };
  let result: Result;
  try {
    options = { ...flags, ...(await targets()) };
    result = await resultOf(options);
  } catch (error) {
    write(failureReport(redactor(options.servers, options.env)(messageOf(error))));
    throw error;
  }

  const { scores, ...comparison } = result;
  if (options.json) {
    const tasks = scores && Object.fromEntries(scores.map((score, i) => [letterOf(i), score]));
    process.stdout.write(jsonLine({ ...comparison, tasks }));
  } else {
    const sections = [
      (options.servers.length === 2 || comparison.problems.length > 0) &&
        describeComparison(comparison, options),
      scores && describeScores(scores, options),
    ];
    process.stdout.write(`${sections.filter(Boolean).join("\n\n")}\n`);
  }
  const report = reportOf(comparison, options.failOn ?? "any", scores && taskSection(scores));
  write(report);
  return report.passed ? 0 : 1;
}

async function resultOf(options: CompareOptions): Promise<Result> {
  const { tasks, env, ignore } = options;
  const { compareServers } = await import("@larkspur/compare");
  const { inFolder } = await import("@larkspur/evals/data");
  const { planOf } = await import("../calls/plan.ts");
  // Only tasks need LangGraph.
  const measure =
    tasks === undefined
      ? undefined
      : await (await import("../calls/tasks.ts")).planTasks(tasks, options);
  const comparison = await compareServers({
    ...(await planOf(options)),
    servers: options.servers.slice(0, 2),
    isolate: measure && ((entry, folder) => inFolder(entry, folder, env)),
    ignore,
  });
  const scores = await measure?.();

  const gaps = scores?.flatMap(({ againstA }) => againstA ?? []) ?? [];
  return {
    ...comparison,
    same: comparison.same && gaps.every(({ better, worse }) => better + worse === 0),
    breaking: comparison.breaking || gaps.some(({ worse }) => worse > 0),
    scores,
  };
}
