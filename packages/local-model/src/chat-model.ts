import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import type { BaseLanguageModelInput } from "@langchain/core/language_models/base";
import {
  BaseChatModel,
  type BaseChatModelCallOptions,
  type BindToolsInput,
} from "@langchain/core/language_models/chat_models";
import type { ModelProfile } from "@langchain/core/language_models/profile";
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
import { anySignal } from "@larkspur/platform/async";
import type { Env } from "@larkspur/platform/folders";
import { type DownloadOptions, ensureDownloaded } from "./download.ts";
import { Engine } from "./engine.ts";
import type { ToolDefinition } from "./grammar.ts";
import { Replier, type TokenCounter } from "./replier.ts";
import type { OnProgress } from "./reply.ts";
import type { TemplateMessage } from "./template.ts";

export { DownloadNeededError } from "./download.ts";

export interface LocalModelOptions extends DownloadOptions {
  /** A GGUF file, its folder, or `OWNER/NAME` on the hub. Without it, the default model. */
  model?: string;
  contextTokens?: number;
  env?: Env;
}

export interface CallOptions extends BaseChatModelCallOptions {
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
  readonly label: string;
  readonly tokenCounter: TokenCounter;
  /** Whether a turn's first reply, once it begins with words, never goes on to a call. */
  readonly callsComeFirst: boolean;
  readonly #replier: Replier;
  readonly #engine: Engine;

  static async load(options: LocalModelOptions = {}): Promise<LocalChatModel> {
    const { model = "", env = process.env, onStatus, onProgress } = options;
    const file = await ensureDownloaded(model, env, options);
    onStatus?.(`Loading ${basename(file)}…`);
    const onLoad = (done: number): void => onProgress?.("Loading the model", done);
    return new LocalChatModel(await Engine.load(file, env, { ...options, onLoad }), basename(file));
  }

  constructor(engine: Engine, name: string) {
    super({});
    this.label = `local:${name}`;
    this.#replier = new Replier(engine);
    this.#engine = engine;
    this.tokenCounter = this.#replier.tokenCounter();
    this.callsComeFirst = this.#replier.callsComeFirst;
  }

  override get profile(): ModelProfile {
    return { maxInputTokens: this.#engine.contextTokens, toolCalling: true };
  }

  /** Frees the model's memory. The model can't be used afterwards. */
  close(): Promise<void> {
    return this.#engine.weights.dispose();
  }

  _llmType(): string {
    return "llama.cpp";
  }

  override bindTools(
    tools: BindToolsInput[],
    options?: Partial<CallOptions>,
  ): Runnable<BaseLanguageModelInput, AIMessageChunk, CallOptions> {
    const definitions = tools.map((tool) => {
      // LangChain's MCP adapter keeps a tool's annotations in its `metadata`.
      const { annotations, findsTools } = ("metadata" in tool && tool.metadata) || {};
      const readOnly =
        annotations?.readOnlyHint ?? (annotations?.destructiveHint ? false : undefined);
      return { ...convertToOpenAITool(tool).function, readOnly, findsTools };
    });
    return this.withConfig({ ...options, tools: definitions });
  }

  override async *_streamResponseChunks(
    messages: BaseMessage[],
    options: this["ParsedCallOptions"],
    run?: CallbackManagerForLLMRun,
  ): AsyncGenerator<ChatGenerationChunk> {
    // A reader that stops reading early also stops the model.
    const left = new AbortController();
    const signal = anySignal(left.signal, options.signal);
    const chunks = new ReadableStream<ChatGenerationChunk>({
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
    for await (const chunk of chunks) {
      yield chunk;
      await run?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, {
        chunk,
      });
    }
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
      messages.flatMap(withNoteApart),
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

/**
 * Splits off a system message's `note`, the ending that changes between requests. Only the rest is
 * worth caching.
 */
function withNoteApart(message: BaseMessage): TemplateMessage[] {
  const whole = forTemplate(message);
  const { note } = message.additional_kwargs;
  if (whole.role !== "system" || typeof note !== "string") return [whole];
  return [whole.content.slice(0, -note.length).trimEnd(), note].map((content) => ({
    ...whole,
    content,
  }));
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
