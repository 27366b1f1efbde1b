// Converts arguments to the types that a schema asks for. Models send "3" for 3, and on a command
// line everything is text.
import { isLongInteger, isObject, type JsonObject, parseExact } from "@larkspur/platform/json";
import { branchesOf, propertiesOf, requiredOf } from "@larkspur/platform/json-schema";
import { schemaProblem } from "./validation.ts";

/**
 * Converts only the values of the wrong type. One that can't be converted is left for validation to
 * report.
 */
export function convertArguments(args: JsonObject, schema: JsonObject): JsonObject {
  const properties = propertiesOf(schema);
  const converted = Object.entries(args).flatMap(([name, value]) => {
    const property = properties[name] ?? schema.additionalProperties;
    if (!isObject(property)) return [[name, value]];
    // Models fill an argument that they don't need with null.
    const unused = value === null && !requiredOf(schema).includes(name) && !takesNull(property);
    return unused ? [] : [[name, convert(value, property)]];
  });
  return Object.fromEntries(converted);
}

/** A schema's type may allow null while its `enum` does not. */
function takesNull(schema: JsonObject): boolean {
  return fits(null, schema) && !schemaProblem(schema, null);
}

function convert(given: unknown, schema: JsonObject): unknown {
  const candidates = new Set(
    readingsOf(given, schema).flatMap((value) => {
      const forms = alternatives(schema).filter((branch) => fits(value, branch));
      const converted = forms.map((form) => convertParts(value, form));
      return forms.length > 1 ? [value, ...converted] : converted;
    }),
  );
  const [first = given] = candidates;
  if (candidates.size < 2) return first;
  // Several readings have an allowed type. If a schema takes "auto" or an integer, both "3" and 3
  // do, so the whole schema decides.
  const valid = [...candidates].find((value) => !schemaProblem(schema, value));
  return valid === undefined ? first : valid;
}

/** The values that the sender may have meant, starting with the value as it was given. */
function readingsOf(given: unknown, schema: JsonObject): unknown[] {
  if (typeof given === "string") return [given, parseExact(given), readLoosely(given)];
  const isScalar = typeof given === "number" || typeof given === "boolean" || isLongInteger(given);
  return isScalar && !fits(given, schema) ? [JSON.stringify(given)] : [given];
}

function convertParts(value: unknown, form: JsonObject): unknown {
  if (isObject(value)) return convertArguments(value, form);
  const { items } = form;
  return Array.isArray(value) && isObject(items)
    ? value.map((item) => convert(item, items))
    : value;
}

const WORDS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);

/** Reads what people type but JSON does not allow: `+3`, `.5`, `007`, `True`. */
function readLoosely(text: string): unknown {
  const trimmed = text.trim().toLowerCase();
  if (/^[+-]?\d{1,400}$/.test(trimmed)) return parseExact(String(BigInt(trimmed)));
  return /^[+-]?\d*\.?\d+$/.test(trimmed.slice(0, 40)) ? Number(trimmed) : WORDS.get(trimmed);
}

function alternatives(schema: JsonObject): JsonObject[] {
  const branches = schema.type ? [] : branchesOf(schema, ["anyOf", "oneOf", "allOf"]);
  return branches.length > 0 ? branches.flatMap(alternatives) : [schema];
}

function fits(value: unknown, schema: JsonObject): boolean {
  if (value === undefined || Number.isNaN(value)) return false;
  return alternatives(schema).some(({ type, enum: choices, const: only }) => {
    if (type) return [type].flat().some((name) => hasType(value, name));
    return Array.isArray(choices) ? choices.includes(value) : only === undefined || only === value;
  });
}

function hasType(value: unknown, type: unknown): boolean {
  if (isLongInteger(value)) return type === "integer" || type === "number";
  if (type === "integer") return Number.isInteger(value);
  if (type === "array") return Array.isArray(value);
  if (type === "object") return isObject(value);
  return type === "null" ? value === null : typeof value === type;
}
