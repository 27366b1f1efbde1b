// Whether data is what a task or a call expects, and if not, the first thing that is wrong with it.
import { isLongInteger, isObject, type JsonObject } from "@larkspur/platform/json";
import * as z from "zod";

const words = z.string().trim().min(1, "it is empty");
const wordOrNumber = z.union([words, z.number().transform(String)]);

/** What `contains` takes: a text or a list of them. It always gives a list. */
export const oneOrMore = z.union(
  [wordOrNumber.transform((one) => [one]), z.array(wordOrNumber).min(1, "it is empty")],
  "expected some text, or a list of texts",
);

/** What `matches` takes: any JSON, in which each operator is written rightly. */
export const patternSchema = z.unknown().superRefine((pattern, context) => {
  const fault = patternFault(pattern, []);
  if (fault) context.addIssue({ code: "custom", ...fault });
});

const MAX_DEPTH = 32;
/** The most characters of a wrong value that are quoted. */
const MAX_QUOTED = 200;
const LIST_OPERATORS = ["$length", "$minLength", "$some"];

/** A misspelt or misused operator would otherwise be taken for a key of the data. */
function patternFault(
  pattern: unknown,
  path: (string | number)[],
): { path: (string | number)[]; message: string } | undefined {
  if (path.length > MAX_DEPTH)
    return { path: [], message: `it is nested more than ${MAX_DEPTH} deep` };
  const message = isObject(pattern) && operatorFault(pattern);
  if (message) return { path, message };
  const inner = Array.isArray(pattern)
    ? [...pattern.entries()]
    : Object.entries(isObject(pattern) ? pattern : {});
  return inner.map(([key, each]) => patternFault(each, [...path, key])).find(Boolean);
}

function operatorFault(pattern: JsonObject): string | undefined {
  const keys = Object.keys(pattern);
  if ("$any" in pattern && (!Array.isArray(pattern.$any) || keys.length > 1))
    return 'write a choice as {"$any": […]}, with no other key';
  if (!isListPattern(pattern)) return undefined;
  if (keys.some((key) => !LIST_OPERATORS.includes(key)))
    return `${LIST_OPERATORS.join(", ")} describe a list, so they go with no other key`;
  const { $length = 0, $minLength = 0 } = pattern;
  return [$length, $minLength].every((length) => Number.isInteger(length) && Number(length) >= 0)
    ? undefined
    : "a length is a whole number, such as 25";
}

function isListPattern(pattern: JsonObject): boolean {
  return LIST_OPERATORS.some((key) => key in pattern);
}

/** The parts that a text lacks, in quotes and joined by "and". It is empty if the text has them all. */
export function missingFrom(text: string, wanted: string[]): string {
  const all = normalized(text);
  return wanted
    .flatMap((part) => (all.includes(normalized(part)) ? [] : `"${part}"`))
    .join(" and ");
}

/** Text as it is compared: models vary in case, accents, quotes, dashes and spacing. */
export function normalized(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/\p{Pd}/gu, "-")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/** A text's words, with no case, accents or punctuation. */
export function wordsOf(text: string): string {
  return (normalized(text).match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
}

/**
 * Describes the first way in which a value does not match a pattern. An object may have more keys
 * than its pattern. A list must have exactly the pattern's items, in any order, unless the pattern
 * gives only its `$length`, its `$minLength`, or `$some` item that it must hold.
 */
export function mismatch(pattern: unknown, value: unknown, path = ""): string | undefined {
  const wrong = (wanted: string): string =>
    `${path || "the result"} is ${quoted(value)}, not ${wanted}`;

  if (Array.isArray(pattern))
    return Array.isArray(value) ? listMismatch(pattern, value, path) : wrong("a list");
  if (!isObject(pattern)) {
    const same =
      pattern === value || (isText(pattern) && isText(value) && textOf(pattern) === textOf(value));
    return same ? undefined : wrong(JSON.stringify(pattern));
  }
  if (Array.isArray(pattern.$any)) {
    if (pattern.$any.some((choice) => !mismatch(choice, value))) return undefined;
    // If only one choice has the value's keys, its fault says more than the whole list would.
    const [alike, another] = pattern.$any.filter(
      (choice) =>
        isObject(choice) && isObject(value) && Object.keys(choice).every((key) => key in value),
    );
    return alike && !another
      ? mismatch(alike, value, path)
      : wrong(`one of ${JSON.stringify(pattern.$any)}`);
  }
  if (isListPattern(pattern)) {
    if (!Array.isArray(value)) return wrong("a list");
    const { $length = value.length, $minLength = 0, $some } = pattern;
    const holds = `${path || "the result"} holds ${value.length}`;
    if (value.length !== $length) return `${holds}, not ${$length}`;
    if (value.length < Number($minLength)) return `${holds}, not ${$minLength} or more`;
    if ($some === undefined || value.some((item) => !mismatch($some, item))) return undefined;
    return `${holds}, and none matches ${JSON.stringify($some)}`;
  }
  if (!isObject(value)) return wrong("an object");
  return Object.entries(pattern)
    .map(([key, inner]) => mismatch(inner, value[key], path ? `${path}.${key}` : key))
    .find(Boolean);
}

/** Whether a value is compared as text. A number is, so that `"4"` in a tasks file matches 4. */
function isText(value: unknown): boolean {
  return typeof value === "string" || typeof value === "number" || isLongInteger(value);
}

function textOf(value: unknown): string {
  return normalized(typeof value === "string" ? value : JSON.stringify(value));
}

function quoted(value: unknown): string {
  const text = JSON.stringify(value) ?? "missing";
  return text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text;
}

function listMismatch(patterns: unknown[], items: unknown[], path: string): string | undefined {
  if (items.length !== patterns.length)
    return `${path || "the result"} holds ${items.length}, not ${patterns.length}`;

  // This is bipartite matching. A loose pattern may take the only item that fits a strict one, so
  // the pattern that holds an item tries to move to another.
  const fitting = patterns.map((pattern) =>
    items.flatMap((item, index) => (mismatch(pattern, item) ? [] : [index])),
  );
  const takenBy = new Map<number, number>();
  const place = (pattern: number, tried: Set<number>): boolean =>
    (fitting[pattern] ?? []).some((item) => {
      if (tried.has(item)) return false;
      tried.add(item);
      const holder = takenBy.get(item);
      if (holder !== undefined && !place(holder, tried)) return false;
      takenBy.set(item, pattern);
      return true;
    });

  const [unplaced] = [...patterns.keys()].filter((pattern) => !place(pattern, new Set()));
  if (unplaced === undefined) return undefined;
  const spare = items.findIndex((_, index) => !takenBy.has(index));
  return mismatch(patterns[unplaced], items[spare], `${path}[${spare}]`);
}
