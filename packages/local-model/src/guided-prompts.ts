// What a model with no place for tools in its template is shown, at each step of a reply.
import { asShown, type ToolDefinition } from "./grammar.ts";
import { OPENING } from "./prose.ts";
import type { Call } from "./reply.ts";
import type { TemplateMessage } from "./template.ts";
import { callsIn, earlierTurns, splitTask, turnStart } from "./turn.ts";

/**
 * How many characters of earlier turns the prompt for a call has. The model reads them again for
 * each call.
 */
const EARLIER_CHARACTERS = 1200;
const ARGUMENT_CHARACTERS = 100;
const REMINDER_CHARACTERS = 400;

/**
 * The prompt for writing a call: only these tools, the current turn, and the end of what was said
 * before it.
 */
export function forCall(messages: TemplateMessage[], tools: ToolDefinition[]): TemplateMessage[] {
  const start = turnStart(messages);
  const earlier: TemplateMessage[] = [];
  let room = EARLIER_CHARACTERS;
  for (const message of messages.slice(0, start).reverse()) {
    if (room <= 0 || message.role === "system" || message.role === "tool") continue;
    const { role, content } = asText(withoutLongArguments(message));
    earlier.unshift({ role, content: content.slice(0, room) });
    room -= content.length;
  }
  if (earlier[0]?.role === "assistant") earlier.unshift({ role: "user", content: "..." });

  const turn = messages.slice(start).map(asText);
  // A small model puts the date into any argument, so only a tool that speaks of dates is told it.
  const notes = tools.some(takesDate)
    ? messages.filter(({ role }) => role === "system").slice(1)
    : [];
  return [{ role: "system", content: toolGuide(tools) }, ...notes, ...earlier, ...turn];
}

export function takesDate(tool: ToolDefinition): boolean {
  return /(\b|_)dates?(\b|_)|YYYY/i.test(JSON.stringify(tool));
}

/**
 * The prompt for writing the answer: the whole conversation, with no tools. Calls are not shown as
 * the model's own words, or it would write another. `focus` is the text from which the last request
 * should be answered.
 */
export function forAnswer(messages: TemplateMessage[], focus?: string): TemplateMessage[] {
  let request = "";
  const unanswered: Call[] = [];
  return messages.flatMap((message, index): TemplateMessage[] => {
    const next = messages[index + 1];
    const reminder = (source: string): TemplateMessage => ({
      role: "user",
      content: `${source}, reply briefly to my message: ${request}`,
    });
    const focused = focus && !next ? [reminder(`${focus}\n\nFrom that`)] : undefined;

    if (message.role === "user") {
      const { attached, task } = splitTask(message);
      request = task.slice(-REMINDER_CHARACTERS);
      return [
        { role: "user", content: attached ? `${attached}\n\n${task}` : task },
        ...(focused ?? []),
      ];
    }
    unanswered.push(...callsIn([message]));
    if (message.role !== "tool") return message.tool_calls ? [] : [message];

    const call = unanswered.shift();
    const content = `Result of ${call?.name} ${spacedJson(call?.arguments ?? {})}:\n${message.content}`;
    const isLast = next?.role !== "tool" && !next?.tool_calls;
    return [
      { role: "user", content },
      ...(isLast ? (focused ?? [reminder("From that result alone")]) : []),
    ];
  });
}

/**
 * Keeps only the instructions, the latest attachment and the current turn. A small model copies an
 * earlier answer that opens with the same words as its own.
 */
export function withoutEarlierAnswers(messages: TemplateMessage[]): TemplateMessage[] {
  const turn = messages.slice(turnStart(messages));
  const system = messages.filter(({ role }) => role === "system");
  const attachment = messages.findLast(({ hasAttachment }) => hasAttachment);
  // A turn with a result or an attachment of its own is answered from that.
  if (!attachment || attachment === turn[0] || turn.length > 1) return [...system, ...turn];
  return [...system, { role: "user", content: splitTask(attachment).attached }, ...turn];
}

/** The turn as one message that asks for a change, such as "and save it", and says what "it" is. */
export function forSecondTask(
  messages: TemplateMessage[],
  found: string,
  task: string,
): TemplateMessage[] {
  const content = `"${found}"\n\nTake that text, ${task}`;
  return [...earlierTurns(messages), { role: "user", content }];
}

/**
 * Joins messages so that the user and the model take turns, as many templates insist. Some also
 * refuse a system message.
 */
export function alternating(messages: TemplateMessage[], takesSystem: boolean): TemplateMessage[] {
  const joined: TemplateMessage[] = [];
  for (const { content, role: given } of messages) {
    const role = given === "system" && !takesSystem ? "user" : given;
    const last = joined.at(-1);
    if (last?.role === role) last.content += `\n\n${content}`;
    else joined.push({ role, content });
  }
  return joined;
}

/** The model would copy an earlier call's long text into the next one. */
function withoutLongArguments(message: TemplateMessage): TemplateMessage {
  const calls = message.tool_calls?.map(({ type, function: call }) => {
    const short = Object.entries(call.arguments).filter(
      ([, value]) => JSON.stringify(value).length <= ARGUMENT_CHARACTERS,
    );
    return { type, function: { ...call, arguments: Object.fromEntries(short) } };
  });
  return { ...message, tool_calls: calls };
}

function asText(message: TemplateMessage): TemplateMessage {
  const { role, content, tool_calls: calls } = message;
  if (role === "tool") return { role: "user", content: `Result of the tool:\n${content}` };
  return {
    role,
    content: calls ? `${OPENING}${spacedJson(callsIn([message]))}</tool_call>` : content,
  };
}

function toolGuide(tools: ToolDefinition[]): string {
  return `You are an expert at calling functions. You have access to the following tools:
<tools>${JSON.stringify(tools.map(asShown))}</tools>

Reply in this format:
<tool_call>[{"name": "func_name", "arguments": {"argument": "value"}}]</tool_call>

Leave out every optional argument that the user has not asked for.`;
}

/** JSON with the grammar's spacing, so that the model sees its own call exactly as it wrote it. */
export function spacedJson(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
}

/** One argument, as it stands in a call. */
export function pairOf(name: string, value: unknown): string {
  return `${JSON.stringify(name)}: ${spacedJson(value)}`;
}
