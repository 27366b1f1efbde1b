import type { ServerEntry } from "../entry.ts";
import { type Prompt, repeatsIn, type Tool } from "../lists.ts";
import type { Redact } from "../secrets.ts";
import {
  describeDifference,
  describeInstructions,
  differences,
  explainNewTools,
  pinsOf,
} from "./pins.ts";

const UNTIL = 'withheld until you accept that with "larkspur lock --config FILE"';

export interface Filtered {
  tools: Tool[];
  /** The name of each tool that is withheld, with the reason. */
  withheld: Map<string, string>;
  warnings: string[];
}

/** Applies an entry's tool filters, and then its lock. */
export function filterTools(listed: Tool[], entry: ServerEntry, redact: Redact): Filtered {
  const { name: server, includeTools, excludeTools = [], pins } = entry;
  const withheld = new Map<string, string>();
  const allowed = (): Tool[] => listed.filter(({ name }) => !withheld.has(name));

  for (const { name } of listed) {
    if (isFilteredOut(name, entry))
      withheld.set(name, `${name} is filtered out by the config entry of ${server}.`);
  }
  // Without a warning, a misspelt exclusion would silently leave the tool on offer.
  const warnings = [...(includeTools ?? []), ...excludeTools]
    .filter((name) => !listed.some((tool) => tool.name === name))
    .map((name) => `The config filters a tool named ${name}, but ${server} has none.`);
  for (const name of repeatsIn(listed))
    warnings.push(`${server} lists more than one tool named ${name}. Only the first is used.`);

  const unpinned = pins
    ? differences(pins, pinsOf(allowed(), redact)).filter(({ kind }) => kind !== "gone")
    : [];
  for (const { name, kind } of unpinned)
    withheld.set(name, `${name} is ${kind} since the lock, and is ${UNTIL}.`);
  if (unpinned.length > 0) {
    // For a server that was never locked, only the names are shown. Its whole definitions would
    // bury the advice.
    const changes = pins?.size
      ? unpinned.map((difference) => describeDifference(server, difference))
      : [`${server}: all are new (${unpinned.map(({ name }) => name).join(", ")})`];
    const why = explainNewTools(server, unpinned, entry.pinnedCapabilities);
    warnings.push(
      [`These tools differ from the lock, and are ${UNTIL}:`, ...changes, ...why].join("\n"),
    );
  }
  return { tools: allowed(), withheld, warnings };
}

export function isFilteredOut(tool: string, { includeTools, excludeTools }: ServerEntry): boolean {
  return excludeTools?.includes(tool) || includeTools?.includes(tool) === false;
}

/** Why a prompt may not be used, if the lock pins prompts and this one is not as it was. */
export function promptRefusal(
  name: string,
  listed: Prompt[],
  { pinnedPrompts }: ServerEntry,
  redact: Redact,
): string | undefined {
  const change =
    pinnedPrompts &&
    differences(pinnedPrompts, pinsOf(listed, redact)).find((each) => each.name === name);
  if (!change || change.kind === "gone") return undefined;
  return `The prompt ${name} is ${change.kind} since the lock, and is ${UNTIL}.`;
}

/**
 * A model obeys a server's instructions as it does a tool's description, so changed instructions
 * are withheld too.
 */
export function filterInstructions(
  given: string | undefined,
  { name, pins, pinnedInstructions = "" }: ServerEntry,
  redact: Redact,
): { instructions: string; warning?: string } {
  // `trim` would also take a run of U+FEFF off either end, where `inspect` has to find it.
  const trimmed = given?.replace(/^\ufeff/, "").match(/\P{White_Space}(.*\P{White_Space})?/su);
  const instructions = redact(trimmed?.[0] ?? "");
  const change =
    pins && instructions && describeInstructions(name, pinnedInstructions, instructions);
  if (!change) return { instructions };
  return { instructions: "", warning: `These differ from the lock, and are ${UNTIL}:\n${change}` };
}
