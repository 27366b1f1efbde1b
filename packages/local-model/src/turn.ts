// The current turn of a thread, as a guided model's steps need it.
import { parseJson } from "@larkspur/platform/json";
import type { Call } from "./reply.ts";
import type { TemplateMessage } from "./template.ts";

export interface Turn {
  request: string;
  made: Call[];
  /** The results of the latest calls. */
  results: TemplateMessage[];
  hasFailed: boolean;
  /** The thread's latest attachment, and whether it came with this turn. */
  attached?: { text: string; isNew: boolean };
}

export function currentTurn(messages: TemplateMessage[]): Turn {
  const turn = messages.slice(turnStart(messages));
  const latest = turn.slice(
    Math.max(
      0,
      turn.findLastIndex(({ tool_calls: calls }) => calls),
    ),
  );
  const results = latest.filter(({ role }) => role === "tool");
  const attachment = messages.findLast(({ hasAttachment }) => hasAttachment);
  return {
    request: turn[0] ? splitTask(turn[0]).task : "",
    made: callsIn(turn),
    results,
    hasFailed: results.some(({ isError }) => isError),
    attached: attachment && { text: splitTask(attachment).attached, isNew: attachment === turn[0] },
  };
}

export function earlierTurns(messages: TemplateMessage[]): TemplateMessage[] {
  return messages.slice(0, turnStart(messages));
}

/**
 * Shows a turn that gives two tasks as two turns. The first ends with the model's answer to it,
 * which came in one reply with the calls for the second.
 */
export function asTwoTurns(
  messages: TemplateMessage[],
  first: string,
  second: string,
): TemplateMessage[] {
  const rest = messages.slice(turnStart(messages) + 1).flatMap((message): TemplateMessage[] => {
    if (!isAnswer(message)) return [message];
    return [
      { role: "assistant", content: message.content },
      { role: "user", content: second },
      ...(message.tool_calls ? [{ ...message, content: "" }] : []),
    ];
  });
  return [...earlierTurns(messages), { role: "user", content: first }, ...rest];
}

/** Leaves out a failed call that only followed up a good result, since that result is the answer. */
export function withoutFailedFollowUp(messages: TemplateMessage[]): TemplateMessage[] {
  const [before, reply, result] = [-3, -2, -1].map((at) => messages.at(at));
  const [call] = reply && !isAnswer(reply) ? callsIn([reply]) : [];
  const isFollowUp =
    call && before?.role === "tool" && !before.isError && !lists(before, call.name);
  return isFollowUp && result?.isError ? messages.slice(0, -2) : messages;
}

/** Whether a result is a list of tools that has this one. Such a list answers nothing itself. */
export function lists(result: TemplateMessage | undefined, tool: string): boolean {
  return result?.content.includes(`\n${tool}: `) ?? false;
}

function isAnswer({ role, content }: TemplateMessage): boolean {
  return role === "assistant" && content !== "";
}

/** The index of the user's last message. */
export function turnStart(messages: TemplateMessage[]): number {
  return Math.max(
    0,
    messages.findLastIndex(({ role }) => role === "user"),
  );
}

export function callsIn(messages: TemplateMessage[]): Call[] {
  return messages.flatMap(({ tool_calls: calls = [] }) => calls.map((call) => call.function));
}

/** What a message asks, apart from any text that is attached to it. */
export function splitTask({ content, hasAttachment }: TemplateMessage): {
  attached: string;
  task: string;
} {
  const end = hasAttachment ? Math.max(0, content.lastIndexOf("\n\n")) : 0;
  return {
    attached: content.slice(0, end).replace(/^\[.*\]$/gm, itemALine),
    task: content.slice(end).trim(),
  };
}

/**
 * Puts each item of a JSON array on its own line. A small model mixes up items that share a line.
 */
function itemALine(line: string): string {
  const items = parseJson(line);
  if (!Array.isArray(items) || items.length === 0) return line;
  return items.map((item) => (typeof item === "string" ? item : JSON.stringify(item))).join("\n");
}
