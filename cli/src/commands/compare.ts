// `larkspur compare`.

import { type Comparison, compareServers } from "@larkspur/compare";
import { type FailOn, failureReport, reportOf } from "@larkspur/compare/reports/report";
import { describeComparison } from "@larkspur/compare/reports/text";
import { reportWriter } from "@larkspur/compare/reports/write";
import { inFolder } from "@larkspur/evals/data";
import { taskSection } from "@larkspur/evals/report";
import { letterOf, type Score } from "@larkspur/evals/score";
import { describeScores } from "@larkspur/evals/text";
import { jsonLine } from "@larkspur/host/json-lines";
import { redactor } from "@larkspur/host/secrets";
import { messageOf } from "@larkspur/platform/errors";
import { type CallOptions, planOf } from "../calls/source.ts";
import type { TaskOptions } from "../calls/tasks.ts";

type Result = Comparison & { scores?: Score[] };

/** Any servers after the first two only do the tasks. */
export interface CompareOptions extends TaskOptions, CallOptions {
  /** A file of tasks for a model. */
  tasks?: string;
  /** Paths within a result. */
  ignore?: string[];
  failOn?: FailOn;
  /** The files to write. */
  report?: string[];
  json?: boolean;
  /** Cuts nothing short. */
  full?: boolean;
}

/**
 * Prints the comparison, and returns the exit status. The targets are read in here, so that whatever
 * goes wrong, no report of an earlier run is left to say that all is well.
 */
export async function runCompare(
  flags: Omit<CompareOptions, "servers" | "siblings">,
  targets: () => Promise<Pick<CompareOptions, "servers" | "siblings">>,
): Promise<number> {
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
