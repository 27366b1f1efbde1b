// Whether data is what a task expects, and if not, the first thing that is wrong with it.
import { isObject } from "@larkspur/platform/json";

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

/**
 * Describes the first way in which a value does not match a pattern. An object may have more keys
 * than its pattern. A list must have exactly the pattern's items, in any order.
 */
export function mismatch(pattern: unknown, value: unknown, path = ""): string | undefined {
  const wrong = (wanted: string): string =>
    `${path || "the result"} is ${JSON.stringify(value) ?? "missing"}, not ${wanted}`;

  if (Array.isArray(pattern))
    return Array.isArray(value) ? listMismatch(pattern, value, path) : wrong("a list");
  if (!isObject(pattern)) {
    const same =
      pattern === value ||
      (isText(pattern) && isText(value) && normalized(`${pattern}`) === normalized(`${value}`));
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

/** Whether a value is compared as text. A number is, so that `"4"` in a tasks file matches 4. */
function isText(value: unknown): value is string | number {
  return typeof value === "string" || typeof value === "number";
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
