import { randomUUID } from "node:crypto";
import type { BaseLanguageModelInput } from "@langchain/core/language_models/base";
import {
  BaseChatModel,
  type BaseChatModelCallOptions,
  type BindToolsInput,
} from "@langchain/core/language_models/chat_models";
import {
  AIMessage,
  AIMessageChunk,
  type AIMessageChunkFields,
  type BaseMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { ChatGenerationChunk, type ChatResult } from "@langchain/core/outputs";
import type { Runnable } from "@langchain/core/runnables";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import type { OnProgress } from "../../events.ts";
import type { ToolDefinition } from "./grammar.ts";
import type { Replier } from "./replier.ts";
import type { TemplateMessage } from "./template.ts";

interface CallOptions extends BaseChatModelCallOptions {
  tools?: ToolDefinition[];
  onProgress?: OnProgress;
}

const ROLES: Record<string, TemplateMessage["role"]> = {
  system: "system",
  ai: "assistant",
  tool: "tool",
};

/** A model that runs in this process, as a LangChain chat model. */
export class LocalChatModel extends BaseChatModel<CallOptions> {
  readonly #replier: Replier;

  constructor(replier: Replier) {
    super({});
    this.#replier = replier;
  }

  _llmType(): string {
    return "llama.cpp";
  }

  override bindTools(
    tools: BindToolsInput[],
    options?: Partial<CallOptions>,
  ): Runnable<BaseLanguageModelInput, AIMessageChunk, CallOptions> {
    const definitions = tools.map((tool) => ({
      ...convertToOpenAITool(tool).function,
      // Where LangChain's MCP adapter keeps a tool's annotations.
      readOnly: "metadata" in tool && tool.metadata?.annotations?.readOnlyHint === true,
    }));
    return this.withConfig({ ...options, tools: definitions });
  }

  override async *_streamResponseChunks(
    messages: BaseMessage[],
    options: this["ParsedCallOptions"],
  ): AsyncGenerator<ChatGenerationChunk> {
    // A reader that leaves early stops the model too.
    const left = new AbortController();
    const signal = AbortSignal.any([left.signal, ...(options.signal ? [options.signal] : [])]);
    yield* new ReadableStream<ChatGenerationChunk>({
      start: (stream) => {
        const send = (message: AIMessageChunk): void =>
          stream.enqueue(new ChatGenerationChunk({ text: message.text, message }));
        this.#reply(messages, { ...options, signal }, (text) => send(new AIMessageChunk(text)))
          .then((whole) => {
            send(new AIMessageChunk({ ...whole, content: "" }));
            stream.close();
          })
          .catch((error) => stream.error(error));
      },
      cancel: () => left.abort(),
    });
  }

  async _generate(
    messages: BaseMessage[],
    options: this["ParsedCallOptions"],
  ): Promise<ChatResult> {
    const message = new AIMessageChunk(await this.#reply(messages, options, () => {}));
    return { generations: [{ text: message.text, message }] };
  }

  async #reply(
    messages: BaseMessage[],
    { tools = [], signal, onProgress }: this["ParsedCallOptions"],
    onText: (text: string) => void,
  ): Promise<AIMessageChunkFields> {
    const listener = { signal, onText, onProgress };
    const { text, calls, steps } = await this.#replier.reply(
      messages.map(forTemplate),
      tools,
      listener,
    );
    const { cutShort, inputTokens, outputTokens, reusedTokens } = steps;
    return {
      content: text,
      tool_call_chunks: calls.map(({ name, arguments: args }, index) => ({
        type: "tool_call_chunk",
        index,
        id: `call_${randomUUID().slice(0, 8)}`,
        name,
        args: JSON.stringify(args),
      })),
      usage_metadata: {
        input_tokens: inputTokens,
        output_tokens: outputTokens,
        total_tokens: inputTokens + outputTokens,
        input_token_details: { cache_read: reusedTokens },
      },
      response_metadata: { finish_reason: cutShort ? "length" : "stop" },
    };
  }
}

function forTemplate(message: BaseMessage): TemplateMessage {
  const calls = (AIMessage.isInstance(message) && message.tool_calls) || [];
  return {
    role: ROLES[message.type] ?? "user",
    content: message.text,
    isError: ToolMessage.isInstance(message) && message.status === "error",
    hasAttachment: Boolean(message.additional_kwargs.resource),
    ...(calls.length > 0 && {
      tool_calls: calls.map(({ name, args }) => ({
        type: "function",
        function: { name, arguments: args },
      })),
    }),
  };
}
