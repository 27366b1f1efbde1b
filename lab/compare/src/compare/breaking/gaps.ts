// Finds gaps: values that a source schema allows and a target schema does not. It may report a gap
// that is not there, but misses none. It assumes that nobody sends a property that was never
// declared.
import { canonicalJson, isObject, type JsonObject } from "@larkspur/platform/json";
import { propertiesOf, requiredOf } from "@larkspur/platform/json-schema";
import { numbersIn, opaqueRules, outOfBounds } from "./limits.ts";
import { type Alternative, Document, TooComplex, TYPES, type Type, typeOf } from "./normal-form.ts";
import { isInRange, piecesOf } from "./ranges.ts";

export interface Gap {
  /** The path from the schema's root, with `*` for any item or property. */
  path: string[];
  /** The target lacks some values, requires a property, does not declare it, or has a rule of unknown effect. */
  kind: "values" | "required" | "undeclared" | "unknown";
  /** The values or the rule, in words. */
  what?: string;
  /** A key for the pair of subschemas that has the gap. Many paths may lead to the same pair. */
  place?: string;
}

/**
 * For `input`, the source is what callers send. For `output`, it is what the server sends, which may
 * have more fields than the target and must declare all of the target's.
 */
export type Direction = "input" | "output";

const MAX_STEPS = 200_000;
const MAX_DEPTH = 400;
const MAX_GAPS = 100;
const MAX_ROUTES = 3;

const TYPE_NAMES: Record<Type, string> = {
  null: "null",
  boolean: "true or false",
  integer: "whole numbers",
  fraction: "fractions",
  string: "text",
  array: "a list",
  object: "an object",
};

/** A part of what the source allows: all its values of one type, or a single value, given in `json`. */
interface Case {
  type: Type;
  parts: JsonObject[];
  json?: string;
}

export function gapsBetween(source: unknown, target: unknown, direction: Direction): Gap[] {
  return new Search(source, target, direction).gaps([source], [target], true);
}

class Search {
  readonly #source: Document;
  readonly #target: Document;
  readonly #direction: Direction;
  readonly #ids = new Map<unknown, number>();
  readonly #known = new Map<string, Gap[]>();
  /**
   * The pairs that are assumed to have no gap, so that a recursive schema ends. They are forgotten
   * if a pair that is still being searched turns out to have one.
   */
  readonly #assumed: string[] = [];
  #steps = 0;
  #depth = 0;

  constructor(source: unknown, target: unknown, direction: Direction) {
    this.#source = new Document(source);
    this.#target = new Document(target);
    this.#direction = direction;
  }

  /** The gaps from `source` to `target`. Each is a list of schemas, all of which a value must fit. */
  gaps(source: unknown[], target: unknown[], isRoot = false): Gap[] {
    const key = [isRoot, this.#keyOf(source), this.#keyOf(target)].join("|");
    const known = this.#known.get(key);
    if (known) return known;

    const mark = this.#assumed.push(key) - 1;
    this.#known.set(key, []);
    const found = this.#search(source, target, isRoot).map((gap) => ({ place: key, ...gap }));
    if (found.length > 0) for (const each of this.#assumed.splice(mark)) this.#known.delete(each);
    this.#known.set(key, found);
    return found;
  }

  #keyOf(schemas: unknown[]): string {
    for (const schema of schemas) if (!this.#ids.has(schema)) this.#ids.set(schema, this.#ids.size);
    return schemas.map((schema) => this.#ids.get(schema)).join();
  }

  #search(source: unknown[], target: unknown[], isRoot: boolean): Gap[] {
    const own = source.map((schema) => this.#source.fingerprint(schema));
    const others = target.map((schema) => this.#target.fingerprint(schema));
    if (own.join() === others.join() || target.length === 0) return [];
    this.#depth++;
    try {
      const alternatives = this.#target.alternatives(target);
      const cases = this.#source.alternatives(source).flatMap(casesOf);
      const all = cases.flatMap((each) => this.#inUnion(each, alternatives, isRoot));
      const distinct = [...new Map(all.map((gap) => [JSON.stringify(gap), gap])).values()];
      const routes = Map.groupBy(distinct, (gap) =>
        JSON.stringify({ ...gap, path: gap.path.at(-1) }),
      );
      const shortest = (gaps: Gap[]): Gap[] =>
        gaps.sort((a, b) => a.path.length - b.path.length).slice(0, MAX_ROUTES);
      return [...routes.values()].flatMap(shortest).slice(0, MAX_GAPS);
    } catch (error) {
      if (!(error instanceof TooComplex)) throw error;
      return [{ path: [], kind: "unknown", what: "a schema too tangled to work through" }];
    } finally {
      this.#depth--;
    }
  }

  /**
   * The gaps of a case in a union. A range that no single alternative allows may be covered by
   * several together.
   */
  #inUnion(each: Case, alternatives: Alternative[], isRoot: boolean): Gap[] {
    const whole = this.#inBest(each, alternatives, isRoot);
    const ofType = alternatives.filter(({ types }) => types.includes(each.type));
    if (whole.length === 0 || each.json !== undefined || ofType.length < 2) return whole;

    const gaps = piecesOf(each.type, each.parts, ofType)?.flatMap(
      ({ bounds, words, json }): Gap[] => {
        const parts = [...each.parts, bounds];
        const covering = ofType.filter(({ parts: own, values }) =>
          values ? json !== undefined && values.has(json) : isInRange(each.type, parts, own),
        );
        if (covering.length === 0) return [{ path: [], kind: "values", what: words }];
        return this.#inBest({ type: each.type, parts, json }, covering, isRoot);
      },
    );
    return gaps ?? whole;
  }

  /** The gaps in the alternative that comes nearest to allowing a case. */
  #inBest(each: Case, alternatives: Alternative[], isRoot: boolean): Gap[] {
    const { type, json } = each;
    const ofType = alternatives.filter(({ types }) => types.includes(type));
    const fitting = ofType.filter(
      ({ values }) => !values || (json !== undefined && values.has(json)),
    );
    const misses: Gap[][] = [];
    for (const { parts } of fitting) {
      if (this.#steps++ > MAX_STEPS || this.#depth > MAX_DEPTH) throw new TooComplex();
      const found = this.#inAlternative(each, parts, isRoot);
      if (found.length === 0) return [];
      misses.push(found);
    }
    const [best] = misses.sort((a, b) => a.length - b.length);
    // If a branch of a tagged union is gone, only its tag is reported, and not each of its fields.
    const tags = best?.filter(({ kind, path: [key = "", ...rest] }) => {
      const isTag = propertyOf(each.parts, key).some(
        (schema) => isObject(schema) && "const" in schema,
      );
      return isTag && kind === "values" && rest.length === 0 && each.json === undefined;
    });
    if (best) return tags?.length ? tags : best;
    if (json !== undefined) return [{ path: [], kind: "values", what: json }];

    const listed = ofType.flatMap(({ values = new Map() }) => [...values.keys()]);
    const but =
      listed.length > 0
        ? ` other than ${listed.slice(0, 10).join(", ")}${listed.length > 10 ? "…" : ""}`
        : "";
    return [{ path: [], kind: "values", what: TYPE_NAMES[type] + but }];
  }

  #inAlternative(
    { type, parts: source, json }: Case,
    target: JsonObject[],
    isRoot: boolean,
  ): Gap[] {
    const own = opaqueRules(type, source, this.#source);
    const rules = [...opaqueRules(type, target, this.#target)].filter(([rule]) => !own.has(rule));
    return [
      ...outOfBounds(type, source, target).map(
        (what): Gap => ({ path: [], kind: "values", what: json ?? what }),
      ),
      ...rules.map(([, what]): Gap => ({ path: [], kind: "unknown", what })),
      ...(type === "array" ? this.#inItems(source, target) : []),
      ...(type === "object" ? this.#inProperties(source, target, isRoot) : []),
    ];
  }

  #inItems(source: JsonObject[], target: JsonObject[]): Gap[] {
    const fixed = Math.max(...[...source, ...target].map((part) => tupleOf(part).length));
    const length = Math.max(Math.min(fixed + 1, ...numbersIn(source, "maxItems")), 0);
    return Array.from({ length }, (_, index) =>
      within(
        index < fixed ? String(index) : "*",
        this.gaps(itemOf(source, index), itemOf(target, index)),
      ),
    ).flat();
  }

  #inProperties(source: JsonObject[], target: JsonObject[], isRoot: boolean): Gap[] {
    const [own, other] = [shapeOf(source, isRoot), shapeOf(target, isRoot)];
    const isInput = this.#direction === "input";
    const keys = new Set([...own.declared, ...other.declared, ...own.required, ...other.required]);

    const named = [...keys].flatMap((key): Gap[] => {
      const [inSource, inTarget] = [own, other].map(
        ({ declared, required }) => declared.has(key) || required.has(key),
      );
      if (isInput ? !inTarget && !other.isTable : !inSource)
        return [{ path: [key], kind: "undeclared" }];
      const isMissing = other.required.has(key) && !own.required.has(key);
      const isChecked = isInput ? inSource || own.isTable : inTarget || other.isTable;
      const inner = isChecked ? this.gaps(propertyOf(source, key), propertyOf(target, key)) : [];
      return [
        ...(isMissing ? [{ path: [key], kind: "required" as const }] : []),
        ...within(key, inner),
      ];
    });

    const [rest, restOfTarget] = [propertyOf(source), propertyOf(target)];
    if (!restOfTarget.includes(false))
      return [...named, ...within("*", this.gaps(rest, restOfTarget))];
    const isNewlyClosed = isInput && !rest.includes(false);
    return isNewlyClosed
      ? [...named, { path: [], kind: "values", what: "undeclared properties" }]
      : named;
  }
}

function casesOf({ parts, types, values }: Alternative): Case[] {
  const few = { null: [null], boolean: [true, false] } as Partial<Record<Type, unknown[]>>;
  return TYPES.filter((type) => types.includes(type)).flatMap((type): Case[] => {
    const listed = values
      ? [...values.values()].filter((value) => typeOf(value) === type)
      : few[type];
    if (!listed) return [{ type, parts }];
    return listed.map((value) => ({
      type,
      parts: [...parts, exactly(value)],
      json: canonicalJson(value),
    }));
  });
}

/** A schema that describes the size and contents of one value. */
function exactly(value: unknown): JsonObject {
  if (typeof value === "string")
    return { minLength: [...value].length, maxLength: [...value].length };
  if (Array.isArray(value))
    return {
      minItems: value.length,
      maxItems: value.length,
      prefixItems: value.map((item) => ({ const: item })),
    };
  if (!isObject(value)) return { minimum: value, maximum: value };
  const required = Object.keys(value);
  const properties = Object.fromEntries(required.map((key) => [key, { const: value[key] }]));
  return {
    properties,
    required,
    additionalProperties: false,
    minProperties: required.length,
    maxProperties: required.length,
  };
}

/**
 * The properties that an object declares and requires. It is a table, with data for keys, if it
 * gives a type to undeclared properties, or is nested and declares none.
 */
function shapeOf(
  parts: JsonObject[],
  isRoot: boolean,
): { declared: Set<string>; required: Set<string>; isTable: boolean } {
  const declared = new Set(parts.flatMap((part) => Object.keys(propertiesOf(part))));
  const rest = propertyOf(parts);
  const isTyped = rest.some((schema) => isObject(schema) && Object.keys(schema).length > 0);
  const hasPatterns = parts.some((part) => "patternProperties" in part);
  return {
    declared,
    required: new Set(parts.flatMap(requiredOf).map(String)),
    isTable: !rest.includes(false) && (isTyped || hasPatterns || (declared.size === 0 && !isRoot)),
  };
}

/** The schemas of a property, or with no key, of any that is not declared. */
function propertyOf(parts: JsonObject[], key?: string): unknown[] {
  return parts.flatMap((part) => {
    const properties = propertiesOf(part);
    if (key !== undefined && Object.hasOwn(properties, key)) return [properties[key]];
    return "patternProperties" in part || part.additionalProperties === undefined
      ? []
      : [part.additionalProperties];
  });
}

function tupleOf({ prefixItems, items }: JsonObject): unknown[] {
  return [prefixItems, items].find(Array.isArray) ?? [];
}

function itemOf(parts: JsonObject[], index: number): unknown[] {
  return parts
    .map(
      (part) =>
        tupleOf(part)[index] ?? (Array.isArray(part.items) ? part.additionalItems : part.items),
    )
    .filter((schema) => schema !== undefined);
}

function within(key: string, gaps: Gap[]): Gap[] {
  return gaps.map((gap) => ({ ...gap, path: [key, ...gap.path] }));
}
