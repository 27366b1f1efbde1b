// Has a model do a file's tasks on some servers, for `eval run` and `compare --tasks`.
import type { ApprovalPolicy, GraphOptions } from "@larkspur/client/graph/context";
import { checkFirstCall, checkTools } from "@larkspur/evals/check";
import { readTasks } from "@larkspur/evals/file";
import type { Limits } from "@larkspur/evals/limits";
import { measure, type Progress } from "@larkspur/evals/measure";
import { letterOf, type Score } from "@larkspur/evals/score";
import { describeScores } from "@larkspur/evals/text";
import { openTranscripts } from "@larkspur/evals/transcripts";
import { UsageError } from "@larkspur/platform/errors";
import { printedProgress } from "./progress.ts";
import { type EvalOptions, fixtureOptions, withModel } from "./with-model.ts";

export interface TaskOptions extends EvalOptions, Limits {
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
  const { servers, firstCall, approve, runs, tools, maxSteps, maxOutput } = options;
  const tasks = await readTasks(file);
  if (firstCall) checkFirstCall(tasks);
  const others = servers.filter(({ bundled }) => !bundled).map(({ name }) => name);
  if (others.length > 0 && !firstCall && approve !== "all")
    throw new UsageError(
      `The model would call the tools of ${others.join(" and ")} unasked, on whatever data they really use. Add --approve all to allow that, or --first-call to send no call.`,
    );
  const transcripts =
    options.transcripts === undefined ? undefined : openTranscripts(options.transcripts);

  return async () => {
    const settings = { ...fixtureOptions(options), servers, runs, tools, maxSteps, maxOutput };
    await checkTools(tasks, settings);
    return withModel("run", options, async (model, shared) => {
      transcripts?.begin(shared.journal.hasResults);
      const { onStart, onEnd } = printedProgress(settings.redact);
      const about = { model: model.label, standIn: model.standIn };
      const progress: Progress = {
        onStart,
        onEnd(position, run) {
          onEnd(position, run);
          const { server, serverIndex } = position;
          transcripts?.add(letterOf(serverIndex), { ...about, server }, run);
        },
      };
      const scores = await measure(tasks, model, { ...settings, ...shared, progress });
      transcripts?.summarize(describeScores(scores, { full: true }));
      return scores;
    });
  };
}
