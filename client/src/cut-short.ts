// Why a reply ended before the model had finished it. Each API says so in its own way.
import type { AIMessageChunk } from "@langchain/core/messages";
import { isObject } from "@larkspur/platform/json";

export const TOO_LONG = "its limit on length";

const CUT_SHORT: Record<string, string> = {
  length: TOO_LONG,
  max_tokens: TOO_LONG,
  max_output_tokens: TOO_LONG,
  refusal: "the service's content filter",
  content_filter: "the service's content filter",
  model_length: TOO_LONG,
};

/** A service may name a fault of its own as the reason why a reply ended. */
const FAULT =
  /error|insufficient|malformed|fail|abort|exceed|safety|prohibited|recitation|blocklist/i;

/** What cut a reply short, if anything did, as the end of "It was cut short by …". */
export function cutShortBy({
  response_metadata,
  additional_kwargs,
}: AIMessageChunk): string | undefined {
  const { finish_reason, incomplete_details: details } = response_metadata;
  const ending = finish_reason ?? additional_kwargs.stop_reason;
  const reason = String((isObject(details) && details.reason) || ending);
  const isFault = ending === "incomplete" || FAULT.test(reason);
  return (
    CUT_SHORT[reason] ?? (isFault ? `a fault at the service (${reason.slice(0, 80)})` : undefined)
  );
}
