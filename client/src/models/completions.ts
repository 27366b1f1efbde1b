// Chat Completions for services other than OpenAI. LangChain's class drops the fields that some of
// them need sent back, and any text that comes as a list of parts.
import type { BaseMessage } from "@langchain/core/messages";
import type { ChatGenerationChunk } from "@langchain/core/outputs";
import { ChatOpenAICompletions, type OpenAIClient } from "@langchain/openai";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { portable } from "./provider-fields.ts";
import type { Quirk } from "./quirks.ts";

type Chunk = OpenAIClient.Chat.ChatCompletionChunk;
type Request = Parameters<ChatOpenAICompletions["_streamResponseChunks"]>;

/** The provider's own fields of one reply. They are stored among its `additional_kwargs`. */
export interface ProviderFields {
  /** DeepSeek's reasoning. */
  reasoning_content?: string;
  /** Ollama's reasoning. */
  reasoning?: string;
  /** OpenRouter's reasoning. */
  reasoning_details?: JsonObject[];
  /** Gemini's thought signatures, one for each call. */
  extra_content?: unknown[];
}

/** The signature that Google documents for a call that its model did not make. */
const NO_SIGNATURE = { google: { thought_signature: "skip_thought_signature_validator" } };

/**
 * A chat model that keeps the provider's own fields of its reply, so each request needs a new one.
 */
export class CompatibleChat extends ChatOpenAICompletions {
  quirks = new Set<Quirk>();
  readonly received: ProviderFields = {};
  #history: BaseMessage[] = [];

  override _streamResponseChunks(
    ...[messages, ...rest]: Request
  ): AsyncGenerator<ChatGenerationChunk> {
    this.#history = messages;
    return super._streamResponseChunks(messages.map(portable), ...rest);
  }

  // @ts-expect-error The library also has a form that does not stream, which is never used here.
  override async completionWithRetry(
    request: OpenAIClient.Chat.ChatCompletionCreateParamsStreaming,
    options?: OpenAIClient.RequestOptions,
  ): Promise<AsyncIterable<Chunk>> {
    const messages = request.messages.map((message, index) =>
      message.role === "assistant" ? this.#withFields(message, index) : message,
    );
    return this.#normalized(await super.completionWithRetry({ ...request, messages }, options));
  }

  #withFields<Sent extends { tool_calls?: object[] }>(message: Sent, index: number): Sent {
    const own: ProviderFields = this.#history[index]?.additional_kwargs.providerFields ?? {};
    const unsigned =
      this.quirks.has("signatures") && !own.extra_content ? [NO_SIGNATURE] : undefined;
    const extras = own.extra_content ?? unsigned;
    return {
      ...message,
      reasoning_content: own.reasoning_content ?? (this.quirks.has("reasoning") ? "" : undefined),
      reasoning_details: own.reasoning_details,
      reasoning: own.reasoning,
      tool_calls: message.tool_calls?.length
        ? message.tool_calls.map((call, at) => ({
            ...call,
            extra_content: extras?.[at] ?? undefined,
          }))
        : undefined,
    };
  }

  async *#normalized(chunks: AsyncIterable<Chunk>): AsyncGenerator<Chunk> {
    const calls: string[] = [];
    for await (const chunk of chunks) {
      const [choice] = chunk.choices ?? [];
      if (choice) {
        const { content, refusal, tool_calls, ...delta }: Chunk["choices"][0]["delta"] =
          choice.delta ?? {};
        this.#keepReasoning(delta);
        for (const call of tool_calls ?? []) this.#keepExtra(call, calls);
        // Some services omit `role`, and the library then drops their calls. It also drops a refusal.
        choice.delta = { role: "assistant", content: textIn(content) || refusal, tool_calls };
        choice.finish_reason ||= null;
      }
      yield chunk;
    }
    // `reasoning` is needed only to go on from a call, and OpenRouter's repeats its details.
    if (calls.length === 0 || this.received.reasoning_details) delete this.received.reasoning;
  }

  #keepReasoning(delta: JsonObject): void {
    const { received } = this;
    for (const field of ["reasoning_content", "reasoning"] as const)
      if (typeof delta[field] === "string")
        received[field] = (received[field] ?? "") + delta[field];
    for (const piece of [delta.reasoning_details].flat().filter(isObject)) {
      received.reasoning_details ??= [];
      // A block of text comes in pieces, the last of which has the signature for the whole.
      const last = received.reasoning_details.at(-1);
      const field = piece.type === "reasoning.summary" ? "summary" : "text";
      const continues =
        last &&
        last.type === piece.type &&
        last.index === piece.index &&
        /\.(text|summary)$/.test(String(piece.type)) &&
        !last.signature;
      if (continues)
        Object.assign(last, piece, { [field]: `${last[field] ?? ""}${piece[field] ?? ""}` });
      else received.reasoning_details.push({ ...piece });
    }
  }

  #keepExtra(
    call: { index?: number; id?: string; function?: { name?: string } },
    calls: string[],
  ): void {
    const key = `${call.index} ${call.id ?? ""}`;
    const opens = call.function?.name && (!call.id || !calls.includes(key));
    if (opens) calls.push(key);
    if (!("extra_content" in call)) return;
    const own = opens ? -1 : calls.findLastIndex((each) => each.startsWith(`${call.index} `));
    this.received.extra_content ??= [];
    this.received.extra_content[own === -1 ? calls.length - 1 : own] = call.extra_content;
  }
}

/** Mistral sends a list of parts, of which some are its thinking. */
function textIn(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content
    .map((part) =>
      part?.type === "text" ? textIn(part.text) : typeof part === "string" ? part : "",
    )
    .join("");
}
