import type { Siblings } from "@larkspur/compare";
import { SNAPSHOT } from "@larkspur/host/entry";
import { examplesOf, isBundled } from "./bundled.ts";

/**
 * If the targets are all variants of one bundled server, its example calls and the variants' names.
 * A target with options never counts, since it may point at the user's own files.
 */
export function siblingsOf(...targets: string[]): Siblings | undefined {
  const parsed = targets
    .filter((target) => !SNAPSHOT.test(target))
    .map((target) => /^([\w-]+)(?::([\w-]+))?$/.exec(target.trim()) ?? []);
  const name = parsed[0]?.[1];
  if (!name || !isBundled(name) || parsed.some(([, other]) => other !== name)) return undefined;
  return { examples: examplesOf(name), variants: parsed.flatMap(([, , variant]) => variant ?? []) };
}
