// Whether data is what a task expects, and if not, the first thing that is wrong with it.
import { isObject } from "@larkspur/platform/json";

/** Text as it is compared: models vary in case, accents, quotes, dashes and spacing. */
export function folded(text: string): string {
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

/**
 * An object may have more keys than its pattern. A list must have just the pattern's items, in any
 * order, so that one too many is a mismatch.
 */
export function mismatch(pattern: unknown, value: unknown, path = ""): string | undefined {
  const wrong = (wanted: string): string =>
    `${path || "the result"} is ${JSON.stringify(value) ?? "missing"}, not ${wanted}`;

  if (Array.isArray(pattern))
    return Array.isArray(value) ? listMismatch(pattern, value, path) : wrong("a list");
  if (!isObject(pattern)) {
    const same =
      pattern === value ||
      (isText(pattern) && isText(value) && folded(`${pattern}`) === folded(`${value}`));
    return same ? undefined : wrong(JSON.stringify(pattern));
  }
  if (Array.isArray(pattern.$any)) {
    const fits = pattern.$any.some((choice) => !mismatch(choice, value));
    return fits ? undefined : wrong(`one of ${JSON.stringify(pattern.$any)}`);
  }
  if (!isObject(value)) return wrong("an object");
  return Object.entries(pattern)
    .map(([key, inner]) => mismatch(inner, value[key], path ? `${path}.${key}` : key))
    .find(Boolean);
}

/** A number counts, so that `"4"` in a file of tasks does not fail every run. */
function isText(value: unknown): value is string | number {
  return typeof value === "string" || typeof value === "number";
}

function listMismatch(patterns: unknown[], items: unknown[], path: string): string | undefined {
  if (items.length !== patterns.length)
    return `${path || "the result"} holds ${items.length}, not ${patterns.length}`;

  // A loose pattern may take the only item that fits a strict one, so a taken item's pattern is
  // asked to move on to another.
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
