// The tools that a connection offers, once its variant files, filters and lock have been applied.
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { propertiesOf } from "@larkspur/platform/json-schema";
import { diffChars } from "diff";
import type { AppliedVariant, Changes, Rewording, ServerEntry } from "../entry.ts";
import type { Tool } from "../lists.ts";
import { type Filtered, filterTools, isFilteredOut } from "../lock/filter.ts";
import type { Redact } from "../secrets.ts";
import { applyVariant, ownValue } from "./variant.ts";

/** A file for another server would have a misfit on each line, and each costs a search. */
const MAX_MISFITS = 10;

export interface Offer extends Filtered {
  /** The tools under their new names, with those that are withheld and without those that are hidden. */
  listed: Tool[];
  /** With a variant file, the server's own name for each tool that is listed. */
  ownNames?: Map<string, string>;
  /** With a variant file, what the server would offer without any. */
  unvaried?: Offer;
  /** Each place in a variant file that does not fit the server. */
  misfits: string[];
}

export function offerOf(listed: Tool[], entry: ServerEntry, redact: Redact): Offer {
  const { variant } = entry;
  if (!variant) return { ...filterTools(listed, entry, redact), listed, misfits: [] };

  const base = offerOf(listed, variant.base, redact);
  const changes = variant.tools;
  // If two tools would have one name, the one that the file gives it to keeps it.
  const isChanged = ({ name }: Tool): number => Number(nameIn(changes, name) !== name);
  const sources = new Map<string, string>();
  for (const { name } of base.listed.toSorted((a, b) => isChanged(a) - isChanged(b))) {
    const shown = nameIn(changes, name);
    if (shown !== undefined) sources.set(shown, name);
  }
  const kept = new Set(sources.values());
  const varied = applyVariant(
    base.listed.filter(({ name }) => kept.has(name)),
    changes,
  );

  const { tools, withheld, warnings } = filterTools(varied, entry, redact);
  const ownNames = new Map<string, string>();
  for (const [shown, name] of sources) {
    ownNames.set(shown, base.ownNames?.get(name) ?? name);
    const reason = base.withheld.get(name);
    if (reason) withheld.set(shown, reason);
  }
  return {
    listed: varied,
    tools: tools.filter(({ name }) => !withheld.has(name)),
    withheld,
    warnings: [...base.warnings, ...warnings],
    ownNames,
    unvaried: base.unvaried ?? base,
    misfits: [...base.misfits, ...misfitsOf(variant, base.listed).take(MAX_MISFITS)],
  };
}

/** What an entry's variant files call one of the server's tools. It is nothing if they hide it. */
export function shownName(name: string, { variant }: ServerEntry): string | undefined {
  if (!variant) return name;
  const inBase = shownName(name, variant.base);
  return inBase === undefined ? undefined : nameIn(variant.tools, inBase);
}

/** Whether a config's filter leaves a tool out: the entry's own, or that of a variant file's target. */
export function isExcluded(shown: string, entry: ServerEntry): boolean {
  const { variant } = entry;
  if (isFilteredOut(shown, entry)) return true;
  if (!variant) return false;
  const renamed = Object.keys(variant.tools).find((name) => nameIn(variant.tools, name) === shown);
  return isExcluded(renamed ?? shown, variant.base);
}

/** The name that a variant gives a tool, or nothing if it hides the tool. */
function nameIn(changes: Changes, name: string): string | undefined {
  const change = ownValue(changes, name);
  return change === false ? undefined : (change?.name ?? name);
}

function* misfitsOf({ tools: changes, places }: AppliedVariant, tools: Tool[]): Generator<string> {
  const at = (names: string[]): string => places[JSON.stringify(names)] ?? "";
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const sharing = Map.groupBy(byName.keys(), (name) => nameIn(changes, name));

  function* inArguments(names: string[], change: Rewording, schema: JsonObject): Generator<string> {
    if (isObject(schema.items)) return yield* inArguments(names, change, schema.items);
    const properties = propertiesOf(schema);
    for (const [name, inner] of Object.entries(change.arguments ?? {})) {
      const [path, property] = [[...names, name], ownValue(properties, name)];
      if (property) yield* inArguments(path, inner, isObject(property) ? property : {});
      else
        yield `${at(path)}: ${names.join(".")} has no argument "${name}". ${nearest(name, Object.keys(properties))}`;
    }
  }

  for (const [name, change] of Object.entries(changes)) {
    const tool = byName.get(name);
    if (!tool)
      yield `${at([name])}: the server has no tool "${name}". ${nearest(name, [...byName.keys()])}`;
    if (!tool || !change) continue;
    const other = change.name && sharing.get(change.name)?.find((each) => each !== name);
    if (other && change.name !== name)
      yield `${at([name])}: ${name} and ${other} would both be named ${change.name}. Rename or hide one.`;
    yield* inArguments([name], change, tool.inputSchema);
  }
}

/** A sentence that gives the name which is fewest edits away. */
function nearest(wrong: string, names: string[]): string {
  const start = (name: string): string => name.slice(0, 64).toLowerCase();
  const edits = (name: string): number =>
    diffChars(start(wrong), start(name))
      .filter(({ added, removed }) => added || removed)
      .reduce((sum, { count }) => sum + count, 0);
  const [best] = names
    .map((name) => ({ name, edits: edits(name) }))
    .sort((a, b) => a.edits - b.edits);
  return best ? `The nearest is "${best.name}".` : "It has none that a variant can change.";
}
