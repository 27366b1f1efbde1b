// Tool calling for a model whose template presents tools and writes calls as Qwen's does. The model
// was trained on that form, so it decides for itself. It writes free text, and once it opens a
// call, only what the grammar allows.
import type { Prompt } from "./engine.ts";
import { asShown, type ToolDefinition } from "./grammar.ts";
import { OPENING, Prose } from "./prose.ts";
import type { ToolStrategy } from "./reply.ts";
import type { ChatTemplate, Conversation, TemplateMessage } from "./template.ts";

const AFTER_OPENING = String.raw`"\n" call "\n</tool_call>" ("\n<tool_call>\n" call "\n</tool_call>"){0,7}`;

/** What Qwen's model cards advise for a quantised model, which can repeat itself without it. */
const SAMPLING = { temperature: 0.7, topP: 0.8, topK: 20, presencePenalty: 1.5 };

export function presentsTools(template: ChatTemplate): boolean {
  const call = { name: "probe", arguments: { a: 1 } };
  const messages: TemplateMessage[] = [
    { role: "user", content: "Go" },
    { role: "assistant", content: "", tool_calls: [{ type: "function", function: call }] },
    { role: "tool", content: "Done" },
  ];
  const tools = [{ name: "probe", description: "A described tool", parameters: {} }];
  return template.writes(conversation(messages, tools), [
    "A described tool",
    `${OPENING}\n{"name": "probe", "arguments": {`,
  ]);
}

export function nativeStrategy(template: ChatTemplate): ToolStrategy {
  return {
    conversation,
    async reply(messages, tools, steps) {
      const prompt = (start?: string): Prompt =>
        template.prompt(messages, (each) => conversation(each, tools), start);
      const prose = new Prose(steps.listener.onText, tools.length > 0);
      await steps.generate(prompt(), { onText: prose.add, sampling: SAMPLING });
      const text = prose.finish();
      if (!prose.opened) return { text, calls: [] };

      const held = await steps.generateCalls(prompt(prose.opened), AFTER_OPENING, tools);
      // JSON has no line break inside a string, so an argument can't pass for a tag.
      const lines = held.text.split("\n").filter((line) => line.startsWith("{"));
      // A tool must never run on half a call.
      return { text, calls: held.cutShort ? [] : lines.map((line) => JSON.parse(line)) };
    },
  };
}

/**
 * Moves a later system message, such as the date, to the start of the first user message. If it
 * came before the tools, each change in it would make the model read them again.
 */
function conversation(all: TemplateMessage[], tools: ToolDefinition[]): Conversation {
  const notes = all.filter(({ role }, index) => role === "system" && index > 0);
  const lead = notes.map(({ content }) => `[${content}]\n\n`).join("");
  const first = all.find(({ role }) => role === "user");
  const messages = all
    .filter((message) => !first || !notes.includes(message))
    .map((message) => (message === first ? { ...first, content: lead + first.content } : message));
  const wrapped = tools.map((tool) => ({ type: "function", function: asShown(tool) }));
  return { messages, tools: tools.length > 0 ? wrapped : undefined };
}
