// How two servers differ in what they offer, before either is called.
import { compareDefinitions, type Difference } from "@larkspur/compare/definitions";
import type { Survey } from "@larkspur/compare/survey";
import { count } from "@larkspur/platform/format";

export interface Contrast {
  /** A sentence, such as "A has 3 tools against 1 in B." */
  summary: string;
  differences: Difference[];
}

const LISTS = [
  ["tools", "tool"],
  ["prompts", "prompt"],
  ["resources", "resource"],
  ["templates", "resource template"],
] as const;

/** Gives null unless both servers have said what they offer. */
export function contrastOf([a, b]: Survey[]): Contrast | null {
  if (!a || !b || a.error || b.error) return null;
  const differences = compareDefinitions(a, b);
  const counts = LISTS.filter(([list]) => a[list].length !== b[list].length).map(
    ([list, noun]) => `${count(a[list].length, noun)} against ${b[list].length}`,
  );
  const summary =
    counts.length > 0
      ? `A has ${new Intl.ListFormat("en").format(counts)} in B.`
      : differences.length > 0
        ? `Each has ${count(a.tools.length, "tool")}, but their definitions differ.`
        : "Their definitions are the same, so only their answers can differ.";
  return { summary, differences };
}
