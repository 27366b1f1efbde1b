// Runs a model for one request, and gives its reply in the pieces that Chat Completions streams.
import { randomUUID } from "node:crypto";
import type { UsageMetadata } from "@langchain/core/messages";
import { CallJoiner } from "../call-joiner.ts";
import { cutShortBy, TOO_LONG } from "../cut-short.ts";
import type { Model } from "../graph/context.ts";
import { textOf } from "../messages.ts";
import { ApiError } from "./error.ts";
import type { ChatRequest } from "./request.ts";

/**
 * No tokenizer fits more characters of real text in a token, so a far longer request is refused
 * without being counted.
 */
const MOST_CHARACTERS_A_TOKEN = 32;

export interface Ending {
  tool_calls?: {
    index: number;
    id: string;
    type: "function";
    function: { name: string; arguments: string };
  }[];
  finish_reason: "stop" | "length" | "tool_calls";
  usage: { prompt_tokens: number; completion_tokens: number; total_tokens: number };
}

/** Yields the reply's text as it is written, and then how the reply ended. */
export async function* complete(
  model: Model,
  request: ChatRequest,
  options: { signal: AbortSignal; onProgress: (activity: string, done: number) => void },
): AsyncGenerator<string | Ending, void> {
  const { messages, tools, stop, maxTokens } = request;
  const count = model.tokenCounter?.text ?? ((text: string): number => Math.ceil(text.length / 4));
  const prompt = messages.map(textOf).join("\n");
  const limit = model.profile.maxInputTokens ?? Number.POSITIVE_INFINITY;
  if (prompt.length > limit * MOST_CHARACTERS_A_TOKEN || count(prompt) > limit)
    throw new ApiError(
      `The messages are longer than the model's context of ${limit} tokens. Send less, or raise --context-tokens.`,
      "messages",
    );

  const bound = (tools.length > 0 && model.bindTools?.(tools)) || model;
  const calls = new CallJoiner();
  // The end of the text may be the start of a stop sequence, so it is held back.
  const held = Math.max(1, ...stop.map(({ length }) => length)) - 1;
  let [text, sent, pieces] = ["", 0, 0];
  let cut: "stop" | "length" | undefined;
  let usage: UsageMetadata | undefined;

  for await (const chunk of await bound.stream(messages, options)) {
    // A local model streams a token at a time.
    if (chunk.text && ++pieces > maxTokens) cut = "length";
    else text += chunk.text;
    const stopAt = Math.min(
      ...stop.map((each) => text.indexOf(each, sent)).filter((at) => at >= 0),
    );
    if (Number.isFinite(stopAt)) [text, cut] = [text.slice(0, stopAt), "stop"];
    if (cut) break;

    const ready = text
      .slice(sent, Math.max(sent, text.length - held))
      .replace(/\p{Surrogate}$/u, "");
    sent += ready.length;
    if (ready) yield ready;
    calls.add(chunk);
    usage = chunk.usage_metadata ?? usage;
    if (cutShortBy(chunk) === TOO_LONG) cut = "length";
  }
  if (request.needsCall && calls.all.length === 0)
    throw new ApiError(
      'The model called no tool, and it can\'t be made to. Ask more plainly, or set tool_choice to "auto".',
      "tool_choice",
    );
  if (sent < text.length) yield text.slice(sent);

  const tool_calls = calls.all.map(({ id, ...called }, index) => ({
    index,
    id: id || `call_${randomUUID().slice(0, 8)}`,
    type: "function" as const,
    function: called,
  }));
  const prompt_tokens = usage?.input_tokens ?? count(prompt);
  const completion_tokens =
    usage?.output_tokens ?? count(text + calls.all.map((call) => call.arguments).join(""));
  yield {
    ...(tool_calls.length > 0 && { tool_calls }),
    finish_reason: tool_calls.length > 0 ? "tool_calls" : (cut ?? "stop"),
    usage: { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens },
  };
}
