// One request on both sides: whether the answers differ, and whether that would break a caller.
import { schemaProblem } from "@larkspur/host/catalog/validation";
import { canonicalJson, isObject, type JsonObject, parseExact } from "@larkspur/platform/json";
import { hidesAnError } from "../calls/hidden-error.ts";
import { errorIn, type Outcome, read, whyUnread } from "../calls/outcome.ts";
import { referencesIn, textIn } from "../calls/references.ts";
import { mayWrite, type Request } from "../calls/requests.ts";
import { type Finding, finding } from "../inspect/rules.ts";
import { Aligner } from "./align.ts";
import { lostBlocks, lostFields } from "./breaking/results.ts";
import { describeEndings, explain } from "./explain.ts";
import { type NoiseAdvice, noisyPaths } from "./noise.ts";
import { maskedValues, type PassedValue } from "./passed-over.ts";
import type { Answer, Side } from "./side.ts";

export interface ComparedCall extends NoiseAdvice {
  request: Request;
  a: JsonObject;
  b: JsonObject;
  same: boolean;
  /** Whether a caller of A could fail on B. It is also true with a `problem` or a `miss`. */
  breaking: boolean;
  differences: string[];
  /** Why the difference is breaking, and for whom. */
  hurts?: string;
  /** Why the call could not be compared. */
  problem?: string;
  /** How B's result misses the call's `expect`. */
  miss?: string;
  /** Whether the call failed on both sides, though it was not marked with `"isError": true`. */
  bothFail: boolean;
  /** Each reply's status, its blocks and the text that a model would get. */
  outcomes: Record<"a" | "b", Omit<Outcome, "reply">>;
  /** The side that lists the tool, prompt or resource, if only one does. */
  onlyOn?: "a" | "b";
  findings: Finding[];
}

/**
 * Sends a request to both sides and compares the answers. With a `refusal`, no running server is
 * sent it.
 */
export async function compareCall(
  [first, second]: [Side, Side],
  request: Request,
  aligner: Aligner = new Aligner([request]),
  refusal?: string,
): Promise<ComparedCall & { passedOver: PassedValue[] }> {
  // The sides are asked one after the other, since they may share their data.
  const a = await first.ask(request, refusal);
  const b = await second.ask(request, refusal);

  const isAlike = a.status === b.status && a.status !== "no answer" && a.status !== "not sent";
  const writes = mayWrite(request, (tool) => [first.tool(tool), second.tool(tool)]);
  aligner.see(a.plain, b.plain, writes);
  const { aligned, passedOver } = isAlike
    ? aligner.align(first.replies.length, a.plain, b.plain, [a.madeUp, b.madeUp])
    : { aligned: b.plain, passedOver: [] };
  const same = isAlike && canonicalJson(a.plain) === canonicalJson(aligned);

  const [inA, inB] = [first.offers(a.sent ?? request), second.offers(b.sent ?? request)];
  const onlyOn = inA === inB ? undefined : inA ? "a" : "b";
  const isHeldBack = referencesIn(request).some(
    ({ call }) => errorIn(second.replies[call - 1] ?? {})?.notSent,
  );
  const problem = problemOf(request, a, b, { inA, inB, isHeldBack });
  const hurts = problem
    ? undefined
    : harmOf(
        request,
        [a, b],
        aligned,
        "tool" in request ? first.tool(request.tool)?.outputSchema : undefined,
      );
  const miss = second.missOf(request);
  const flag = ({ entry }: Side, answer: Answer): Finding[] =>
    "tool" in request && hidesAnError(answer)
      ? [finding("error-as-success", entry.name, request.tool)]
      : [];

  const differences = (): string[] => {
    if (onlyOn && "tool" in request) return [`Only ${onlyOn.toUpperCase()} has this tool.`];
    if (!isAlike || a.code !== b.code) return [describeEndings(a, b)];
    return explain(read(request, a.plain, first.entry), read(request, aligned, first.entry));
  };
  return {
    request,
    a: a.reply,
    b: b.reply,
    same,
    breaking: Boolean(problem ?? hurts ?? miss),
    differences: same ? [] : differences(),
    mayBeNoise: isAlike && !same ? noisyPaths(a.plain, b.plain, aligned) : undefined,
    passedOver: isAlike ? [...passedOver, ...maskedValues(a, b)] : [],
    hurts,
    problem,
    miss: miss && `B misses what the call expects: ${miss}.`,
    bothFail:
      !request.isError &&
      [a, b].every(({ status }) => status === "tool error" || status === "JSON-RPC error"),
    outcomes: { a: summaryOf(a), b: summaryOf(b) },
    onlyOn,
    findings: [...flag(first, a), ...flag(second, b)],
  };
}

function problemOf(
  request: Request,
  a: Answer,
  b: Answer,
  { inA, inB, isHeldBack }: Record<"inA" | "inB" | "isHeldBack", boolean>,
): string | undefined {
  // A call that is new in B, or builds on one that is, has no answer in A to be compared with.
  const isNew = ((!inA && inB) || !a.sent) && b.status !== "not sent";
  // If only B lacks the tool, or the value that a reference names, that is a difference and not a
  // problem.
  const isLost = a.status === "success" && ((!b.sent && !isHeldBack) || (inA && !inB));
  for (const [letter, answer, isExcused] of [
    ["A", a, isNew],
    ["B", b, isLost],
  ] as const) {
    const unread = whyUnread(answer.reply);
    if (unread) return `Larkspur could not read ${letter}'s answer. ${unread}`;
    if (answer.status === "not sent" && !isExcused)
      return `${a.status === b.status ? "It was not sent" : `It was not sent to ${letter}`}: ${errorIn(answer.reply)?.message}`;
  }

  if (a.status === "success" || b.status === "success") return undefined;
  if (a.status === "no answer" && b.status === "no answer") return "Neither side answered.";
  if (request.isError) return undefined;
  const kind = "tool" in request ? "tool" : "resource" in request ? "resource" : "prompt";
  if (!inA && !inB)
    return `Neither side has this ${kind}. Check its name, or mark the call with "isError": true.`;
  if (request.isError === false)
    return "It is meant to work, and fails on both sides. Check that they have the data that it needs.";
  return undefined;
}

function harmOf(
  request: Request,
  [a, b]: [Answer, Answer],
  aligned: JsonObject,
  outputSchema: unknown,
): string | undefined {
  if (b.status === "no answer") return "Anyone who makes this call is left with no answer.";
  const worksOnB = b.status === "success" && !hidesAnError(b);
  if (a.status !== "success")
    return request.isError && worksOnB && a.status !== "not sent"
      ? "It is meant to fail, so whoever counts on its refusal is no longer protected."
      : undefined;

  // It is not breaking if B only sets `isError` on an error that A returned as a success.
  const isSameError =
    request.isError || b.status === "success" || b.forModel?.includes(a.forModel ?? "");
  if (hidesAnError(a) && isSameError) return undefined;
  if (!worksOnB) return "It worked on A, so anyone who makes this call would now fail.";

  const blocks = lostBlocks(a.plain, aligned);
  if (blocks.length > 0) return `Anyone who uses the result would miss ${blocks.join(" and ")}.`;

  const dataOf = (reply: JsonObject): unknown =>
    a.structured === undefined
      ? parseExact(/^\s*[[{].*/s.exec(textIn(reply) ?? "")?.[0] ?? "")
      : reply.structuredContent;
  const mayBeNull =
    isObject(outputSchema) && schemaProblem(outputSchema, b.structured) === undefined;
  const lost = lostFields(
    dataOf(a.plain),
    dataOf(aligned),
    a.structured === undefined ? "text" : "structuredContent",
    mayBeNull,
  );
  return lost.length > 0
    ? `Programs that read the result would fail: ${lost.join("; ")}.`
    : undefined;
}

export function summaryOf({
  reply: _reply,
  plain: _plain,
  unmasked: _unmasked,
  sent: _sent,
  madeUp: _madeUp,
  ...rest
}: Answer): Omit<Outcome, "reply"> {
  return rest;
}
