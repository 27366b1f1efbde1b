// References such as `{{1.structuredContent.id}}`, by which a call uses a value from an earlier
// result of the same server.
import {
  isLongInteger,
  isObject,
  type JsonObject,
  mapValues,
  parseExact,
  parseVerbatim,
} from "@larkspur/platform/json";
import { errorIn } from "./outcome.ts";
import { UUID, UUID_OR_TIME } from "./volatile.ts";

/**
 * Matches a reference. An escaped one, such as `{{!1.id}}`, is plain text, and is sent without the
 * `!`.
 */
const REFERENCE = /\{\{(!*) *(\d+)\.([^{}\n]+)\}\}/g;
const WHOLE = new RegExp(`^${REFERENCE.source}$`);

export interface Reference {
  written: string;
  call: number;
  path: string[];
}

export class UnresolvedError extends Error {}

export function referencesIn(value: unknown): Reference[] {
  if (typeof value === "string") {
    return [...value.matchAll(REFERENCE)].flatMap(([written, bang, call, path = ""]) =>
      bang ? [] : { written, call: Number(call), path: stepsOf(path) },
    );
  }
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(referencesIn) : [];
}

/** Splits a path into its steps. `items[0].id` is the same as `items.0.id`. */
export function stepsOf(path: string): string[] {
  return path
    .trim()
    .replace(/\[(\d+|\*)\]/g, ".$1")
    .split(".");
}

/** Escapes anything in a text that looks like a reference, so that it is sent as it is. */
export function escaped(text: string): string {
  return text.replace(REFERENCE, (written) => `{{!${written.slice(2)}`);
}

/** A copy of a value with every string escaped, so that none is read as a reference. */
export function literal<Value>(value: Value): Value {
  const text = JSON.stringify(value, (_key, inner) =>
    typeof inner === "string" ? escaped(inner) : inner,
  );
  return parseVerbatim(text) as Value;
}

/** A copy with each reference filled in. A string that is only a reference takes the value's type. */
export function resolved(value: unknown, replies: JsonObject[]): unknown {
  if (Array.isArray(value)) return value.map((item) => resolved(item, replies));
  if (isObject(value)) return mapValues(value, (inner) => resolved(inner, replies));
  if (typeof value !== "string") return value;

  const filled = (written: string): unknown => {
    const [reference] = referencesIn(written);
    if (!reference) return written.replace("!", "");
    const found = valueAt(replies[reference.call - 1], reference.path);
    if (found !== undefined) return found;
    if (errorIn(replies[reference.call - 1] ?? {})?.notSent)
      throw new UnresolvedError(`it builds on call ${reference.call}, which was not sent`);
    throw new UnresolvedError(
      `the result of call ${reference.call} has no ${reference.path.join(".")}`,
    );
  };
  return WHOLE.test(value)
    ? filled(value)
    : value.replace(REFERENCE, (written) => asText(filled(written)));
}

export function valueAt(reply: JsonObject | undefined, path: string[]): unknown {
  const start = reply && path[0] === "text" ? { text: textIn(reply) } : reply;
  return path.reduce<unknown>(step, start);
}

/** The text of all the blocks of a tool's result, a resource or a prompt. */
export function textIn({ content, contents, messages }: JsonObject): string | undefined {
  const blocks = [content, contents, messages].find(Array.isArray)?.filter(isObject);
  return blocks
    ?.flatMap((block) => valueAt(block, ["content", "text"]) ?? block.text ?? [])
    .join("\n");
}

/** The words of a text that may be ids: those with a digit, other than times. */
export function idsIn(text: string): string[] {
  return (
    text
      .replace(UUID_OR_TIME, (found, uuid) => uuid ?? " ".repeat(found.length))
      .match(/[\w-]+/g)
      ?.filter((word) => /\d/.test(word)) ?? []
  );
}

/**
 * A number in a text, with any letters that are joined to it: `0.25`, `12ms`, `10:30` or `job-4f2`.
 * The path step `numbers` counts these.
 */
export const NUMBER = /(?<![\w-])[a-zA-Z_-]*\d[\w-]*(?:(?<=\d)[.:]\d[\w-]*)*/g;

/** The path steps that select a part of a text that is not JSON. */
const PARTS_OF_TEXT: Record<string, (text: string) => unknown> = {
  uuids: (text) => text.match(new RegExp(UUID, "g")) ?? [],
  ids: idsIn,
  numbers: (text) => text.match(NUMBER) ?? [],
  lines: (text) => text.split(/\r?\n/),
  number: (text) => (/^-?\d+(\.\d+)?$/.test(text) ? parseExact(text) : undefined),
};

function step(value: unknown, key: string): unknown {
  if (typeof value === "string") {
    const parsed = /^\s*[[{]/.test(value) ? step(parseExact(value), key) : undefined;
    return parsed !== undefined || !Object.hasOwn(PARTS_OF_TEXT, key)
      ? parsed
      : PARTS_OF_TEXT[key]?.(value);
  }
  if (typeof value === "number" || isLongInteger(value))
    return key === "text" ? asText(value) : undefined;
  if (Array.isArray(value) && key.startsWith("~")) return itemWith(value, key.slice(1));
  if (Array.isArray(value)) return /^-?\d+$/.test(key) ? value.at(Number(key)) : undefined;
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

/**
 * The item that a `~phrase` step selects: the first with a field equal to the phrase, or else the
 * first that contains it.
 */
function itemWith(items: unknown[], phrase: string): unknown {
  return (
    items.find((item) => isObject(item) && Object.values(item).includes(phrase)) ??
    items.find((item) => asText(item).includes(phrase))
  );
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}
