// Threads as text for people: in a terminal, and as Markdown.

import type { BaseMessage } from "@langchain/core/messages";
import { codeBlock } from "@larkspur/platform/format";
import { turnsOf } from "./messages.ts";
import { type PlainMessage, toPlain } from "./plain-message.ts";

export function plainTurns(messages: BaseMessage[]): PlainMessage[][] {
  return turnsOf(messages).map((turn) => turn.map(toPlain));
}

/** A message as plain text, after its role. */
export function describeMessage(message: PlainMessage): string {
  const calls = (message.role === "assistant" && message.calls) || [];
  const parts = [message.text, ...calls.map((call) => `calls ${call.name} ${call.arguments}`)];
  return `${message.role}: ${parts
    .filter(Boolean)
    .join("\n")
    .replace(/\n(?=.)/g, "\n  ")}`;
}

export function describeThread(messages: BaseMessage[]): string {
  const turns = plainTurns(messages).map((turn, index) =>
    [heading(turn, index), ...turn.map(describeMessage)].join("\n"),
  );
  return turns.join("\n\n") || "This thread has no turns yet.";
}

export function threadAsMarkdown(name: string, turns: PlainMessage[][]): string {
  const sections = turns.flatMap((turn, index) => [
    `## ${escaped(heading(turn, index))}`,
    ...turn.flatMap(asMarkdown),
  ]);
  return [`# ${escaped(name)}`, ...sections].join("\n\n");
}

/** A turn's heading. It names any script or person that replied in place of a model. */
function heading(turn: PlainMessage[], index: number): string {
  const standIns = turn.flatMap(
    (message) => (message.role === "assistant" && message.standIn) || [],
  );
  const labels = [...new Set(standIns)].join(" and ").replace(/\s+/g, " ");
  return `Turn ${index + 1}${labels && `, with replies from ${labels}`}`;
}

function escaped(text: string): string {
  return text.replace(/[\\`*_[\]<>&]/g, "\\$&");
}

function asMarkdown(message: PlainMessage): string[] {
  if (message.role === "tool")
    return [message.isError ? "**Tool error**" : "**Tool result**", codeBlock(message.text)];
  // What came from a server stays text; what the user and the model wrote is already prose.
  if (message.role === "user")
    return ["**User**", message.opensTurn === true ? prose(message.text) : codeBlock(message.text)];

  const calls = (message.calls ?? []).flatMap((call) => [
    "**Tool call**",
    codeBlock(`${call.name} ${call.arguments}`),
  ]);
  return [...(message.text ? ["**Assistant**", prose(message.text)] : []), ...calls];
}

/**
 * Quotes text as Markdown. Text with HTML, an image or an unsafe link goes in a code block instead.
 */
function prose(text: string): string {
  // A link's scheme can be spelt in many ways, so a link is unsafe unless it plainly leads to a web
  // page, an email address or a heading.
  const acts = /<[a-z/!?]|!\[|javascript:|\][(:](?! ?(https?:\/\/|mailto:|#))/i.test(text);
  return acts ? codeBlock(text) : text.replace(/^/gm, "> ");
}
