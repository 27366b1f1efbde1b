// In plain words, how two answers differ.
import { count } from "@larkspur/platform/format";
import { isObject } from "@larkspur/platform/json";
import { hidesAnError } from "../calls/hidden-error.ts";
import { errorIn, type Outcome, type Reading } from "../calls/outcome.ts";
import { describeFirstDifference } from "./first-difference.ts";
import { differ } from "./values.ts";

/** Describes the differences between two answers that have the same status. */
export function explain(a: Reading, b: Reading): string[] {
  const sentences: string[] = [];
  if (differ(a.blocks, b.blocks))
    sentences.push(`A sends ${describeBlocks(a.blocks)}, and B sends ${describeBlocks(b.blocks)}.`);
  if ((a.structured === undefined) !== (b.structured === undefined))
    sentences.push(`Only ${a.structured === undefined ? "B" : "A"} sends structured content.`);
  else if (differ(a.structured, b.structured))
    sentences.push(`The structured content differs${where(a.structured, b.structured)}.`);
  if (a.forModel !== b.forModel)
    sentences.push(
      "The model would be sent different text.",
      ...describeFirstDifference(a.forModel ?? "", b.forModel ?? ""),
    );
  else if (a.status === "JSON-RPC error") sentences.push("The error's details differ.");
  if (sentences.length > 0) return sentences;
  return a.blocks.some((kind) => /image|audio|blob/.test(kind))
    ? ["The text is the same, but the binary data or a block's details differ."]
    : ["They differ only in details that the model is not sent."];
}

export function describeEndings(a: Outcome, b: Outcome): string {
  return `A ${describeEnding(a)}, and B ${describeEnding(b)}.`;
}

function describeEnding(outcome: Outcome): string {
  return {
    success: hidesAnError(outcome) ? "reports a success that holds an error" : "succeeds",
    "tool error": "fails with isError, which is meant for the model",
    "JSON-RPC error": `fails with JSON-RPC error ${outcome.code}, which is meant for the host`,
    "no answer": "gives no answer",
    "not sent": `was not sent it (${errorIn(outcome.reply)?.message.replace(/\.$/, "")})`,
  }[outcome.status];
}

/** Counts blocks by kind, as in "9 text/plain blocks, 1 image block". */
export function describeBlocks(blocks: string[]): string {
  const kinds = [...Map.groupBy(blocks, String)];
  return kinds.map(([kind, all]) => count(all.length, `${kind} block`)).join(", ") || "no blocks";
}

function where(a: unknown, b: unknown): string {
  if (!isObject(a) || !isObject(b)) return "";
  const keys = Object.keys({ ...a, ...b }).filter((key) => differ(a[key], b[key]));
  return keys.length > 0 ? ` in ${keys.join(", ")}` : "";
}
