// Other names for the keys in one tool's schema that Anthropic refuses, such as `$filter`.
import { alias } from "@larkspur/host/catalog/names";
import { isObject, type JsonObject, mapValues, parseExact } from "@larkspur/platform/json";
import { branchesOf, propertiesOf, requiredOf } from "@larkspur/platform/json-schema";

const LEGAL_KEY = /^[\w.-]{1,64}$/;

/** Keywords whose schemas describe the same value as their parent's, and those for its parts. */
const BRANCHES = ["anyOf", "oneOf", "allOf", "not", "if", "then", "else"];
const ITEMS = ["items", "prefixItems", "contains"];
const SUBSCHEMAS = [...BRANCHES, ...ITEMS, "additionalProperties"];

export class ArgumentAliases {
  readonly #schema: JsonObject;
  /** Each alias by its real key. A key has one alias at every depth, and in every branch. */
  readonly #aliases = new Map<string, string>();

  /** Returns nothing for a schema that needs no alias. */
  static of(schema: JsonObject): ArgumentAliases | undefined {
    const keys = new Set(allKeysOf(schema));
    const illegal = [...keys].filter((key) => !LEGAL_KEY.test(key));
    return illegal.length > 0 ? new ArgumentAliases(schema, illegal, keys) : undefined;
  }

  private constructor(schema: JsonObject, illegal: string[], taken: Set<string>) {
    this.#schema = schema;
    for (const key of illegal) {
      const given = alias(key, taken);
      this.#aliases.set(key, given);
      taken.add(given);
    }
  }

  /** The schema with the aliases. Descriptions and errors use the real keys, so it gives those too. */
  schema(schema = this.#schema): JsonObject {
    const aliasOf = (key: unknown): string => this.#aliases.get(String(key)) ?? String(key);
    const inner = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(inner);
      // The lists of `required` and `dependentRequired` hold keys.
      if (typeof value === "string") return aliasOf(value);
      return isObject(value) ? this.schema(value) : value;
    };
    const property = (key: string, value: unknown): unknown => {
      if (!this.#aliases.has(key)) return inner(value);
      const own = isObject(value) ? this.schema(value) : {};
      return { ...own, description: `${own.description ?? ""} (stands for: ${key})`.trimStart() };
    };
    const example = (value: unknown): unknown => renamed(value, [schema], this.#aliases, "there");

    return mapValues(schema, (value, keyword) => {
      if (keyword === "required" || SUBSCHEMAS.includes(keyword)) return inner(value);
      if (keyword === "default" || keyword === "const") return example(value);
      if (Array.isArray(value) && ["enum", "examples"].includes(keyword)) return value.map(example);
      if (!isObject(value)) return value;
      if (keyword === "patternProperties") return mapValues(value, inner);
      if (keyword !== "properties" && !keyword.startsWith("dependen")) return value;
      const entries = Object.entries(value).map(([key, each]) => [
        aliasOf(key),
        keyword === "properties" ? property(key, each) : inner(each),
      ]);
      return Object.fromEntries(entries);
    });
  }

  toAliases(args: JsonObject): unknown {
    return renamed(args, [this.#schema], this.#aliases, "there");
  }

  toReal(args: JsonObject): unknown {
    return renamed(args, [this.#schema], this.#aliases, "back");
  }
}

/** Renames only where a schema names the key, since a free-form object may have any keys. */
function renamed(
  value: unknown,
  given: JsonObject[],
  aliases: Map<string, string>,
  direction: "there" | "back",
): unknown {
  const schemas = given.flatMap(withBranches);
  const inner = (part: unknown, its: JsonObject[]): unknown =>
    its.length > 0 ? renamed(part, its, aliases, direction) : part;

  if (typeof value === "string") {
    // Models sometimes write an object as JSON text, which is parsed before the call is made.
    const types = schemas.flatMap(({ type }) => type);
    const isJson = !types.includes("string") && /^\s*[[{]/.test(value);
    const parsed = isJson && (types.includes("object") || types.includes("array"));
    const data = parsed ? parseExact(value) : undefined;
    return data === undefined ? value : JSON.stringify(inner(data, given));
  }
  if (Array.isArray(value)) {
    const items = schemas.flatMap((schema) => branchesOf(schema, ITEMS));
    return value.map((item) => inner(item, items));
  }
  if (!isObject(value)) return value;

  const names = new Map<string, string>();
  for (const key of schemas.flatMap(keysOf)) {
    const other = aliases.get(key);
    if (other && direction === "there") names.set(key, other);
    else if (other) names.set(other, key);
  }
  const entries = Object.entries(value).map(([key, part]) => {
    const wanted = names.get(key) ?? key;
    const real = direction === "there" ? key : wanted;
    const its = schemas.flatMap((schema) => schemasOfKey(schema, real));
    return [Object.hasOwn(value, wanted) ? key : wanted, inner(part, its)];
  });
  return Object.fromEntries(entries);
}

function schemasOfKey(schema: JsonObject, key: string): JsonObject[] {
  const properties = propertiesOf(schema);
  return Object.hasOwn(properties, key)
    ? [properties[key]].filter(isObject)
    : [...schemasIn(schema.patternProperties), ...branchesOf(schema, ["additionalProperties"])];
}

function withBranches(schema: JsonObject): JsonObject[] {
  const branches = [...branchesOf(schema, BRANCHES), ...schemasIn(schema.dependentSchemas)];
  return [schema, ...branches.flatMap(withBranches)];
}

function keysOf(schema: JsonObject): string[] {
  return [...Object.keys(propertiesOf(schema)), ...requiredOf(schema).map(String)];
}

function allKeysOf(schema: JsonObject): string[] {
  const { properties, patternProperties, dependentSchemas } = schema;
  const inner = [properties, patternProperties, dependentSchemas].flatMap(schemasIn);
  return [...keysOf(schema), ...[...inner, ...branchesOf(schema, SUBSCHEMAS)].flatMap(allKeysOf)];
}

function schemasIn(map: unknown): JsonObject[] {
  return isObject(map) ? Object.values(map).filter(isObject) : [];
}
