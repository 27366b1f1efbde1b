// `larkspur compare`.

import type { Comparison } from "@larkspur/compare";
import type { FailOn, Report } from "@larkspur/compare/reports/report";
import type { Score } from "@larkspur/evals/score";
import { UsageError } from "@larkspur/platform/errors";
import { type Command, Option } from "commander";
import { commandWithCalls, sidesOf } from "../calls/options.ts";
import type { CallOptions } from "../calls/plan.ts";
import { repeated } from "../command.ts";
import { loadEnvFile } from "../env-file/load.ts";
import { modelVariables } from "../env-file/variables.ts";
import { modelOptions, taskOptions } from "../evals/options.ts";
import type { TaskOptions } from "../evals/tasks.ts";
import { runOrWatch } from "../watch.ts";

/** Each target is labelled with a letter. */
const MAX_TARGETS = 26;

const TASK_OPTIONS = [...modelOptions(), ...taskOptions()];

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
      async (readTargets, watched) => {
        const { runWithReports } = await import("../reports.ts");
        const flags = { ...options, env, ...watched };
        return runWithReports("compare", flags, readTargets, (targets) =>
          runCompare({ ...flags, ...targets }),
        );
      },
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

/** Prints the comparison, and returns its report. */
async function runCompare(options: CompareOptions): Promise<Report> {
  const { reportOf } = await import("@larkspur/compare/reports/report");
  const { describeComparison } = await import("@larkspur/compare/reports/text");
  const { letterOf } = await import("@larkspur/evals/score");
  const { jsonLine } = await import("@larkspur/host/json-lines");

  const { scores, ...comparison } = await resultOf(options);
  options.stopSignal?.throwIfAborted();
  if (options.json) {
    const tasks = scores && Object.fromEntries(scores.map((score, i) => [letterOf(i), score]));
    process.stdout.write(jsonLine({ ...comparison, tasks }));
  } else {
    const sections = [
      (options.servers.length === 2 || comparison.problems.length > 0) &&
        describeComparison(comparison, options),
      scores && (await import("@larkspur/evals/text")).describeScores(scores, options),
    ];
    process.stdout.write(`${sections.filter(Boolean).join("\n\n")}\n`);
  }
  const section = scores && (await import("@larkspur/evals/report")).taskSection(scores);
  return reportOf(comparison, options.failOn ?? "any", section);
}

async function resultOf(options: CompareOptions): Promise<Result> {
  const { tasks, env, ignore, firstCall, calls, thread } = options;
  const listsOnly = firstCall && (calls ?? thread) === undefined;
  const { compareServers } = await import("@larkspur/compare");
  const { inFolder } = await import("@larkspur/evals/data");
  const { planOf } = await import("../calls/plan.ts");
  // Only tasks need LangGraph.
  const measure =
    tasks === undefined
      ? undefined
      : await (await import("../evals/tasks.ts")).planTasks(tasks, options);
  const comparison = await compareServers({
    ...(await planOf(options)),
    servers: options.servers.slice(0, 2),
    // With `--first-call`, not even a bundled server's example calls are sent.
    ...(listsOnly && { siblings: undefined }),
    isolate: measure && !listsOnly ? (entry, folder) => inFolder(entry, folder, env) : undefined,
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
