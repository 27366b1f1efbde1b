// Tools' schemas for the services that can't take every keyword. What is left out becomes words in the
// description, and validation still checks it.
import { isObject, type JsonObject, mapValues } from "@larkspur/platform/json";

const COUNTS = ["minLength", "maxLength", "minItems", "maxItems"];
/** llama.cpp writes out a rule for each repetition, and at about 2,000 gives up its whole grammar. */
const MAX_COUNT = 100;
const SUBSCHEMAS = ["items", "prefixItems", "anyOf", "oneOf", "allOf"];

/**
 * llama.cpp's server turns schemas into a grammar. A pattern with no `^`, or `true` for a schema,
 * fails the request. `\d` or a large count leaves every call unconstrained.
 */
export function forLlamaServer(schema: JsonObject): JsonObject {
  return loosened(
    schema,
    (key, value) => key !== "pattern" && !(COUNTS.includes(key) && Number(value) > MAX_COUNT),
  );
}

/** Some of Google's models take only a small part of JSON Schema, and refuse any other keyword. */
export function forGemini(schema: JsonObject): JsonObject {
  return loosened(schema, (key, value) => {
    if (key === "type") return typeof value === "string";
    if (key === "enum")
      return Array.isArray(value) && value.every((choice) => typeof choice === "string");
    return [
      "description",
      "properties",
      "required",
      "items",
      "anyOf",
      "minimum",
      "maximum",
    ].includes(key);
  });
}

function loosened(
  schema: JsonObject,
  isKept: (key: string, value: unknown) => boolean,
): JsonObject {
  const loosen = (inner: unknown): unknown => {
    if (Array.isArray(inner)) return inner.map(loosen);
    return isObject(inner) ? loosened(inner, isKept) : {};
  };
  const kept: JsonObject = {};
  const words: string[] = [];
  for (const [key, value] of Object.entries(schema)) {
    if (!isKept(key, value))
      words.push(`(${key}: ${typeof value === "string" ? value : JSON.stringify(value)})`);
    else if (key === "properties" && isObject(value)) kept[key] = mapValues(value, loosen);
    else if (SUBSCHEMAS.includes(key) || (key === "additionalProperties" && isObject(value)))
      kept[key] = loosen(value);
    else kept[key] = value;
  }
  if (Array.isArray(schema.type)) kept.type ??= schema.type.find((type) => type !== "null");
  if (words.length > 0) kept.description = [kept.description ?? "", ...words].join(" ").trim();
  return kept;
}
