// Services differ in what they take. Each difference is learnt from the service's own refusal, since
// an address says nothing of what is behind it.
import { hash } from "node:crypto";
import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { ownFieldsOf, withFields } from "../messages.ts";
import { hasProviderFields } from "./provider-fields.ts";
import type { Service } from "./service.ts";
import type { Refusal } from "./service-fetch.ts";

const REFUSALS = {
  /** OpenAI's newest models take tools only on the Responses API. */
  responsesApi: /\/v1\/responses|Responses API/i,
  /** Gemini wants a signature on each call, and DeepSeek its reasoning, even from another model. */
  signatures: /thought.?signature/i,
  reasoning: /reasoning_content/,
  /** Mistral takes only ids of nine letters and digits. Others refuse one that is long, or repeats. */
  plainIds: /tool.?(call|use)\S{0,8} ?ids?\b|tool_(calls|use)\S{0,8}\.id\b|call_id/i,
  /** Gemini refuses a tool whose name starts with a digit, and Anthropic an argument like `$filter`. */
  plainNames: /Invalid function name/i,
  plainKeys: /Property keys should match/i,
  plainSchemas: /function_declarations/,
  noUsageOption: /stream_options/,
  /** A service that copies Anthropic's API may have no cache, and an old model has shorter replies. */
  noCaching: /cache_control/,
  shortReplies: /max_tokens(?!.{0,20}context)/,
};

/** Anthropic names these in its refusals, but a proxy in front of it or a copy of its API may not. */
const OF_PROXIES = ["noCaching", "shortReplies"] as const;

/** A refusal with these words is probably about the provider's own fields in the history. */
const ABOUT_FIELDS = /signature|thinking|reasoning|encrypted/i;

/**
 * A way in which a service differs. Mistral has `noUserAfterTool`: it refuses a user message
 * straight after a result.
 */
export type Quirk = keyof typeof REFUSALS | "noUserAfterTool" | "noImages" | "noProviderFields";

/**
 * The quirk to try next after a refusal, if any. Services word the last three in too many ways to
 * match, so those are guessed from what was sent.
 */
export function quirkIn(
  { status, body }: Refusal,
  sent: BaseMessage[],
  known: Set<Quirk>,
  { provider, official }: Service,
): Quirk | undefined {
  const hasImages = sent.some((message) => ownFieldsOf(message).resultImages);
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
  const fields = sent.some(hasProviderFields) ? ["noProviderFields" as const] : [];
  const candidates = [
    ...named.map(([quirk]) => quirk as Quirk),
    ...(ABOUT_FIELDS.test(body) ? fields : []),
    ...(sent.some(followsResult) ? ["noUserAfterTool" as const] : []),
    ...(hasImages ? ["noImages" as const] : []),
    ...fields,
    ...(provider === "anthropic" && !official ? OF_PROXIES : []),
  ];
  return candidates.find((quirk) => !known.has(quirk));
}

/** The messages, adapted to one service's quirks. */
export function withQuirks(messages: BaseMessage[], quirks: Set<Quirk>): BaseMessage[] {
  let sent = messages;
  if (quirks.has("noImages")) sent = sent.filter((message) => !ownFieldsOf(message).resultImages);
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

/**
 * Gives each call an id of nine letters and digits. The id is a hash of the call's place, so it is
 * distinct, and is the same in the next request.
 */
function withPlainIds(messages: BaseMessage[]): BaseMessage[] {
  let round = 0;
  const plain = (id = ""): string => hash("sha256", `${round} ${id}`).slice(0, 9);
  // A reply with content blocks keeps its ids: the blocks hold them too, and a provider accepts ids
  // that it made.
  let isKept = false;
  return messages.map((message) => {
    if (AIMessage.isInstance(message)) {
      round++;
      isKept = typeof message.content !== "string";
      const tool_calls = message.tool_calls?.map((call) => ({ ...call, id: plain(call.id) }));
      return isKept ? message : withFields(message, { tool_calls });
    }
    if (isKept || !ToolMessage.isInstance(message)) return message;
    return withFields(message, { tool_call_id: plain(message.tool_call_id) });
  });
}
