export type JsonObject = Record<string, unknown>;

/** Deeper JSON would overflow the stack of whatever walks it. */
export const MAX_DEPTH = 500;

/** Node has had these since 21, and TypeScript's library does not declare them. */
const { rawJSON, isRawJSON } = JSON as unknown as {
  rawJSON: (digits: string) => unknown;
  isRawJSON?: (value: unknown) => boolean;
};

export function isObject(value: unknown): value is JsonObject {
  return (
    typeof value === "object" && value !== null && !Array.isArray(value) && !isLongInteger(value)
  );
}

export function mapValues<From, To>(
  object: Record<string, From>,
  map: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));
}

/**
 * A number that `parseExact` or `parseVerbatim` kept as its digits. `JSON.stringify` writes those,
 * with no quotes.
 */
export function isLongInteger(value: unknown): boolean {
  return isRawJSON?.(value) ?? false;
}

/** The value of a JSON text, or nothing if it is not JSON or is nested past the limit. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return text.length > MAX_DEPTH && isTooDeep(value) ? undefined : value;
  } catch {
    return undefined;
  }
}

/** The same, but an integer that a number would round, such as a 64-bit id, keeps its digits. */
export function parseExact(text: string): unknown {
  const rounded = parseJson(text);
  if (rounded === undefined || !/\d{16}/.test(text)) return rounded;
  return JSON.parse(text, (_key, value, { source = "" }: { source?: string } = {}) =>
    /^-?\d{16,}$/.test(source) && String(value) !== source ? rawJSON(source) : value,
  );
}

/**
 * The same, but every number keeps its spelling, even `1.0` or `1e400`. It is for JSON that is only
 * passed on or shown, since such a number is no longer a `number`.
 */
export function parseVerbatim(text: string): unknown {
  const rounded = parseJson(text);
  if (rounded === undefined || JSON.stringify(rounded) === text) return rounded;
  return JSON.parse(text, (_key, value, { source = "" }: { source?: string } = {}) =>
    typeof value === "number" && String(value) !== source ? rawJSON(source) : value,
  );
}

export function isTooDeep(value: unknown): boolean {
  const nests = (inner: unknown): inner is object => typeof inner === "object" && inner !== null;
  let level = [value].filter(nests);
  for (let depth = 0; depth < MAX_DEPTH && level.length > 0; depth++)
    level = level.flatMap((each) => Object.values(each).filter(nests));
  return level.length > 0;
}

/** JSON with its keys sorted, so that equal values give equal text. */
export function canonicalJson(value: unknown, indent?: number): string {
  const sorted = (_key: string, inner: unknown): unknown =>
    isObject(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner;
  return JSON.stringify(value, sorted, indent);
}
