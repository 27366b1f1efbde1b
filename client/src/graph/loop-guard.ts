// Notices when a model's calls lead nowhere, so that it can be made to answer from what it has.

import type { BaseMessage } from "@langchain/core/messages";
import { canonicalJson, parseJson } from "@larkspur/platform/json";
import { callsOf, textOf } from "../messages.ts";

/** How many replies with tool calls one turn may have. */
const MAX_ROUNDS = 25;
const MAX_REPEATS = 3;

/** The calls of one reply, each with its result. */
type Round = [call: string, result: string][];

/** The reason why the current turn may make no more calls, if there is one. */
export function reasonToStop(messages: BaseMessage[]): string | undefined {
  const rounds = roundsOf(messages.slice(messages.findLastIndex(({ type }) => type === "human")));
  if (isLooping(rounds)) return `The same calls gave the same results ${MAX_REPEATS} times`;
  if (rounds.length >= MAX_ROUNDS)
    return `This turn has had its ${MAX_ROUNDS} rounds of tool calls`;
  return undefined;
}

function isLooping(rounds: Round[]): boolean {
  const lastResults = new Map<string, string>();
  const repeats = new Map<string, number>();
  const seen = new Set<string>();

  return rounds.some((round) => {
    const outcome = JSON.stringify(round.toSorted());
    // A new result is progress, even if another call repeats, such as a wait between two polls.
    const hasChanged = round.some(([call, result]) => (lastResults.get(call) ?? result) !== result);
    if (hasChanged && !seen.has(outcome)) repeats.clear();
    for (const [call, result] of round) lastResults.set(call, result);
    seen.add(outcome);

    const count = (repeats.get(outcome) ?? 0) + 1;
    repeats.set(outcome, count);
    return count >= MAX_REPEATS;
  });
}

/** A reply's results follow it, in the order of its calls. */
function roundsOf(turn: BaseMessage[]): Round[] {
  return turn.flatMap((message, at) => {
    const calls = callsOf(message);
    const results = turn.slice(at + 1, at + 1 + calls.length).map(textOf);
    const round: Round = calls.map(({ name, arguments: text }, index) => [
      canonicalJson([name, parseJson(text) ?? text]),
      results[index] ?? "",
    ]);
    return calls.length > 0 ? [round] : [];
  });
}
