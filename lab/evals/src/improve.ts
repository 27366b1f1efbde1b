// `eval improve`: rewords the descriptions that failed on half of the tasks, and tests the result
// once on the other half.
import { type ServerCost, serverOffer } from "@larkspur/host/catalog/offer";
import type { ServerEntry } from "@larkspur/host/entry";
import { applyVariant, type Changes, variantEntry } from "@larkspur/host/variant";
import { UsageError } from "@larkspur/platform/errors";
import { count } from "@larkspur/platform/format";
import type { Task } from "./file.ts";
import { offeredTools } from "./fixture.ts";
import { halvesOf } from "./halves.ts";
import { measure, type Settings } from "./measure.ts";
import type { OpenModel } from "./model.ts";
import { type Rewrite, reword } from "./reword.ts";
import type { Score } from "./score.ts";
import { writerOf } from "./writer.ts";

/** With fewer held-out tasks, even a rewrite that won them all could be chance. */
const FEWEST_TO_PROVE = 6;

export interface Improvement {
  /** The server's score on the half that the rewriting saw. */
  tuning: Score;
  rewrites: Rewrite[];
  changes: Changes;
  /** What the definitions add to every request. */
  cost: { before: ServerCost; after: ServerCost };
  /** The scores on the other half. There are none if nothing was reworded. */
  heldOut?: { before: Score; after: Score };
  /** Whether the rewrite did better on that half, by more than chance explains. */
  isBetter: boolean;
}

export async function improve(
  tasks: Task[],
  entry: ServerEntry,
  model: OpenModel,
  given: Omit<Settings, "servers" | "runs" | "firstCall">,
): Promise<Improvement> {
  const settings = { ...given, runs: 1, firstCall: true };
  const { notify } = settings;
  const { tuning: seen, heldOut: unseen } = halvesOf(tasks);
  if (unseen.length === 0)
    throw new UsageError(
      "A rewrite is tested on tasks that it has not seen, so this needs several different ones. `eval draft` writes some.",
    );
  if (unseen.length < FEWEST_TO_PROVE)
    notify(
      "warning",
      `No rewrite can beat chance on ${count(unseen.length, "held-out task")}. Give at least ${2 * FEWEST_TO_PROVE} tasks, and 100 if you can.`,
    );

  notify("info", `Step 1 of 3: trying ${count(seen.length, "task")}, to find what goes wrong.`);
  const [tuning] = (await measure(seen, model, { ...settings, servers: [entry] })) as [Score];

  notify("info", "Step 2 of 3: rewording the descriptions that failed.");
  const tools = await offeredTools(entry, settings);
  const outcomes = tuning.runs.map((run, index) => ({ run, task: seen[index] as Task }));
  const rewrites = await reword(tools, outcomes, writerOf(model, settings), settings.concurrency);
  const changes = changesOf(rewrites);
  const [before, after] = await Promise.all([
    serverOffer({ name: entry.name, tools }).cost(),
    serverOffer({ name: entry.name, tools: applyVariant(tools, changes) }).cost(),
  ]);
  const untested = { tuning, rewrites, changes, cost: { before, after }, isBetter: false };
  if (rewrites.length === 0) return untested;

  notify("info", `Step 3 of 3: testing old and new on the other ${count(unseen.length, "task")}.`);
  const servers = [entry, reworded(entry, changes)];
  const [old, fresh] = (await measure(unseen, model, { ...settings, servers })) as [Score, Score];
  const isBetter = fresh.passed > old.passed && fresh.againstA?.couldBeChance === false;
  return { ...untested, heldOut: { before: old, after: fresh }, isBetter };
}

function changesOf(rewrites: Rewrite[]): Changes {
  return Object.fromEntries(
    [...Map.groupBy(rewrites, ({ tool }) => tool)].map(([tool, own]) => {
      const description = own.find(({ argument }) => argument === undefined)?.after;
      const args = own.flatMap(({ argument, after }) =>
        argument === undefined ? [] : [[argument, { description: after }]],
      );
      return [
        tool,
        { description, ...(args.length > 0 && { arguments: Object.fromEntries(args) }) },
      ];
    }),
  );
}

/** The entry that a variant file with these changes would give. */
function reworded(base: ServerEntry, tools: Changes): ServerEntry {
  const variant = { file: "the rewrite", source: { target: base.name }, tools, places: {}, base };
  return variantEntry(variant, { name: `${base.name}, reworded` });
}
