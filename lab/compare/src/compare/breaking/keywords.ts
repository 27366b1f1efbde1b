// Names each keyword of a schema that has changed, such as a default, with its old and new value.
import { canonicalJson, isObject, type JsonObject } from "@larkspur/platform/json";
import { propertiesOf, requiredOf } from "@larkspur/platform/json-schema";
import { wasAndIs } from "../values.ts";
import type { Direction } from "./gaps.ts";
import { Document } from "./normal-form.ts";
import { breaking, type Change, harmless, subjectOf } from "./schemas.ts";

/**
 * The keywords that give a schema its structure. `schemaChanges` reports changes in them, so this
 * file does not.
 */
const STRUCTURE =
  /^(properties|required|\$ref|\$defs|definitions|allOf|anyOf|oneOf|items|prefixItems)$/;

/** The schemas that describe one place in a value, on each side. */
interface Place {
  path: string[];
  a: unknown[];
  b: unknown[];
  isRequired?: boolean;
}

export function keywordChanges(a: unknown, b: unknown, direction: Direction): Change[] {
  const [inA, inB] = [new Document(a), new Document(b)];
  const ids = new Map<unknown, number>();
  const idOf = (part: unknown): unknown => ids.get(part) ?? ids.set(part, ids.size).get(part);
  const visited = new Set<string>();
  const changes: Change[] = [];

  const places: Place[] = [{ path: [], a: [a], b: [b] }];
  // The loop adds to `places` as it goes, and so visits every nested schema.
  for (const place of places) {
    const [before, after] = [partsOf(place.a, inA), partsOf(place.b, inB)];
    const key = `${before.map(idOf)} ${after.map(idOf)} ${place.isRequired}`;
    if (visited.has(key)) continue;
    visited.add(key);
    changes.push(...changesAt(place, before, after, direction));

    const [innerA, innerB] = [innerSchemas(before), innerSchemas(after)];
    // `required` counts only outside a union, since another branch may not require the property.
    const required = new Set(before.length === 1 ? before.flatMap(requiredOf) : []);
    for (const [step, own] of innerA) {
      const other = innerB.get(step);
      const path = [...place.path, step];
      if (other) places.push({ path, a: own, b: other, isRequired: required.has(step) });
    }
  }
  return changes;
}

function changesAt(
  place: Place,
  before: JsonObject[],
  after: JsonObject[],
  direction: Direction,
): Change[] {
  const keywords = new Set([...before, ...after].flatMap(Object.keys));
  return [...keywords].flatMap((keyword) => {
    if (STRUCTURE.test(keyword)) return [];
    const [was, is] = [valuesOf(before, keyword), valuesOf(after, keyword)];
    const lost = [...was.keys()].filter((json) => !is.has(json));
    if (lost.length === 0 && was.size === is.size) return [];

    const shown = (values: Map<string, unknown>): unknown =>
      values.size > 1 ? [...values.values()] : [...values.values()][0];
    const text = `the ${keyword} of ${subjectOf(place, direction)} ${wasAndIs(shown(was), shown(is))}`;
    // Many generators write a default of null for any optional argument, and others write none.
    const isNewDefault =
      keyword === "default" && lost.some((json) => json !== "null" || is.size > 0);
    return isNewDefault && direction === "input" && !place.isRequired
      ? breaking(text, "callers that leave it out")
      : harmless(text);
  });
}

/** The values that these schemas give a keyword, keyed by their JSON. */
function valuesOf(parts: JsonObject[], keyword: string): Map<string, unknown> {
  const values = parts
    .filter((part) => Object.hasOwn(part, keyword))
    .map((part) => part[keyword])
    .filter((value) => keyword !== "additionalProperties" || !isObject(value));
  return new Map(values.map((value) => [canonicalJson(value), value]));
}

/** These schemas, and all that they refer to or combine. */
function partsOf(schemas: unknown[], document: Document): JsonObject[] {
  const parts = new Set(schemas.filter(isObject));
  for (const { $ref, allOf, anyOf, oneOf } of parts) {
    const target = typeof $ref === "string" && document.lookUp($ref);
    for (const part of [target, allOf, anyOf, oneOf].flat().filter(isObject)) parts.add(part);
  }
  return [...parts];
}

/** The schemas of each property or item, with `*` for any. */
function innerSchemas(parts: JsonObject[]): Map<string, unknown[]> {
  const entries = parts.flatMap((part): [string, unknown][] => [
    ...Object.entries(propertiesOf(part)),
    ...Object.entries([part.prefixItems, part.items].find(Array.isArray) ?? []),
    ...[part.items, part.additionalProperties]
      .filter(isObject)
      .map((schema): [string, unknown] => ["*", schema]),
  ]);
  const groups = Map.groupBy(entries, ([step]) => step);
  return new Map([...groups].map(([step, all]) => [step, all.map(([, schema]) => schema)]));
}
