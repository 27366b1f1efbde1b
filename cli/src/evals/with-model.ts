// What every command that measures with a model needs: the model, a journal and the progress.
import { notifyOnStderr } from "@larkspur/client/terminal/display";
import type { FixtureOptions } from "@larkspur/evals/fixture";
import { Journal } from "@larkspur/evals/journal";
import type { OpenModel } from "@larkspur/evals/model";
import { describeModel } from "@larkspur/evals/text";
import { type ConnectFlags, connectionOptions } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { closing, IN_TERMINAL, interrupted } from "../caller.ts";
import { type ModelOptions, openModel } from "../open-model.ts";

const HOSTED_CONCURRENCY = 4;

export interface EvalOptions extends ConnectFlags, ModelOptions {
  servers: ServerEntry[];
  /** The tasks file. */
  tasks?: string;
  concurrency?: number;
  fresh?: boolean;
  firstCall?: boolean;
}

/** How a command's servers are started. */
export function fixtureOptions(options: EvalOptions): FixtureOptions {
  const { env, servers, firstCall } = options;
  const connecting = connectionOptions(servers, options);
  return { ...connecting, ...IN_TERMINAL, env, firstCall, signal: interrupted };
}

/** Opens the model and does some work with it. The journal is kept only if the work does not finish. */
export async function withModel<Result>(
  command: string,
  options: EvalOptions,
  work: (model: OpenModel, shared: { journal: Journal; concurrency: number }) => Promise<Result>,
): Promise<Result> {
  const model = await openModel(options);
  notifyOnStderr("info", describeModel({ model: model.label, standIn: model.standIn }));
  const targets = options.servers.map(({ name, transport }) => [name, transport]);
  // Each tasks file has a journal of its own, or a quick run that finished would delete a long one's.
  const tasks = options.tasks && [userPath(options.tasks), options.firstCall];
  const about = [command, model.label, options.contextTokens, targets, tasks];
  // A script gives its replies in order, so it could not go on from the middle.
  const journal = model.standIn ? new Journal() : Journal.of(about, options.env, options);
  const concurrency = model.chat.isConcurrent ? (options.concurrency ?? HOSTED_CONCURRENCY) : 1;

  const working = closing(model.close, () => work(model, { journal, concurrency }));
  try {
    for await (const event of model.user.until(working)) await model.follow(event, true);
  } catch (error) {
    if (error instanceof Error && !(error instanceof UsageError) && journal.hasResults)
      error.message += " The same command goes on from here.";
    throw error;
  }
  journal.remove();
  return working;
}
