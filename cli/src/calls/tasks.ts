// `compare --tasks` in a terminal: it opens the model, and prints the progress of the measurement.
import type { ApprovalPolicy, GraphOptions } from "@larkspur/client/graph/context";
import { notifyOnStderr } from "@larkspur/client/terminal/display";
import { paragraph } from "@larkspur/compare/layout";
import { readTasks } from "@larkspur/evals/file";
import type { Limits } from "@larkspur/evals/limits";
import { checkTasks, measure } from "@larkspur/evals/measure";
import { letterOf, type Run, type Score } from "@larkspur/evals/score";
import { describeModel, describeScores, duration, titleOf } from "@larkspur/evals/text";
import { openTranscripts } from "@larkspur/evals/transcripts";
import { type ConnectFlags, connectionOptions } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import { UsageError } from "@larkspur/platform/errors";
import { count } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { closing, IN_TERMINAL, interrupted } from "../caller.ts";
import { type ModelOptions, openModel } from "../open-model.ts";

export interface TaskOptions extends ConnectFlags, ModelOptions, Limits {
  servers: ServerEntry[];
  runs: number;
  approve?: ApprovalPolicy;
  tools?: GraphOptions["tools"];
  /** The folder to write transcripts in. */
  transcripts?: string;
}

/** Checks the file and the options before any server starts, and returns the function that measures. */
export async function planTasks(
  file: string,
  options: TaskOptions,
): Promise<() => Promise<Score[]>> {
  const tasks = await readTasks(file);
  const others = options.servers.filter(({ bundled }) => !bundled).map(({ name }) => name);
  const risk = `The model would call the tools of ${others.join(" and ")} unasked, on whatever data they really use`;
  if (others.length > 0 && options.approve !== "all")
    throw new UsageError(`${risk}. Add --approve all to allow that.`);
  const transcripts =
    options.transcripts === undefined ? undefined : openTranscripts(options.transcripts);

  return async () => {
    const { redact, trace } = connectionOptions(options.servers, options);
    const settings = { ...options, ...IN_TERMINAL, redact, trace, signal: interrupted };
    await checkTasks(tasks, settings);

    const model = await openModel(options);
    const about = { model: model.label, standIn: model.standIn };
    notifyOnStderr("info", describeModel(about));
    const scores = await closing(model.close, () =>
      measure(tasks, model, settings, {
        onStart({ number, total, server, task }) {
          const heading = `[${number}/${total}] ${server}, task ${task.number}`;
          console.error(printable(redact(`${heading}: ${titleOf(task)}`)));
        },
        onEnd({ server, serverIndex }, run) {
          console.error(paragraph(describeRun(run), "  ", 3).join("\n"));
          transcripts?.add(letterOf(serverIndex), { ...about, server }, run);
        },
      }),
    );
    transcripts?.summarize(describeScores(scores, { full: true }));
    return scores;
  };
}

function describeRun({ passed, toolCalls, seconds, reason }: Run): string {
  const cost = `${count(toolCalls, "call")}, ${duration(seconds)}`;
  return passed ? `passed (${cost})` : `failed (${cost}). ${reason}`;
}
