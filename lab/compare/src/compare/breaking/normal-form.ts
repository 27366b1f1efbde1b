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

/** A value fits it by fitting the plain keywords of all its parts. */
export interface Alternative {
  parts: JsonObject[];
  types: Type[];
  /** By their JSON, the only values that it allows, if it lists them. */
  values?: Map<string, unknown>;
}

const MAX_ALTERNATIVES = 5000;

/** The schema is too tangled to work through. */
export class TooComplex extends Error {}

/** Stands in a part for what could not be worked out. Its value is equal only where that is. */
export const OPAQUE = "larkspur:opaque";

/** The hash of a schema without its wording, and the `$ref`s in it. */
interface Bare {
  text: string;
  refs: Set<string>;
}

/** One whole schema, in which a `$ref` is looked up. */
export class Document {
  readonly #root: unknown;
  readonly #alternatives = new Map<unknown, Alternative[]>();
  readonly #fingerprints = new Map<unknown, string>();
  readonly #targets = new Map<string, Bare>();
  readonly #open = new Set<unknown>();

  constructor(root: unknown) {
    this.#root = root;
  }

  /** Of the values that fit all these schemas. */
  alternatives(schemas: unknown[]): Alternative[] {
    return schemas.map((schema) => this.#of(schema)).reduce(both, [plain({})]);
  }

  /** Equal for two schemas only if they allow the same values. */
  fingerprint(schema: unknown): string {
    const known = this.#fingerprints.get(schema);
    if (known !== undefined) return known;
    const { text: own, refs: direct } = this.#bareOf(schema);
    const texts = [own];
    const refs = new Set(direct);
    // The set grows while it is walked.
    for (const ref of refs) {
      if (!this.#targets.has(ref))
        this.#targets.set(ref, this.#bareOf(this.lookUp(ref) ?? { root: this.#root }));
      const target = this.#targets.get(ref) as Bare;
      texts.push(target.text);
      for (const next of target.refs) refs.add(next);
    }
    const text = hash("sha256", texts.join(""), "base64");
    this.#fingerprints.set(schema, text);
    return text;
  }

  #bareOf(schema: unknown): Bare {
    const refs = new Set<string>();
    const text = hash("sha256", canonicalJson([bare(schema, refs)]), "base64");
    return { text, refs };
  }

  #of(schema: unknown): Alternative[] {
    if (!isObject(schema)) return schema === false ? [] : [plain({})];
    if (this.#open.has(schema)) throw new TooComplex();
    const known = this.#alternatives.get(schema);
    if (known) return known;
    this.#open.add(schema);
    try {
      const found = this.#workOut(schema);
      this.#alternatives.set(schema, found);
      return found;
    } finally {
      this.#open.delete(schema);
    }
  }

  #workOut(schema: JsonObject): Alternative[] {
    const { $ref, allOf, anyOf, oneOf, nullable, type } = schema;
    const opaque = (keyword: string): Alternative[] => [
      plain({ [OPAQUE]: { [keyword]: schema[keyword] } }),
    ];
    const factors = [[plain(schema)]];
    if (typeof $ref === "string") {
      const target = this.lookUp($ref);
      factors.push(target === undefined ? opaque("$ref") : this.#of(target));
    }
    if (Array.isArray(allOf)) factors.push(...allOf.map((each) => this.#of(each)));
    if (Array.isArray(anyOf)) factors.push(anyOf.flatMap((each) => this.#of(each)));
    if (Array.isArray(oneOf)) {
      const branches = oneOf.map((each) => this.#of(each));
      factors.push(branches.flat());
      // Where two branches overlap, widening one of them rules values out. A discriminator says that none do.
      if (!isObject(schema.discriminator) && this.#mayOverlap(branches))
        factors.push(opaque("oneOf"));
    }
    const all = factors.reduce(both);
    return nullable === true && type === undefined ? [...all, plain({ type: "null" })] : all;
  }

  #mayOverlap(branches: Alternative[][]): boolean {
    if (branches.flat().length ** 2 > MAX_ALTERNATIVES * 200) return true;
    return branches.some((branch, index) =>
      branches
        .slice(0, index)
        .some((other) => both(branch, other).some((each) => this.#isPossible(each))),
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
          .map((tag) => [plain(tag)])
          .reduce(both, [plain({})]).length > 0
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

function plain(part: JsonObject): Alternative {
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

function both(left: Alternative[], right: Alternative[]): Alternative[] {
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

/** A copy without the wording. It adds each `$ref` that it meets to a set. */
function bare(schema: unknown, refs: Set<string>): unknown {
  if (Array.isArray(schema)) return schema.map((each) => bare(each, refs));
  if (!isObject(schema)) return schema;
  const entries = Object.entries(schema).flatMap(([key, value]) => {
    if (/^\$(dynamicR|recursiveR|r)ef$/.test(key) && typeof value === "string") refs.add(value);
    if (["description", "title", "$comment"].includes(key) && typeof value === "string") return [];
    const copy = bare(value, refs);
    return [[key, key === "const" || key === "enum" ? value : copy]];
  });
  return Object.fromEntries(entries);
}
