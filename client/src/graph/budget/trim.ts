// Chooses which messages of a long thread the model is sent. The thread itself keeps them all.

import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { atMostTokens, budgetCounter } from "@larkspur/host/catalog/tokens";
import { memoize } from "@larkspur/platform/memoize";
import { callsOf, ownFieldsOf, textOf, turnStarts, withFields } from "../../messages.ts";
import type { TokenCounter } from "../context.ts";

/** The tokens that a provider adds to each message and call, for its role, ids and separators. */
const FRAMING_TOKENS = 8;

const LEFT_OUT = "[Left out to fit the context.]";

interface Trimmed {
  messages: BaseMessage[];
  /** What was left out, for the user and the model alike. */
  note?: string;
}

type Cost = (messages: BaseMessage[]) => number;

/**
 * Keeps the messages that fit in `room` tokens: first the current turn, then attached resources,
 * and then whole turns from the newest back. A turn is never split, since a call must stay with its
 * result.
 */
export async function trimHistory(
  messages: BaseMessage[],
  room: number,
  counter?: TokenCounter,
): Promise<Trimmed> {
  const framing = counter?.framing ?? FRAMING_TOKENS;
  if (allFit(messages, room, costWith(atMostTokens, framing))) return { messages };
  const cost = costWith(counter?.text ?? (await budgetCounter()), framing);

  // A thread may have thousands of turns, so only those that might be sent are copied and counted.
  const starts = turnStarts(messages);
  const turnAt = (index: number): BaseMessage[] => messages.slice(starts[index], starts[index + 1]);
  const resourceAt = (index: number): string | undefined => {
    const first = messages[starts[index] ?? 0];
    return first && ownFieldsOf(first).resource;
  };
  const earlierTurns = starts.length - 1;
  const whole = turnAt(earlierTurns);
  const current = fitTurn(whole, room, cost);
  let left = room - cost(current);

  // What is sent of each earlier turn, by its index.
  const sent = new Map<number, BaseMessage[]>();
  const send = (index: number, part: BaseMessage[]): boolean => {
    const extra = cost(part) - cost(sent.get(index) ?? []);
    if (extra > left) return false;
    sent.set(index, part);
    left -= extra;
    return true;
  };

  const resources = new Map([[resourceAt(earlierTurns), true]]);
  for (let index = earlierTurns - 1; index >= 0; index--) {
    const uri = resourceAt(index);
    // A newer reading of a resource replaces an older one.
    if (!uri || resources.has(uri)) continue;
    resources.set(uri, send(index, [...turnAt(index).slice(0, 1), new AIMessage(LEFT_OUT)]));
  }
  let dropped = earlierTurns;
  for (let index = earlierTurns - 1; index >= 0; index--) {
    const turn = turnAt(index);
    if (send(index, turn)) dropped--;
    // A turn that could never be sent must not cut off all that came before it.
    else if (cost(turn) <= room) break;
  }

  const earlier = [...sent].sort(([a], [b]) => a - b).flatMap(([, part]) => part);
  const uris = (fitted: boolean): string =>
    [...resources].flatMap(([uri, fits]) => (uri && fits === fitted ? [uri] : [])).join(", ");
  const notes = [
    dropped > 0 &&
      `${dropped} earlier ${dropped === 1 ? "turn was" : "turns were"} left out to fit the model's context.`,
    dropped > 0 && uris(true) && `Still attached: ${uris(true)}.`,
    uris(false) && `There was no room for ${uris(false)}.`,
    current !== whole &&
      "Some of this turn's tool results were left out to fit the model's context.",
  ];
  return {
    messages: [...earlier, ...current],
    note: notes.filter(Boolean).join(" ") || undefined,
  };
}

/**
 * Whether all the messages fit. It counts from the newest back, and stops as soon as they don't.
 */
function allFit(messages: BaseMessage[], room: number, cost: Cost): boolean {
  let left = room;
  return !messages.findLast((message) => {
    left -= cost([message]);
    return left < 0;
  });
}

/** The current turn, with just enough of its oldest tool results left out to make it fit. */
function fitTurn(turn: BaseMessage[], room: number, cost: Cost): BaseMessage[] {
  let excess = cost(turn) - room;
  if (excess <= 0) return turn;

  const fitted = turn.map((message) => {
    const short = withFields(message, { content: LEFT_OUT });
    const saving = cost([message]) - cost([short]);
    if (message.type !== "tool" || excess <= 0 || saving <= 0) return message;
    excess -= saving;
    return short;
  });
  if (excess <= 0) return fitted;
  throw new Error(
    `This turn needs ${room + excess} tokens, and the model has room for ${room}. Send less, or raise --context-tokens.`,
  );
}

/** A thread's messages are the same objects from turn to turn, so each is counted once. */
const counterFor = memoize((count: (text: string) => number) =>
  memoize((message: BaseMessage): number[] =>
    [textOf(message), ...callsOf(message).map((call) => call.name + call.arguments)].map((text) =>
      count(text),
    ),
  ),
);

function costWith(count: (text: string) => number, framing: number): Cost {
  const partsOf = counterFor(count);
  return (messages) => {
    let total = 0;
    for (const message of messages) for (const part of partsOf(message)) total += part + framing;
    return total;
  };
}
