// Splits tasks into a half that a rewrite may learn from, and a half that tests it.

import { wordsOf } from "@larkspur/compare/match";
import { hashOf } from "@larkspur/host/catalog/catalog";
import type { Task } from "./file.ts";

/**
 * Each tool's tasks are dealt to the halves in turn. They are ordered by a hash of their words, so
 * the file's order does not matter. Tasks with the same words stay together, or the rewrite would
 * have seen a task that tests it.
 */
export function halvesOf(tasks: Task[]): { tuning: Task[]; heldOut: Task[] } {
  const alike = [...Map.groupBy(tasks, ({ ask }) => wordsOf(ask) || ask)].map(([words, same]) => ({
    same,
    order: `${same[0]?.expect.tool ?? ""}\n${hashOf(words)}`,
  }));
  const dealt = alike.sort((a, b) => (a.order < b.order ? -1 : 1));
  const half = (turn: number): Task[] =>
    dealt.flatMap(({ same }, index) => (index % 2 === turn ? same : []));
  return { tuning: half(0), heldOut: half(1) };
}
