import type { Siblings } from "@larkspur/compare";
import { layersOf, type ServerEntry, SNAPSHOT } from "@larkspur/host/entry";
import { examplesOf, isBundled } from "./bundled.ts";

/**
 * If the targets are all variants of one bundled server, its example calls and the variants' names.
 * A target with options never counts, since it may point at the user's own files. A variant file
 * counts as its target does.
 */
export function siblingsOf(targets: string[], servers: ServerEntry[]): Siblings | undefined {
  const layers = targets.map((_, index) => (servers[index] ? layersOf(servers[index]) : []));
  if (layers.flat().some(({ configFile }) => configFile)) return undefined;
  const parsed = targets
    .map((target, index) => layers[index]?.at(-2)?.variant?.source.target ?? target)
    .filter((target) => !SNAPSHOT.test(target))
    .map((target) => /^([\w-]+)(?::([\w-]+))?$/.exec(target.trim()) ?? []);
  const name = parsed[0]?.[1];
  if (!name || !isBundled(name) || parsed.some(([, other]) => other !== name)) return undefined;
  return { examples: examplesOf(name), variants: parsed.flatMap(([, , variant]) => variant ?? []) };
}
