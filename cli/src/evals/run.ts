// `larkspur eval run`.
import { failureReport } from "@larkspur/compare/reports/report";
import { reportWriter } from "@larkspur/compare/reports/write";
import { scoreReport } from "@larkspur/evals/report";
import type { Score } from "@larkspur/evals/score";
import { describeScore } from "@larkspur/evals/text";
import type { ServerEntry } from "@larkspur/host/entry";
import { jsonLine } from "@larkspur/host/json-lines";
import { redactor } from "@larkspur/host/secrets";
import { messageOf } from "@larkspur/platform/errors";
import { planTasks, type TaskOptions } from "./tasks.ts";

interface Options extends Omit<TaskOptions, "servers"> {
  tasks: string;
  /** The percentage of runs that must pass. */
  minPass: number;
  report?: string[];
  json?: boolean;
  full?: boolean;
}

/**
 * Prints the score, and returns the exit status. The reports are marked as failed before the target
 * is read, so that no error leaves an earlier run's passing report in place.
 */
export async function runEval(
  readTarget: () => Promise<ServerEntry>,
  options: Options,
): Promise<number> {
  const write = reportWriter(options.report ?? []);
  write(failureReport("The measurement did not finish.", "eval"));
  const servers: ServerEntry[] = [];
  let score: Score;
  try {
    servers.push(await readTarget());
    const measure = await planTasks(options.tasks, { ...options, servers });
    [score] = (await measure()) as [Score];
  } catch (error) {
    write(failureReport(redactor(servers, options.env)(messageOf(error)), "eval"));
    throw error;
  }

  process.stdout.write(options.json ? jsonLine(score) : `${describeScore(score, options)}\n`);
  const report = scoreReport(score, options.minPass);
  write(report);
  return report.passed ? 0 : 1;
}
