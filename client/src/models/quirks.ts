// Services differ in what they take. Each difference is learnt from the service's own refusal, since
// an address says nothing of what is behind it.
import { hash } from "node:crypto";
import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { memoize } from "@larkspur/platform/memoize";
import { changed, marksOf, textOf } from "../messages.ts";
import type { Refusal } from "./exchange.ts";

const REFUSALS = {
  /** OpenAI's newest models take tools only on the Responses API. */
  responsesApi: /\/v1\/responses|Responses API/i,
  /** Gemini wants a signature on each call, and DeepSeek its reasoning, even from another model. */
  signatures: /thought.?signature/i,
  reasoning: /reasoning_content/,
  /** Mistral takes only ids of nine letters and digits. Others refuse one that is long, or repeats. */
  plainIds: /tool.?(call|use)\S{0,8} ?ids?\b|tool_(calls|use)\S{0,8}\.id\b|call_id/i,
  plainSchemas: /function_declarations/,
  noUsageOption: /stream_options/,
};

/** `noUserAfterTool` is Mistral's. */
export type Quirk = keyof typeof REFUSALS | "noUserAfterTool" | "noImages";

/** What else to try, if anything. The last two are worded in too many ways to go by the words. */
export function quirkIn(
  { status, body }: Refusal,
  sent: BaseMessage[],
  known: Set<Quirk>,
): Quirk | undefined {
  const hasImages = sent.some((message) => marksOf(message).resultImages);
  // llama.cpp and Ollama answer 500 to an image that their model can't take.
  if (
    hasImages &&
    /(?<![\w-])(image|vision|multimodal)/i.test(body) &&
    status <= 500 &&
    status !== 429
  )
    return "noImages";
  if (![400, 404, 413, 422].includes(status)) return undefined;

  const named = Object.entries(REFUSALS).filter(([, words]) => words.test(body));
  const candidates = [
    ...named.map(([quirk]) => quirk as Quirk),
    ...(sent.some(followsResult) ? ["noUserAfterTool" as const] : []),
    ...(hasImages ? ["noImages" as const] : []),
  ];
  return candidates.find((quirk) => !known.has(quirk));
}

/** The thread as one service is to be sent it. */
export function withQuirks(
  messages: BaseMessage[],
  service: string,
  quirks: Set<Quirk>,
): BaseMessage[] {
  let sent = messages.map((message) =>
    marksOf(message).service === service ? message : portable(message),
  );
  if (quirks.has("noImages")) sent = sent.filter((message) => !marksOf(message).resultImages);
  if (quirks.has("plainIds")) sent = withPlainIds(sent);
  if (!quirks.has("noUserAfterTool")) return sent;
  return sent.flatMap((message, index, all) =>
    followsResult(message, index, all)
      ? [new AIMessage("I have the results."), message]
      : [message],
  );
}

function followsResult({ type }: BaseMessage, index: number, all: BaseMessage[]): boolean {
  return type === "human" && all[index - 1]?.type === "tool";
}

/** Just the text and the calls. A service may refuse another's fields, or a result's name. */
export const portable = memoize((message: BaseMessage): BaseMessage => {
  if (AIMessage.isInstance(message))
    return new AIMessage({ content: textOf(message), tool_calls: message.tool_calls });
  return message.name ? changed(message, { name: undefined }) : message;
});

/** Each new id comes from the call's place, so it is distinct, and the same in the next request. */
function withPlainIds(messages: BaseMessage[]): BaseMessage[] {
  let round = 0;
  const plain = (id = ""): string => hash("sha256", `${round} ${id}`).slice(0, 9);
  // A provider's own blocks hold the id as well, and it accepts those that it made.
  let isKept = false;
  return messages.map((message) => {
    if (AIMessage.isInstance(message)) {
      round++;
      isKept = typeof message.content !== "string";
      const tool_calls = message.tool_calls?.map((call) => ({ ...call, id: plain(call.id) }));
      return isKept ? message : changed(message, { tool_calls });
    }
    if (isKept || !ToolMessage.isInstance(message)) return message;
    return changed(message, { tool_call_id: plain(message.tool_call_id) });
  });
}
