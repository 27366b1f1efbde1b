// The places where two JSON values differ, and how a report words such a place.
import { canonicalJson, isObject } from "@larkspur/platform/json";

export interface DifferingValue {
  path: string[];
  a: unknown;
  b: unknown;
}

/** A text up to this long is quoted whole. */
const MAX_QUOTED_WHOLE = 300;
/** How much of a longer text is quoted on each side of the part that changed. */
const CONTEXT = 40;

export function differ(a: unknown, b: unknown): boolean {
  return a !== b && canonicalJson([a, a === undefined]) !== canonicalJson([b, b === undefined]);
}

/** The innermost values that differ. A value that one side lacks is `undefined` there. */
export function differingValues(a: unknown, b: unknown, path: string[] = []): DifferingValue[] {
  if ((isObject(a) && isObject(b)) || (Array.isArray(a) && Array.isArray(b))) {
    const [inA, inB] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
    return [...new Set([...inA.keys(), ...inB.keys()])].flatMap((key) =>
      differingValues(inA.get(key), inB.get(key), [...path, key]),
    );
  }
  return differ(a, b) ? [{ path, a, b }] : [];
}

/**
 * Describes a change, as in `was 1, and is 2`. Of two long texts, it quotes only the part that
 * changed.
 */
export function wasAndIs(a: unknown, b: unknown): string {
  const [before, after] = typeof a === "string" && typeof b === "string" ? excerpts(a, b) : [a, b];
  return `was ${quoted(before)}, and is ${quoted(after)}`;
}

export function quoted(value: unknown): string {
  if (value === undefined) return "not set";
  const text = canonicalJson(value);
  const most = 2 * MAX_QUOTED_WHOLE;
  return text.length > most
    ? `${text.slice(0, MAX_QUOTED_WHOLE)}…${text.slice(-MAX_QUOTED_WHOLE)}`.toWellFormed()
    : text;
}

function excerpts(a: string, b: string): string[] {
  if (Math.max(a.length, b.length) <= MAX_QUOTED_WHOLE) return [a, b];
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [start, end] = [Math.max(head - CONTEXT, 0), Math.max(tail - CONTEXT, 0)];
  return [a, b].map((text) =>
    `${start ? "…" : ""}${text.slice(start, text.length - end)}${end ? "…" : ""}`.toWellFormed(),
  );
}
