// Other names for the tools and arguments whose own names a service refuses. Only the service sees
// them: its calls are given their real names before anything else reads them.
import type { ToolDefinition } from "@langchain/core/language_models/base";
import { AIMessage, AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import { alias } from "@larkspur/host/catalog/names";
import { isObject, parseExact } from "@larkspur/platform/json";
import { CallJoiner } from "../call-joiner.ts";
import { withFields } from "../messages.ts";
import { ArgumentAliases } from "./argument-aliases.ts";
import type { Quirk } from "./quirks.ts";

export class Aliases {
  /** The tools as the service is sent them. */
  readonly tools: ToolDefinition[];
  /** Each alias of a tool, by its real name. */
  readonly #names = new Map<string, string>();
  /** By the tool's real name. */
  readonly #arguments = new Map<string, ArgumentAliases>();

  constructor(tools: ToolDefinition[], history: BaseMessage[], quirks: Set<Quirk>) {
    if (quirks.has("plainNames")) {
      const called = history.flatMap((message) => (message as AIMessage).tool_calls ?? []);
      const names = [...tools.map((tool) => tool.function), ...called].map(({ name }) => name);
      const taken = new Set(names);
      for (const name of new Set(names.filter((each) => !/^[a-z_]/i.test(each)))) {
        const given = alias(`_${name}`, taken);
        this.#names.set(name, given);
        taken.add(given);
      }
    }
    this.tools = tools.map((tool) => {
      const { name, parameters } = tool.function;
      const keys = quirks.has("plainKeys") ? ArgumentAliases.of(parameters) : undefined;
      if (keys) this.#arguments.set(name, keys);
      const sent = { name: this.#aliasOf(name), parameters: keys?.schema() ?? parameters };
      return { ...tool, function: { ...tool.function, ...sent } };
    });
  }

  /** The messages, with their calls as the model made them. */
  inHistory(messages: BaseMessage[]): BaseMessage[] {
    if (this.#isEmpty) return messages;
    return messages.map((message) => {
      if (!AIMessage.isInstance(message) || !message.tool_calls?.length) return message;
      const tool_calls = message.tool_calls.map((call) => ({
        ...call,
        name: this.#aliasOf(call.name),
        args: this.#arguments.get(call.name)?.toAliases(call.args) ?? call.args,
      }));
      const content = renamedBlocks(message.content, (name) => this.#aliasOf(name));
      return withFields(message, { content, tool_calls });
    });
  }

  /** A reply with the real names. Its calls come last, since half an argument can't be renamed. */
  async *undoneIn(chunks: AsyncIterable<AIMessageChunk>): AsyncGenerator<AIMessageChunk> {
    if (this.#isEmpty) return yield* chunks;
    const realNames = new Map([...this.#names].map(([real, given]) => [given, real]));
    const realOf = (name: string): string => realNames.get(name) ?? name;
    const noCalls = { tool_call_chunks: [], tool_calls: [], invalid_tool_calls: [] };

    const calls = new CallJoiner();
    for await (const chunk of chunks) {
      calls.add(chunk);
      const { tool_calls: _copy, ...additional_kwargs } = chunk.additional_kwargs;
      const content = renamedBlocks(chunk.content, realOf);
      yield withFields(chunk, { ...noCalls, content, additional_kwargs });
    }
    const tool_call_chunks = calls.all.map(({ id, name, arguments: text }, index) => {
      const [keys, args] = [this.#arguments.get(realOf(name)), parseExact(text)];
      const real = keys && isObject(args) ? JSON.stringify(keys.toReal(args)) : text;
      return { index, id, name: realOf(name), args: real };
    });
    yield new AIMessageChunk({ content: "", tool_call_chunks });
  }

  get #isEmpty(): boolean {
    return this.#names.size + this.#arguments.size === 0;
  }

  #aliasOf(name: string): string {
    return this.#names.get(name) ?? name;
  }
}

/**
 * Anthropic's blocks hold a second copy of each call. Its arguments are dropped, and LangChain then
 * sends those of the call with the same id.
 */
function renamedBlocks(
  content: BaseMessage["content"],
  rename: (name: string) => string,
): BaseMessage["content"] {
  if (typeof content === "string") return content;
  return content
    .filter(({ type }) => type !== "input_json_delta")
    .map((block) =>
      block.type === "tool_use" ? { ...block, name: rename(String(block.name)), input: "" } : block,
    );
}
