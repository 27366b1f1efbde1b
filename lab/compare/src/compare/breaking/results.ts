// Finds the content blocks and fields that A's result has and B's has lost.
import { count } from "@larkspur/platform/format";
import { isLongInteger, isObject, type JsonObject } from "@larkspur/platform/json";

const MAX_LISTED = 5;

/** In words, the kinds of block that B's reply lacks, or for images and audio, has fewer of. */
export function lostBlocks(a: JsonObject, b: JsonObject): string[] {
  const [before, after] = [blocksByKind(a), blocksByKind(b)];
  return [...before].flatMap(([kind, { length }]) => {
    const left = after.get(kind)?.length ?? 0;
    if (left === 0) return `its ${kind} content`;
    return left < length && /^(image|audio)$/.test(kind) ? `some of its ${kind} content` : [];
  });
}

/** The blocks of a tool's result, a resource or a prompt, by kind. An empty block counts as missing. */
function blocksByKind({ content, contents, messages }: JsonObject): Map<string, JsonObject[]> {
  const blocks = ([content, contents, messages].find(Array.isArray) ?? [])
    .filter(isObject)
    .map((block) => (isObject(block.content) ? block.content : block))
    .filter(({ text, data, blob }) => (text ?? data ?? blob) !== "");
  return Map.groupBy(blocks, ({ type, blob }) => String(type ?? (blob ? "binary" : "text")));
}

/**
 * Describes the fields that B lost, emptied or gave another type. With `mayBeNull`, A's own schema allows
 * B's nulls, so they are no loss.
 */
export function lostFields(
  a: unknown,
  b: unknown,
  root = "structuredContent",
  mayBeNull = false,
): string[] {
  const lost = a === undefined ? [] : lostAt([a], b === undefined ? [] : [b], root);
  return lost.filter((text) => !(mayBeNull && text.endsWith(", and is null"))).slice(0, MAX_LISTED);
}

/** `a` and `b` are all the values at a path, since two lists may hold their items in different orders. */
function lostAt(a: unknown[], b: unknown[], path: string): string[] {
  if (b.length === 0) return [`${path} is gone`];
  const [before, after] = [a, b].map((values) => new Set(values.map(typeOf))) as [
    Set<string>,
    Set<string>,
  ];
  const [was] = [...before].filter((type) => type !== "null");
  const [odd] = after.difference(before);
  if (was && odd) return [`${path} was ${was}, and is ${odd}`];

  const [itemsA, itemsB] = [a.filter(Array.isArray).flat(), b.filter(Array.isArray).flat()];
  // A broken query often gives no rows and no error, and none of its items' fields is left to check.
  if (itemsA.length > 0 && itemsB.length === 0 && b.some(Array.isArray))
    return [`${path} had ${count(itemsA.length, "item")}, and is empty`];
  const [fieldsA, fieldsB] = [fieldsOf(a), fieldsOf(b)];
  return [
    ...(itemsA.length > 0 && itemsB.length > 0 ? lostAt(itemsA, itemsB, `${path}.*`) : []),
    ...(b.some(isObject) ? [...fieldsA] : []).flatMap(([key, values]) =>
      lostAt(values, fieldsB.get(key) ?? [], `${path}.${key}`),
    ),
  ];
}

function fieldsOf(values: unknown[]): Map<string, unknown[]> {
  const groups = Map.groupBy(values.filter(isObject).flatMap(Object.entries), ([key]) => key);
  return new Map([...groups].map(([key, entries]) => [key, entries.map(([, value]) => value)]));
}

function typeOf(value: unknown): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "a list";
  if (isLongInteger(value)) return "a number";
  return isObject(value) ? "an object" : `a ${typeof value}`;
}
