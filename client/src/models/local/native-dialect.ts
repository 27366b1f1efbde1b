// How a model is told of tools, and how it writes a call. Both dialects write JSON in `<tool_call>`.
import type { ToolDefinition } from "./grammar.ts";
import type { ChatTemplate, Conversation, TemplateMessage } from "./template.ts";

export const OPENING = "<tool_call>";

/** A request with a resource attached is long, and ends with its task. */
const REMINDER_CHARACTERS = 400;

export interface Dialect {
  conversation: (messages: TemplateMessage[], tools: ToolDefinition[]) => Conversation;
  /** Asks whether the reply should be a call. With no question, the model decides as it writes. */
  question?: (messages: TemplateMessage[]) => string | undefined;
  /** The grammar of what follows `OPENING`. A reply has at most eight calls. */
  afterOpening: string;
  /** The calls in a text of that grammar, as a JSON array. */
  asArray: (text: string) => string;
}

/** The template knows this form of call, as Qwen's does, so the model was trained on it. */
const NATIVE: Dialect = {
  conversation: (messages, tools) => ({
    messages,
    tools:
      tools.length > 0 ? tools.map((tool) => ({ type: "function", function: tool })) : undefined,
  }),
  afterOpening: String.raw`"\n" call "\n</tool_call>" ("\n<tool_call>\n" call "\n</tool_call>"){0,7}`,
  // JSON has no line break inside a string, so an argument can't pass for a tag.
  asArray: (text) => `[${text.split("\n").filter((line) => line.startsWith("{"))}]`,
};

/** For any other template, tools and results are spelled out in ordinary messages. */
const SPELLED_OUT: Dialect = {
  conversation: (messages, tools) => ({ messages: spelledOut(messages, tools, "system") }),
  // Shown a tool, a small model goes on calling it even when it has the answer. Asked outright,
  // it can tell. Before the first call, the same question makes it skip calls that it needs.
  question: (messages) => {
    if (messages.at(-1)?.role !== "tool") return undefined;
    const request = messages.findLast(({ role }) => role === "user")?.content ?? "";
    return `My request was: ${request.slice(-REMINDER_CHARACTERS)}\nIs another tool call needed? Say Yes or No.`;
  },
  afterOpening: '"[" call (", " call){0,7} "]</tool_call>"',
  asArray: (text) => text.slice(0, -"</tool_call>".length),
};

/** Some templates, such as Gemma 2's, refuse a system message. */
const WITHOUT_SYSTEM: Dialect = {
  ...SPELLED_OUT,
  conversation: (messages, tools) => ({ messages: spelledOut(messages, tools, "user") }),
};

export function dialectOf(template: ChatTemplate): Dialect {
  const call = { name: "probe", arguments: { a: 1 } };
  const messages: TemplateMessage[] = [
    { role: "user", content: "Go" },
    { role: "assistant", content: "", tool_calls: [{ type: "function", function: call }] },
    { role: "tool", content: "Done" },
  ];
  const tools = [{ name: "probe", description: "A described tool", parameters: {} }];
  const writes = (dialect: Dialect, ...parts: string[]): boolean => {
    try {
      const prompt = template.render(dialect.conversation(messages, tools));
      return ["A described tool", ...parts].every((part) => prompt.includes(part));
    } catch {
      return false;
    }
  };
  if (writes(NATIVE, `${OPENING}\n{"name": "probe", "arguments": {`)) return NATIVE;
  return writes(SPELLED_OUT) ? SPELLED_OUT : WITHOUT_SYSTEM;
}

function spelledOut(
  messages: TemplateMessage[],
  tools: ToolDefinition[],
  firstRole: "system" | "user",
): TemplateMessage[] {
  const system = messages.filter(({ role }) => role === "system").map(({ content }) => content);
  if (tools.length > 0) system.push(toolGuide(tools));
  const spelled: TemplateMessage[] = [];
  if (system.length > 0) spelled.push({ role: firstRole, content: system.join("\n\n") });

  for (const { role, content, tool_calls: calls } of messages) {
    if (role === "system") continue;
    const written =
      calls && `${OPENING}${spacedJson(calls.map((call) => call.function))}</tool_call>`;
    const next: TemplateMessage =
      role === "tool"
        ? { role: "user", content: `Result of the tool:\n${content}` }
        : { role, content: content + (written ?? "") };
    // Many templates insist that the user and the model take turns.
    const last = spelled.at(-1);
    if (last?.role === next.role) last.content += `\n\n${next.content}`;
    else spelled.push(next);
  }
  return spelled;
}

function toolGuide(tools: ToolDefinition[]): string {
  return `You have access to the following tools:
<tools>${JSON.stringify(tools)}</tools>

To call a tool, reply in this format:
<tool_call>[{"name": "tool_name", "arguments": {"argument": "value"}}]</tool_call>
When you have its result, or need no tool, reply in plain words.`;
}

/** As the grammar spaces it, so that the model finds its own call as it wrote it. */
function spacedJson(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
}
