// `compare --tasks`: a model does each task on each server.

import type { ApprovalPolicy, GraphOptions } from "@larkspur/client/graph/context";
import { notifyOnStderr } from "@larkspur/client/terminal/display";
import { paragraph } from "@larkspur/compare/layout";
import { attempt } from "@larkspur/evals/attempt";
import { datedCopy } from "@larkspur/evals/dates";
import { readTasks, type Task } from "@larkspur/evals/file";
import { type Fixture, type FixtureOptions, withFixture } from "@larkspur/evals/fixture";
import { faultsOf, setUp } from "@larkspur/evals/judge";
import type { Limits } from "@larkspur/evals/limits";
import type { OpenModel } from "@larkspur/evals/model";
import { letterOf, type Run, runOf, type Score, scoresOf } from "@larkspur/evals/score";
import { describeModel, describeScores, duration, titleOf } from "@larkspur/evals/text";
import { openTranscripts, type Transcripts } from "@larkspur/evals/transcripts";
import { type ConnectFlags, connectionOptions } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import { redacted } from "@larkspur/host/secrets";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { count } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { closing, IN_TERMINAL, interrupted } from "../caller.ts";
import { type ModelOptions, openModel } from "../open-model.ts";

export interface TaskOptions extends ConnectFlags, ModelOptions, Limits {
  servers: ServerEntry[];
  runs: number;
  approve?: ApprovalPolicy;
  tools?: GraphOptions["tools"];
  /** A folder for them. */
  transcripts?: string;
}

type Settings = Omit<TaskOptions, keyof FixtureOptions> & FixtureOptions;

/** Finds what would spoil a measurement before any server starts, and returns the way to make it. */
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
    for (const entry of options.servers)
      await withFixture(entry, settings, async (fixture) => checkTools(tasks, fixture, settings));

    const model = await openModel(options);
    const scores = await closing(model.close, () => measure(tasks, model, settings, transcripts));
    transcripts?.summarize(describeScores(scores, { full: true }));
    return scores;
  };
}

function checkTools(tasks: Task[], { server, harness }: Fixture, { notify }: Settings): void {
  const [offered, kept] = [server, harness].map(({ tools }) => tools.map(({ name }) => name));
  for (const { where, setup, expect } of tasks) {
    const unknown = [...setup, expect.stored].find((call) => call && !kept?.includes(call.tool));
    if (unknown) {
      throw new UsageError(
        `${where}: ${harness.name} has no tool ${unknown.tool}. It has ${kept?.join(", ") || "none"}.`,
      );
    }
    if (expect.tool && !expect.tool.some((name) => offered?.includes(name))) {
      const names = expect.tool.join(" or ");
      notify("warning", `${server.name} has no ${names}, so a task that expects it will fail.`);
    }
    if (Object.keys(expect).length === 0)
      notify("warning", `${where} expects nothing, so any answer will pass.`);
  }
}

/** One server after another, so that a model can reuse its reading of the same tools. */
async function measure(
  tasks: Task[],
  model: OpenModel,
  settings: Settings,
  transcripts?: Transcripts,
): Promise<Score[]> {
  const about = { model: model.label, standIn: model.standIn };
  const sides: { server: string; runs: Run[] }[] = [];
  const total = settings.servers.length * settings.runs * tasks.length;
  notifyOnStderr("info", describeModel(about));

  let begun = 0;
  for (const [index, entry] of settings.servers.entries()) {
    const runs: Run[] = [];
    for (let repeat = 1; repeat <= settings.runs; repeat++) {
      for (const task of tasks) {
        const heading = `[${++begun}/${total}] ${entry.name}, task ${task.number}`;
        console.error(printable(settings.redact(`${heading}: ${titleOf(task)}`)));
        const run = await runTask(task, repeat, entry, model, settings).catch((error) => {
          interrupted.throwIfAborted();
          if (error instanceof Error)
            error.message = `${settings.redact(messageOf(error))}\nNothing is reported, since that is no verdict on task ${task.number}.`;
          throw error;
        });
        console.error(paragraph(describeRun(run), "  ", 3).join("\n"));
        transcripts?.add(letterOf(index), { ...about, server: entry.name }, run);
        runs.push(run);
      }
    }
    sides.push({ server: entry.name, runs });
  }
  return scoresOf(sides, model);
}

async function runTask(
  written: Task,
  repeat: number,
  entry: ServerEntry,
  model: OpenModel,
  settings: Settings,
): Promise<Run> {
  const now = new Date();
  const task = datedCopy(written, now);
  const run = await withFixture(entry, settings, async (fixture) => {
    await setUp(task, fixture);
    const tried = await attempt(task.ask, fixture, model, settings);
    return runOf(task, repeat, tried, await faultsOf(task, tried, fixture));
  });
  interrupted.throwIfAborted();

  // Past midnight, the model's "tomorrow" is no longer the one that was expected.
  const isSpoilt = !run.passed && !model.standIn && new Date().getDate() !== now.getDate();
  if (isSpoilt) return runTask(written, repeat, entry, model, settings);
  return redacted(run, settings.redact);
}

function describeRun({ passed, toolCalls, seconds, reason }: Run): string {
  const cost = `${count(toolCalls, "call")}, ${duration(seconds)}`;
  return passed ? `passed (${cost})` : `failed (${cost}). ${reason}`;
}
