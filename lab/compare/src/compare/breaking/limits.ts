// Compares the keywords that limit a value as a whole: bounds, and rules such as `pattern`, whose
// effect we can't work out.
import type { JsonObject } from "@larkspur/platform/json";
import { propertiesOf } from "@larkspur/platform/json-schema";
import { type Document, OPAQUE, type Type } from "./normal-form.ts";

export const SIZES: Partial<
  Record<Type, [least: string, most: string, subject: string, unit: string]>
> = {
  string: ["minLength", "maxLength", "text", "characters"],
  array: ["minItems", "maxItems", "a list", "items"],
  object: ["minProperties", "maxProperties", "an object", "properties"],
};

/**
 * The rules whose effect we can't work out. Each is a group of keywords that act together, with the
 * types that it applies to, if not to all.
 */
const OPAQUE_RULES: [keywords: string[], types?: Type[]][] = [
  [["pattern"], ["string"]],
  [["format"], ["string", "integer", "fraction"]],
  [["contains", "minContains", "maxContains"], ["array"]],
  [["unevaluatedItems"], ["array"]],
  [["patternProperties", "additionalProperties"], ["object"]],
  ...[
    "propertyNames",
    "dependencies",
    "dependentRequired",
    "dependentSchemas",
    "unevaluatedProperties",
  ].map((keyword): [string[], Type[]] => [[keyword], ["object"]]),
  [["if", "then", "else"]],
  ...["not", "$dynamicRef", "$recursiveRef", OPAQUE].map((keyword): [string[]] => [[keyword]]),
];

export function numbersIn(parts: JsonObject[], keyword: string): number[] {
  return parts.flatMap((part) => (typeof part[keyword] === "number" ? part[keyword] : []));
}

/** In words, the values of a type that are within the source's bounds and outside the target's. */
export function outOfBounds(type: Type, source: JsonObject[], target: JsonObject[]): string[] {
  if (type === "integer" || type === "fraction") return outOfRange(type, source, target);
  const [least, most, subject, unit] = SIZES[type] ?? [];
  if (!least || !most) return [];

  const floor = (parts: JsonObject[]): number => Math.max(0, ...numbersIn(parts, least));
  const ceiling = (parts: JsonObject[]): number => Math.min(...numbersIn(parts, most));
  const isUnique = (parts: JsonObject[]): boolean =>
    parts.some((part) => part.uniqueItems === true);
  return [
    floor(target) > floor(source) && `${subject} of under ${floor(target)} ${unit}`,
    ceiling(target) < ceiling(source) && `${subject} of over ${ceiling(target)} ${unit}`,
    type === "array" &&
      isUnique(target) &&
      !isUnique(source) &&
      ceiling(source) > 1 &&
      "a list with an item twice",
  ].filter((text) => typeof text === "string");
}

function outOfRange(type: Type, source: JsonObject[], target: JsonObject[]): string[] {
  const ends = (["minimum", "maximum"] as const).flatMap((keyword) => {
    const [own, other] = [boundOf(source, keyword, type), boundOf(target, keyword, type)];
    if (other.at < own.at || (other.at === own.at && (own.isOpen || !other.isOpen))) return [];
    const [at, way] = keyword === "minimum" ? [other.at, "below"] : [-other.at, "above"];
    return other.isOpen
      ? `numbers from ${at} ${way === "below" ? "down" : "up"}`
      : `numbers ${way} ${at}`;
  });

  const steps = [...numbersIn(source, "multipleOf"), ...(type === "integer" ? [1] : [])];
  const [low, high] = [boundOf(source, "minimum", type).at, -boundOf(source, "maximum", type).at];
  const known = low === high ? [low, ...steps] : steps;
  const missed = numbersIn(target, "multipleOf").filter(
    (step) => !known.some((own) => isMultiple(own, step)),
  );
  return [...ends, ...missed.map((step) => `numbers that are no multiple of ${step}`)];
}

/** Allows for binary rounding, by which 0.3 / 0.1 is not quite 3. */
function isMultiple(number: number, step: number): boolean {
  const times = number / step;
  if (Number.isInteger(step)) return Number.isInteger(times);
  return Math.abs(times - Math.round(times)) <= 2 * Number.EPSILON * Math.abs(times);
}

/** The tightest bound at one end. A maximum is negated, so that larger is tighter at both. */
function boundOf(
  parts: JsonObject[],
  keyword: "minimum" | "maximum",
  type: Type,
): { at: number; isOpen: boolean } {
  const [sign, exclusive] =
    keyword === "minimum" ? [1, "exclusiveMinimum"] : [-1, "exclusiveMaximum"];
  const tightest = (numbers: number[]): number =>
    Math.max(...numbers.map((number) => number * sign));
  // In JSON Schema draft 4, `exclusiveMinimum` is a boolean that modifies `minimum`, and likewise
  // for the maximum.
  const flagged = parts.filter((part) => part[exclusive] === true);
  const open = tightest([...numbersIn(parts, exclusive), ...numbersIn(flagged, keyword)]);
  const closed = tightest(numbersIn(parts, keyword));
  if (type === "integer")
    return { at: Math.max(Math.floor(open) + 1, Math.ceil(closed)), isOpen: false };
  return { at: Math.max(open, closed), isOpen: open >= closed };
}

/**
 * Maps the fingerprint of each rule that we can't analyse to its name. Such rules can only be
 * compared for equality.
 */
export function opaqueRules(
  type: Type,
  parts: JsonObject[],
  document: Document,
): Map<string, string> {
  const rules = parts.flatMap((part) =>
    OPAQUE_RULES.flatMap(([keywords, types]): [string, string][] => {
      const [first = ""] = keywords;
      const value = part[first];
      if (value === undefined || types?.includes(type) === false) return [];
      // Zod adds this rule to every record, and it refuses nothing.
      if (first === "propertyNames" && JSON.stringify(value) === '{"type":"string"}') return [];

      const names = first === "patternProperties" ? Object.keys(propertiesOf(part)).sort() : [];
      const rule = first.startsWith("unevaluated")
        ? part
        : [first, names, ...keywords.map((keyword) => part[keyword] ?? null)];
      const name = first === OPAQUE ? Object.keys(value ?? {}).join() : first;
      return [
        [
          document.fingerprint(rule),
          typeof value === "string" ? `${name} ${JSON.stringify(value)}` : name,
        ],
      ];
    }),
  );
  return new Map(rules);
}
