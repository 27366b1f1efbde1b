// The current turn of a thread, as a guided model's steps need it.
import { parseJson } from "@larkspur/platform/json";
import type { ToolDefinition } from "./grammar.ts";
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

/** Leaves out failed calls that only followed up a good result, since that result is the answer. */
export function withoutFailedFollowUps(
  messages: TemplateMessage[],
  tools: ToolDefinition[],
): TemplateMessage[] {
  const isBareCall = (message?: TemplateMessage): boolean =>
    message?.tool_calls !== undefined && !isAnswer(message);
  let kept = messages;
  while (kept.at(-1)?.isError && isBareCall(kept.at(-2))) kept = kept.slice(0, -2);
  const last = kept.at(-1);
  const isAnswered = last?.role === "tool" && !last.isError && !foundTools(kept, tools);
  return isAnswered ? kept : messages;
}

/**
 * The tools that were found, if the turn's only call so far is a search for tools. No other result
 * is read in this way, since a note may have a line that begins with a tool's name.
 */
export function foundTools(
  messages: TemplateMessage[],
  tools: ToolDefinition[],
): ToolDefinition[] | undefined {
  const { made, results } = currentTurn(messages);
  const used = tools.find(({ name }) => name === made[0]?.name);
  if (made.length !== 1 || !used?.findsTools) return undefined;
  const found = tools.filter(({ name }) => results[0]?.content.includes(`\n${name}: `));
  return found.length > 0 ? found : undefined;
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
