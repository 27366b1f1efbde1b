// Whether a reply holds what its call's `expect` says that it must.
import { resultText } from "@larkspur/host/content";
import { type Redact, redacted } from "@larkspur/host/secrets";
import { type JsonObject, parseExact } from "@larkspur/platform/json";
import type { CallToolResult } from "@modelcontextprotocol/client";
import { mismatch, missingFrom } from "./match.ts";
import { errorIn, read } from "./outcome.ts";
import { asText, resolved, textIn, UnresolvedError } from "./references.ts";
import type { Request } from "./requests.ts";

/**
 * How the last of a side's replies misses what `request` expects, if it does. The secrets are hidden
 * first, since a miss quotes only the start of a value, and half of a secret would not be found.
 */
export function missOf(
  request: Request,
  replies: JsonObject[],
  redact: Redact,
): string | undefined {
  if (!request.expect) return undefined;
  const reply = redacted(replies.at(-1) ?? {}, redact);
  const { status, structured } = read(request, reply);
  if (status === "not sent") return "it was not sent";
  if (status === "no answer") return "it got no answer";
  if (status !== "success" && !request.isError) return "the result is an error";

  let expected: { contains?: unknown[]; matches?: unknown };
  try {
    expected = redacted(resolved(request.expect, replies) as typeof expected, redact);
  } catch (error) {
    if (error instanceof UnresolvedError) return error.message;
    throw error;
  }
  const { contains = [], matches } = expected;
  const text =
    errorIn(reply)?.message ??
    ("tool" in request ? resultText(reply as CallToolResult) : (textIn(reply) ?? ""));
  const wrong = matches !== undefined && mismatch(matches, structured ?? parseExact(text) ?? text);
  const missing = missingFrom(text, contains.map(asText));
  return wrong || (missing ? `the result lacks ${missing}` : undefined);
}
