// Has a model do each task on each server, and scores the runs.

import type { GraphOptions } from "@larkspur/client/graph/context";
import { hashOf } from "@larkspur/host/catalog/catalog";
import type { ServerEntry } from "@larkspur/host/entry";
import { redacted } from "@larkspur/host/secrets";
import { sourceStamps } from "@larkspur/host/sources";
import { messageOf } from "@larkspur/platform/errors";
import { count } from "@larkspur/platform/format";
import { attempt } from "./attempt.ts";
import { datedCopy } from "./dates.ts";
import type { Task } from "./file.ts";
import { type Fixture, type FixtureOptions, withFixture } from "./fixture.ts";
import type { Journal } from "./journal.ts";
import { judge, setUp } from "./judge.ts";
import type { Limits } from "./limits.ts";
import type { OpenModel } from "./model.ts";
import { inPool } from "./pool.ts";
import { type Run, runOf, type Score, scoresOf } from "./score.ts";

export interface Settings extends FixtureOptions, Limits {
  servers: ServerEntry[];
  /** How often each task is done on each server. */
  runs: number;
  tools?: GraphOptions["tools"];
  /** How many requests the model may have under way. */
  concurrency: number;
  journal: Journal;
  progress: Progress;
}

/** A run's place in the whole measurement. `number` counts from 1 to `total`. */
export interface Position {
  number: number;
  total: number;
  server: string;
  serverIndex: number;
  task: Task;
  /** Whether the run is from the journal, and is not done again. */
  isKept: boolean;
}

export interface Progress {
  onStart(position: Position): void;
  onEnd(position: Position, run: Run): void;
}

/** Finishes one server before the next, so that the model's prompt cache keeps that server's tools. */
export async function measure(
  tasks: Task[],
  model: OpenModel,
  settings: Settings,
): Promise<Score[]> {
  const sides: { server: string; runs: Run[] }[] = [];
  for (const [index, entry] of settings.servers.entries())
    sides.push({ server: entry.name, runs: await runAll(tasks, entry, index, model, settings) });
  return scoresOf(sides, model, settings.firstCall === true);
}

async function runAll(
  tasks: Task[],
  entry: ServerEntry,
  serverIndex: number,
  model: OpenModel,
  settings: Settings,
): Promise<Run[]> {
  const { journal, progress, firstCall } = settings;
  const planned = Array.from({ length: settings.runs }, (_, index) =>
    tasks.map((task) => ({ task, repeat: index + 1 })),
  ).flat();
  const total = settings.servers.length * planned.length;

  const runOn = async (conditions: string, shared?: Fixture): Promise<Run[]> => {
    const jobs = planned.map(({ task, repeat }, index) => {
      const inputs = [conditions, repeat, { ...task, where: undefined }];
      const number = serverIndex * planned.length + index + 1;
      const place = { number, total, server: entry.name, serverIndex, task };
      return { task, repeat, inputs, position: { ...place, isKept: journal.has(inputs) } };
    });
    const kept = jobs.filter(({ position }) => position.isKept).length;
    if (kept > 0)
      settings.notify(
        "info",
        `${entry.name} goes on after ${count(kept, "result")} of a run that did not finish. To start again, add --fresh.`,
      );

    // Whole tasks run one at a time, since a server's real data may be shared between them.
    return inPool(jobs, shared ? settings.concurrency : 1, async (job) => {
      progress.onStart(job.position);
      const run = await journal.once(job.inputs, () =>
        runTask(job.task, job.repeat, shared ?? entry, model, settings),
      );
      progress.onEnd(job.position, run);
      return run;
    });
  };

  // Judging the first call changes no data, so one start of the server does for all the tasks.
  if (firstCall)
    return withFixture(entry, settings, (shared) => runOn(conditionsOf(shared, settings), shared));
  return runOn(await withFixture(entry, settings, async (each) => conditionsOf(each, settings)));
}

/** A hash of all that a run depends on besides its task and the model. A kept run must match it. */
function conditionsOf({ server }: Fixture, settings: Settings): string {
  const { firstCall = false, maxSteps, maxOutput, tools } = settings;
  const code = firstCall ? [] : sourceStamps(server.entry);
  const limits = [firstCall, maxSteps, maxOutput, tools];
  return hashOf([server.name, server.tools, server.instructions, code, limits]);
}

/** `place` is a server that is running, or one to start afresh for this task. */
async function runTask(
  written: Task,
  repeat: number,
  place: Fixture | ServerEntry,
  model: OpenModel,
  settings: Settings,
): Promise<Run> {
  const now = new Date();
  const task = datedCopy(written, now);
  const runIn = async (fixture: Fixture): Promise<Run> => {
    await setUp(task, fixture);
    const tried = await attempt(task.ask, fixture, model, settings);
    return runOf(task, repeat, tried, await judge(task, tried, fixture, settings));
  };
  const run = await ("host" in place ? runIn(place) : withFixture(place, settings, runIn)).catch(
    (error) => {
      settings.signal.throwIfAborted();
      if (error instanceof Error)
        error.message = `${settings.redact(messageOf(error))}\nNothing is reported, since that is no verdict on task ${task.number}.`;
      throw error;
    },
  );
  settings.signal.throwIfAborted();

  // A run that fails across midnight is repeated, since the model's "tomorrow" was not the task's.
  const crossedMidnight = !run.passed && !model.standIn && new Date().getDate() !== now.getDate();
  if (crossedMidnight) return runTask(written, repeat, place, model, settings);
  return redacted(run, settings.redact);
}
