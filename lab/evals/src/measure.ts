// Has a model do each task on each server, and scores the runs.

import type { GraphOptions } from "@larkspur/client/graph/context";
import type { ServerEntry } from "@larkspur/host/entry";
import { redacted } from "@larkspur/host/secrets";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { attempt } from "./attempt.ts";
import { datedCopy } from "./dates.ts";
import type { Task } from "./file.ts";
import { type Fixture, type FixtureOptions, withFixture } from "./fixture.ts";
import { faultsOf, setUp } from "./judge.ts";
import type { Limits } from "./limits.ts";
import type { OpenModel } from "./model.ts";
import { type Run, runOf, type Score, scoresOf } from "./score.ts";

interface Settings extends FixtureOptions, Limits {
  servers: ServerEntry[];
  /** How often each task is done on each server. */
  runs: number;
  tools?: GraphOptions["tools"];
  signal: AbortSignal;
}

/** A run's place in the whole measurement. `number` counts from 1 to `total`. */
interface Position {
  number: number;
  total: number;
  server: string;
  serverIndex: number;
  task: Task;
}

interface Progress {
  onStart(position: Position): void;
  onEnd(position: Position, run: Run): void;
}

/** Starts each server once, to find tasks that name a missing tool before any model is loaded. */
export async function checkTasks(tasks: Task[], settings: Settings): Promise<void> {
  for (const entry of settings.servers)
    await withFixture(entry, settings, async (fixture) => checkTools(tasks, fixture, settings));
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

/** Finishes one server before the next, so that the model's prompt cache keeps that server's tools. */
export async function measure(
  tasks: Task[],
  model: OpenModel,
  settings: Settings,
  progress: Progress,
): Promise<Score[]> {
  const sides: { server: string; runs: Run[] }[] = [];
  const total = settings.servers.length * settings.runs * tasks.length;

  let begun = 0;
  for (const [serverIndex, entry] of settings.servers.entries()) {
    const runs: Run[] = [];
    for (let repeat = 1; repeat <= settings.runs; repeat++) {
      for (const task of tasks) {
        const position = { number: ++begun, total, server: entry.name, serverIndex, task };
        progress.onStart(position);
        const run = await runTask(task, repeat, entry, model, settings).catch((error) => {
          settings.signal.throwIfAborted();
          if (error instanceof Error)
            error.message = `${settings.redact(messageOf(error))}\nNothing is reported, since that is no verdict on task ${task.number}.`;
          throw error;
        });
        progress.onEnd(position, run);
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
  settings.signal.throwIfAborted();

  // A run that fails across midnight is repeated, since the model's "tomorrow" was not the task's.
  const crossedMidnight = !run.passed && !model.standIn && new Date().getDate() !== now.getDate();
  if (crossedMidnight) return runTask(written, repeat, entry, model, settings);
  return redacted(run, settings.redact);
}
