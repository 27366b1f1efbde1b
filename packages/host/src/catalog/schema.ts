// Rewrites a tool's JSON Schema into the subset that model providers take. One schema that they
// reject fails the whole request. Calls are still checked against the server's own schema.
import { isObject, type JsonObject, mapValues } from "@larkspur/platform/json";
import { branchesOf, propertiesOf, requiredOf } from "@larkspur/platform/json-schema";

/**
 * Limits on a schema after its `$ref`s are inlined. References can multiply, so a small schema
 * could otherwise grow huge.
 */
const MAX_NODES = 10_000;
const MAX_DEPTH = 100;

const UNIONS = ["anyOf", "oneOf"];
const SCHEMA_MAPS = ["properties", "patternProperties", "dependentSchemas"];
const SUBSCHEMAS = [
  ...UNIONS,
  ...["allOf", "not", "if", "then", "else"],
  ...["items", "prefixItems", "contains", "additionalProperties", "propertyNames"],
];
const NOT_SENT = ["$schema", "$id", "$defs", "definitions"];

/**
 * Regular expression syntax that model providers reject, because they compile a `pattern` in Python
 * or Rust.
 */
const NOT_PORTABLE =
  /\\[pPkc1-9]|\\u\{|\(\?[<=!]|\[\^\]|\[[^\][]{0,200}(\\[wds]-[^\]]|[^\\[^]-\\[wds])/;
/**
 * A repeated group that has a repetition inside it, such as `(a+)+`. It can make a validator
 * backtrack almost for ever.
 */
const MAY_BACKTRACK = /[*+?}][^()]{0,200}\)[*+{]/;

/** Throws, with the reason, if the schema can't be made acceptable. */
export function acceptableSchema(schema: JsonObject): JsonObject {
  const root = flatten(inlineReferences(schema));
  if (![root.type ?? "object"].flat().includes("object")) {
    throw new Error("its arguments are not an object");
  }
  const { not: _not, enum: _enum, const: _const, ...rest } = root;
  return { ...rest, type: "object", properties: propertiesOf(root) };
}

function inlineReferences(root: JsonObject): JsonObject {
  let nodes = 0;

  function visit(schema: JsonObject, open: string[], depth: number): JsonObject {
    if (++nodes > MAX_NODES || depth > MAX_DEPTH) throw new Error("its schema is too large");

    const { $ref, ...own } = schema;
    if (typeof $ref === "string") {
      // A recursive schema can't be inlined in full, so any value is allowed where it refers to
      // itself.
      const target = open.includes($ref) ? {} : follow(root, $ref);
      return visit({ ...target, ...own }, [...open, $ref], depth + 1);
    }

    const child = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(child);
      return isObject(value) ? visit(value, open, depth + 1) : value;
    };
    const result = mapValues(own, (value, key) => {
      if (SCHEMA_MAPS.includes(key) && isObject(value)) return mapValues(value, child);
      return SUBSCHEMAS.includes(key) ? child(value) : value;
    });
    for (const key of NOT_SENT) delete result[key];
    const isSent = (pattern: unknown): boolean => !NOT_PORTABLE.test(String(pattern));
    if (!isSent(result.pattern)) delete result.pattern;
    else if (MAY_BACKTRACK.test(String(result.pattern))) {
      result.description = `${result.description ?? ""} (pattern: ${result.pattern})`.trimStart();
      delete result.pattern;
    }
    if (!Object.keys(result.patternProperties ?? {}).every(isSent)) {
      delete result.patternProperties;
      delete result.additionalProperties;
    }
    if ([result.type].flat().includes("array") && !isObject(result.items)) result.items = {};
    return result;
  }

  return visit(root, ["#"], 0);
}

function follow(root: JsonObject, reference: string): JsonObject {
  const [start, ...steps] = reference.split("/");
  let target: unknown = start === "#" ? root : undefined;
  for (const step of steps) {
    const key = decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~");
    target = Array.isArray(target) ? target[Number(key)] : isObject(target) && target[key];
  }
  if (!isObject(target)) throw new Error(`its schema refers to ${reference}, which is not in it`);
  return target;
}

/**
 * Merges the `anyOf`, `oneOf` and `allOf` at a schema's root into one object that has all their
 * properties.
 */
function flatten(schema: JsonObject): JsonObject {
  const { anyOf, oneOf, allOf, ...own } = schema;
  if (!anyOf && !oneOf && !allOf) return schema;
  const always = [own, ...branchesOf(schema, ["allOf"]).map(flatten)];
  const either = branchesOf(schema, UNIONS).map(flatten);

  const forms = new Map<string, Map<string, unknown>>();
  for (const [name, form] of [...always, ...either].flatMap((b) =>
    Object.entries(propertiesOf(b)),
  )) {
    forms.set(name, (forms.get(name) ?? new Map()).set(JSON.stringify(form), form));
  }
  const properties = Array.from(forms, ([name, distinct]) => {
    const all = [...distinct.values()];
    return [name, all.length === 1 ? all[0] : { anyOf: all }];
  });

  const inEveryBranch = requiredOf(either[0] ?? {}).filter((name) =>
    either.every((branch) => requiredOf(branch).includes(name)),
  );
  const required = [...new Set([...always.flatMap(requiredOf), ...inEveryBranch])];
  return { ...own, properties: Object.fromEntries(properties), required };
}
