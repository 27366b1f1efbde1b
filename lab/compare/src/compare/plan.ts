// Starts the sides of a comparison, each on the right data, and chooses the calls to make.
import type { ConnectFlags } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import type { Redact } from "@larkspur/host/secrets";
import type { JsonObject } from "@larkspur/platform/json";
import { parseRequests, readRequests } from "../calls/file.ts";
import type { Request, WrittenRequest } from "../calls/requests.ts";
import { type Caller, withConnections } from "../connect.ts";
import { onScratchData, Scratch } from "../scratch.ts";
import type { Gate } from "./comparison.ts";
import { asInExamples, readExamples } from "./examples.ts";
import { Side } from "./side.ts";

/**
 * Given when the sides are variants of one bundled server with no options, or snapshots: that
 * server's `examples.json`, and the variants' names.
 */
export interface Siblings {
  examples: URL;
  variants: string[];
}

export interface Plan extends ConnectFlags, Caller {
  servers: ServerEntry[];
  siblings?: Siblings;
  /** The requests to make on each side, a file of them, or the way to choose them. */
  calls?: string | readonly WrittenRequest[] | ((sides: Side[]) => Request[]);
  answers?: JsonObject;
  gate?: Gate;
  /** Points a side at a scratch folder for its data. Siblings get one even without this. */
  isolate?: (entry: ServerEntry, folder: string) => ServerEntry;
}

export async function withSides<Result>(
  plan: Plan,
  use: (sides: Side[], requests: Request[], redact: Redact) => Promise<Result>,
): Promise<Result> {
  const { entries, choose } = await requestsOf(plan);
  if (plan.siblings && plan.calls)
    plan.notify(
      "info",
      `${entries.length > 1 ? "Each side" : "It"} starts from its own scratch copy of the sample data.`,
    );

  const scratch = new Scratch();
  try {
    const placed = entries.map((entry) => place(withOwnLock(entry), scratch, plan));
    return await withConnections(
      placed.map(({ entry }) => entry),
      plan,
      async (servers, redact) => {
        const sides = await Promise.all(
          servers.map((server, index) =>
            Side.open(server, { redact, folder: placed[index]?.folder }),
          ),
        );
        return use(sides, choose(sides), redact);
      },
    );
  } finally {
    scratch.remove();
  }
}

/**
 * Drops a lock that was made for other servers. A lock protects a model, and no model reads these
 * tools.
 */
function withOwnLock(entry: ServerEntry): ServerEntry {
  const variant = entry.variant && { ...entry.variant, base: withOwnLock(entry.variant.base) };
  return {
    ...entry,
    variant,
    ...(entry.isUnlocked && { pins: undefined, pinnedPrompts: undefined }),
  };
}

function place(
  entry: ServerEntry,
  scratch: Scratch,
  { siblings, isolate }: Plan,
): { entry: ServerEntry; folder?: string } {
  if (entry.snapshot) return { entry };
  if (siblings) return onScratchData(entry, scratch);
  if (!isolate) return { entry };
  const folder = scratch.newFolder();
  return { entry: isolate(entry, folder), folder };
}

/**
 * Chooses the requests. A calls file is read before any server starts, so that a mistake in it is
 * reported at once.
 */
async function requestsOf({
  servers,
  siblings,
  calls,
}: Plan): Promise<{ entries: ServerEntry[]; choose: (sides: Side[]) => Request[] }> {
  if (typeof calls === "function") return { entries: servers, choose: calls };
  if (calls !== undefined) {
    const requests =
      typeof calls === "string"
        ? await readRequests(calls)
        : parseRequests(calls, 'The option "calls"');
    return { entries: servers, choose: () => requests };
  }
  if (!siblings || servers.length < 2 || servers.some(({ snapshot }) => snapshot))
    return {
      entries: servers,
      choose: ([a]) => a?.snapshot?.calls.map(({ request }) => request) ?? [],
    };

  const examples = readExamples(siblings.examples, siblings.variants);
  return {
    entries: servers.map((entry) => asInExamples(entry, examples)),
    choose: () => examples.requests,
  };
}
