// Where the last turns of two threads part ways.

import { count } from "@larkspur/platform/format";
import type { Step } from "../../src/chat/steps.ts";

/** One side's first differing step, by its index, and its first differing result, by its call's id. */
export interface Marks {
  step: number;
  callId?: string;
}

function firstDifference(a: { signature?: string }[], b: { signature?: string }[]): number {
  return a.findIndex(
    ({ signature }, index) => signature && b[index]?.signature && signature !== b[index].signature,
  );
}

export function differences(a: Step[], b: Step[]): { marks: Marks[]; summary?: string } {
  const step = firstDifference(a, b);
  // Results are paired by their order, since one side may take more steps to get to the same call.
  const [ofA = [], ofB = []] = [a, b].map((steps) => steps.flatMap(({ results = [] }) => results));
  const result = firstDifference(ofA, ofB);
  const marks = [ofA, ofB].map((results) => ({ step, callId: results[result]?.callId }));
  const [first, second] = [a[step], b[step]];
  if (!first || !second) return { marks };
  return { marks, summary: `This turn first differs at ${first.node}${how(first, second)}.` };
}

function how(a: Step, b: Step): string {
  if (a.node !== b.node) return `, where B went to ${b.node}`;
  if (a.state !== b.state) return `, which failed in ${a.state === "failed" ? "A" : "B"}`;
  if (a.node === "tools") return ", where the results differ";
  if (!a.offered || !b.offered) return "";
  if (a.offered.count !== b.offered.count)
    return `, where the model was offered ${count(a.offered.count, "tool")} against ${b.offered.count}`;
  return a.offered.signature === b.offered.signature
    ? ", where the model replied differently to the same tools"
    : ", where the model was offered different definitions of the tools";
}
