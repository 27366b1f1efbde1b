// A JSON Schema as a list of alternatives, with its `$ref`, `allOf`, `anyOf` and `oneOf` worked out.
import { hash } from "node:crypto";
import { unescape as percentDecode } from "node:querystring";
import { canonicalJson, isLongInteger, isObject, type JsonObject } from "@larkspur/platform/json";
import { propertiesOf, requiredOf } from "@larkspur/platform/json-schema";

/** A number is an integer or a fraction, so that no value has two types. */
export const TYPES = [
  "null",
  "boolean",
  "integer",
  "fraction",
  "string",
  "array",
  "object",
] as const;
export type Type = (typeof TYPES)[number];

/**
 * One branch of a schema. A value fits it if it fits every schema in `parts`, leaving aside their
 * `$ref` and combinators.
 */
export interface Alternative {
  parts: JsonObject[];
  types: Type[];
  /** The only values that the branch allows, keyed by their JSON, if it has `enum` or `const`. */
  values?: Map<string, unknown>;
}

const MAX_ALTERNATIVES = 5000;

/**
 * Thrown when a schema has too many alternatives to analyse, or refers to itself with nothing
 * between.
 */
export class TooComplex extends Error {}

/**
 * A keyword of our own that marks what could not be analysed, such as a `$ref` to another file. It
 * holds the original keyword, so that two can be compared for equality.
 */
export const OPAQUE = "larkspur:opaque";

/** The hash of a schema without its descriptions and titles, and the `$ref`s in it. */
interface Digest {
  text: string;
  refs: Set<string>;
}

/** One whole schema, in which a `$ref` is looked up. */
export class Document {
  readonly #root: unknown;
  readonly #alternatives = new Map<unknown, Alternative[]>();
  readonly #fingerprints = new Map<unknown, string>();
  readonly #targets = new Map<string, Digest>();
  readonly #open = new Set<unknown>();

  constructor(root: unknown) {
    this.#root = root;
  }

  /** The alternatives that together cover the values which fit all these schemas. */
  alternatives(schemas: unknown[]): Alternative[] {
    return schemas
      .map((schema) => this.#alternativesOf(schema))
      .reduce(intersect, [alternativeOf({})]);
  }

  /**
   * A hash of a schema and all that it refers to. Two schemas with the same hash allow the same
   * values.
   */
  fingerprint(schema: unknown): string {
    const known = this.#fingerprints.get(schema);
    if (known !== undefined) return known;
    const { text: own, refs: direct } = this.#digestOf(schema);
    const texts = [own];
    const refs = new Set(direct);
    // The loop adds to `refs` as it goes, and so follows every chain of references.
    for (const ref of refs) {
      if (!this.#targets.has(ref))
        this.#targets.set(ref, this.#digestOf(this.lookUp(ref) ?? { root: this.#root }));
      const target = this.#targets.get(ref) as Digest;
      texts.push(target.text);
      for (const next of target.refs) refs.add(next);
    }
    const text = hash("sha256", texts.join(""), "base64");
    this.#fingerprints.set(schema, text);
    return text;
  }

  #digestOf(schema: unknown): Digest {
    const refs = new Set<string>();
    const text = hash("sha256", canonicalJson([withoutWording(schema, refs)]), "base64");
    return { text, refs };
  }

  #alternativesOf(schema: unknown): Alternative[] {
    if (!isObject(schema)) return schema === false ? [] : [alternativeOf({})];
    if (this.#open.has(schema)) throw new TooComplex();
    const known = this.#alternatives.get(schema);
    if (known) return known;
    this.#open.add(schema);
    try {
      const found = this.#expand(schema);
      this.#alternatives.set(schema, found);
      return found;
    } finally {
      this.#open.delete(schema);
    }
  }

  #expand(schema: JsonObject): Alternative[] {
    const { $ref, allOf, anyOf, oneOf, nullable, type } = schema;
    const opaque = (keyword: string): Alternative[] => [
      alternativeOf({ [OPAQUE]: { [keyword]: schema[keyword] } }),
    ];
    const factors = [[alternativeOf(schema)]];
    if (typeof $ref === "string") {
      const target = this.lookUp($ref);
      factors.push(target === undefined ? opaque("$ref") : this.#alternativesOf(target));
    }
    if (Array.isArray(allOf)) factors.push(...allOf.map((each) => this.#alternativesOf(each)));
    if (Array.isArray(anyOf)) factors.push(anyOf.flatMap((each) => this.#alternativesOf(each)));
    if (Array.isArray(oneOf)) {
      const branches = oneOf.map((each) => this.#alternativesOf(each));
      factors.push(branches.flat());
      // Where two branches overlap, widening one of them rules values out. A discriminator says that none do.
      if (!isObject(schema.discriminator) && this.#mayOverlap(branches))
        factors.push(opaque("oneOf"));
    }
    const all = factors.reduce(intersect);
    return nullable === true && type === undefined
      ? [...all, alternativeOf({ type: "null" })]
      : all;
  }

  #mayOverlap(branches: Alternative[][]): boolean {
    if (branches.flat().length ** 2 > MAX_ALTERNATIVES * 200) return true;
    return branches.some((branch, index) =>
      branches
        .slice(0, index)
        .some((other) => intersect(branch, other).some((each) => this.#isPossible(each))),
    );
  }

  /** False for an object whose required tag would have to have two values, as in a tagged union. */
  #isPossible({ parts, types }: Alternative): boolean {
    if (types.some((type) => type !== "object")) return true;
    return parts.flatMap(requiredOf).every((key) => {
      const tags = parts.map((part) => propertiesOf(part)[String(key)]).filter(isObject);
      const targets = tags.map(
        (tag) => (typeof tag.$ref === "string" && this.lookUp(tag.$ref)) || tag,
      );
      return (
        targets
          .filter(isObject)
          .map((tag) => [alternativeOf(tag)])
          .reduce(intersect, [alternativeOf({})]).length > 0
      );
    });
  }

  lookUp(ref: string): unknown {
    if (!/^#(\/|$)/.test(ref)) return undefined;
    const steps = percentDecode(ref).split("/").slice(1);
    return steps.reduce<unknown>((holder, step) => {
      const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
      const isThere = typeof holder === "object" && holder !== null && Object.hasOwn(holder, key);
      return isThere ? Reflect.get(holder, key) : undefined;
    }, this.#root);
  }
}

export function typeOf(value: unknown): Type {
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "fraction";
  if (isLongInteger(value)) return "integer";
  return value === null ? "null" : Array.isArray(value) ? "array" : (typeof value as Type);
}

function alternativeOf(part: JsonObject): Alternative {
  const named = [part.type, part.nullable === true ? "null" : []].flat(2);
  const types = TYPES.filter(
    (type) =>
      part.type === undefined ||
      named.includes(type) ||
      (named.includes("number") && (type === "integer" || type === "fraction")),
  );
  const lists = [part.enum, "const" in part && [part.const]].filter(Array.isArray);
  const [first, second] = lists.map(
    (list) => new Map(list.map((value) => [canonicalJson(value), value])),
  );
  return { parts: [part], types, values: common(first, second) };
}

function intersect(left: Alternative[], right: Alternative[]): Alternative[] {
  if (left.length * right.length > MAX_ALTERNATIVES) throw new TooComplex();
  return left.flatMap((a) =>
    right.flatMap((b) => {
      const values = common(a.values, b.values);
      const listed = values && new Set([...values.values()].map(typeOf));
      const types = a.types.filter((type) => b.types.includes(type) && listed?.has(type) !== false);
      return types.length > 0
        ? { parts: [...new Set([...a.parts, ...b.parts])], types, values }
        : [];
    }),
  );
}

function common(a: Alternative["values"], b: Alternative["values"]): Alternative["values"] {
  return a && b ? new Map([...a].filter(([key]) => b.has(key))) : (a ?? b);
}

/**
 * A copy of a schema without its descriptions, titles and comments. Each `$ref` in it is added to
 * `refs`.
 */
function withoutWording(schema: unknown, refs: Set<string>): unknown {
  if (Array.isArray(schema)) return schema.map((each) => withoutWording(each, refs));
  if (!isObject(schema)) return schema;
  const entries = Object.entries(schema).flatMap(([key, value]) => {
    if (/^\$(dynamicR|recursiveR|r)ef$/.test(key) && typeof value === "string") refs.add(value);
    if (["description", "title", "$comment"].includes(key) && typeof value === "string") return [];
    const copy = withoutWording(value, refs);
    return [[key, key === "const" || key === "enum" ? value : copy]];
  });
  return Object.fromEntries(entries);
}
