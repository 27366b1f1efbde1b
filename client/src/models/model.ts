import type { BaseLanguageModelInput } from "@langchain/core/language_models/base";
import {
  BaseChatModel,
  type BaseChatModelCallOptions,
  type BindToolsInput,
} from "@langchain/core/language_models/chat_models";
import type { ModelProfile } from "@langchain/core/language_models/profile";
import { AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import { ChatGenerationChunk, type ChatResult } from "@langchain/core/outputs";
import type { Runnable } from "@langchain/core/runnables";
import type { ToolCall } from "../messages.ts";

/** A chat model that `--model` names. */
export type NamedModel = BaseChatModel & {
  /**
   * The name that the user is shown. The label of a script or of the manual model says that it is
   * no real model.
   */
  label: string;
  /**
   * Set if a script or a person answers in place of a model. The thread then stores the label with
   * each reply.
   */
  standIn?: boolean;
  /** Set if a turn's first reply, once it begins with words, never goes on to a call. */
  callsComeFirst?: boolean;
  /** Set if the model's service works on several requests at once, as a hosted one does. */
  isConcurrent?: boolean;
};

export const OTHER_MODELS =
  "For another model, set OPENAI_API_KEY, or use --model ollama:NAME or --model local:FILE. With --model manual, you play the model.";

export interface ReplyOptions extends BaseChatModelCallOptions {
  tools?: BindToolsInput[];
  /** Set by a caller that can discard text which it has been given, at a piece with `startsOver`. */
  mayStartOver?: boolean;
}

/** The base class of our own chat models. A subclass has only to stream a reply. */
export abstract class StreamingModel extends BaseChatModel<ReplyOptions> {
  readonly label: string;
  readonly #contextTokens: number | undefined;

  constructor(label: string, contextTokens?: number) {
    super({});
    this.label = label;
    this.#contextTokens = contextTokens;
  }

  protected abstract reply(
    messages: BaseMessage[],
    options: ReplyOptions,
  ): AsyncIterable<AIMessageChunk>;

  _llmType(): string {
    return this.label;
  }

  override get profile(): ModelProfile {
    return { maxInputTokens: this.#contextTokens, toolCalling: true };
  }

  override bindTools(
    tools: BindToolsInput[],
  ): Runnable<BaseLanguageModelInput, AIMessageChunk, ReplyOptions> {
    return this.withConfig({ tools });
  }

  override async *_streamResponseChunks(
    messages: BaseMessage[],
    options: ReplyOptions,
  ): AsyncGenerator<ChatGenerationChunk> {
    for await (const message of this.reply(messages, options))
      yield new ChatGenerationChunk({ text: message.text, message });
  }

  async _generate(messages: BaseMessage[], options: ReplyOptions): Promise<ChatResult> {
    const chunks = await Array.fromAsync(this._streamResponseChunks(messages, options));
    return { generations: [chunks.reduce((whole, chunk) => whole.concat(chunk))] };
  }
}

/** A whole reply that no model wrote. */
export function standInReply(
  label: string,
  text: string,
  calls: Omit<ToolCall, "id">[],
): AIMessageChunk {
  return new AIMessageChunk({
    content: text,
    additional_kwargs: { standIn: label },
    tool_call_chunks: calls.map(({ name, arguments: args }, index) => ({ index, name, args })),
  });
}
