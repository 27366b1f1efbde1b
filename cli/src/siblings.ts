import type { Siblings } from "@larkspur/compare";
import { SNAPSHOT } from "@larkspur/host/entry";
import { examplesOf, isBundled } from "./bundled.ts";

/** A target with options may point at the user's own files, so the examples are never run on it. */
export function siblingsOf(...targets: string[]): Siblings | undefined {
  const parsed = targets
    .filter((target) => !SNAPSHOT.test(target))
    .map((target) => /^([\w-]+)(?::([\w-]+))?$/.exec(target.trim()) ?? []);
  const name = parsed[0]?.[1];
  if (!name || !isBundled(name) || parsed.some(([, other]) => other !== name)) return undefined;
  return { examples: examplesOf(name), variants: parsed.flatMap(([, , variant]) => variant ?? []) };
}
