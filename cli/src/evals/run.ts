// `larkspur eval run`.
import { scoreReport } from "@larkspur/evals/report";
import type { Score } from "@larkspur/evals/score";
import { describeScore } from "@larkspur/evals/text";
import type { ServerEntry } from "@larkspur/host/entry";
import { jsonLine } from "@larkspur/host/json-lines";
import { runWithReports } from "../reports.ts";
import { planTasks, type TaskOptions } from "./tasks.ts";

interface Options extends Omit<TaskOptions, "servers"> {
  tasks: string;
  /** The percentage of runs that must pass. */
  minPass: number;
  report?: string[];
  json?: boolean;
  full?: boolean;
}

/** Prints the score, and returns the exit status. */
export function runEval(readTarget: () => Promise<ServerEntry>, options: Options): Promise<number> {
  const readTargets = async (): Promise<{ servers: ServerEntry[] }> => ({
    servers: [await readTarget()],
  });
  return runWithReports("eval", options, readTargets, async ({ servers }) => {
    const measure = await planTasks(options.tasks, { ...options, servers });
    const [score] = (await measure()) as [Score];
    process.stdout.write(options.json ? jsonLine(score) : `${describeScore(score, options)}\n`);
    return scoreReport(score, options.minPass);
  });
}
