// Finds what is missing or contradictory in a tool's arguments. Each check gives the names at fault.
import type { Tool } from "@larkspur/host/lists";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { propertiesOf, requiredOf } from "@larkspur/platform/json-schema";

export function untypedArguments(schema: JsonObject): string[] {
  const isTyped = (property: unknown): boolean => {
    if (!isObject(property)) return false;
    if (property.type === "object")
      return [property.properties, property.additionalProperties].some(
        (inner) => isObject(inner) && Object.keys(inner).length > 0,
      );
    return ["type", "enum", "const", "$ref", "anyOf", "oneOf", "allOf"].some(
      (key) => key in property,
    );
  };
  return Object.entries(propertiesOf(schema)).flatMap(([name, property]) =>
    isTyped(property) ? [] : [name],
  );
}

/** The arguments that nothing explains, and whether that is all of the tool's arguments. */
export function undescribedArguments({ description = "", inputSchema }: Tool): {
  names: string[];
  isAll: boolean;
} {
  // A Python docstring lists the arguments in the tool's description, as "city (str): The city".
  const entries = description.matchAll(/^[-*` \t]*(?::param )?(\w+)[*`]*(?: \([^)\n]*\))? ?[:-]/gm);
  const listed = new Set(Array.from(entries, ([, name]) => name));
  const explains = (node: JsonObject): boolean =>
    "$ref" in node || (typeof node.description === "string" && node.description.trim() !== "");
  // A list of choices speaks for itself, so it counts neither way.
  const open = Object.entries(propertiesOf(inputSchema)).filter(
    ([, property]) => !(isObject(property) && ("enum" in property || "const" in property)),
  );
  const names = open.flatMap(([name, property]) =>
    listed.has(name) || (isObject(property) && nodesOf(property).some(explains)) ? [] : [name],
  );
  return { names, isAll: names.length === open.length };
}

/** The names that are required but never defined. */
export function undefinedArguments(schema: JsonObject): string[] {
  // Any of these may define a name that `properties` lacks.
  const others = ["$ref", "allOf", "anyOf", "oneOf", "patternProperties"];
  if (others.some((keyword) => keyword in schema)) return [];
  const properties = propertiesOf(schema);
  return requiredOf(schema)
    .filter((name) => typeof name === "string")
    .filter((name) => !Object.hasOwn(properties, name));
}

/** The arguments, at any depth, whose default is not of their own type or among their choices. */
export function invalidDefaults(schema: JsonObject): string[] {
  return fieldsOf(schema).flatMap(([name, field]) => {
    const { default: value, type, enum: choices } = field;
    // Python's libraries write a null default for "may be left out".
    if (value === undefined || value === null) return [];
    const own = Array.isArray(value) ? "array" : typeof value;
    const isOfType = [type ?? own]
      .flat()
      .some((each) => each === own || (each === "integer" && Number.isInteger(value)));
    const isChoice =
      !Array.isArray(choices) || typeof value === "object" || choices.includes(value);
    return isOfType && isChoice ? [] : `${name} is ${JSON.stringify(value)}`;
  });
}

/** Each named field of a schema, at any depth. */
export function fieldsOf(schema: JsonObject): [name: string, field: JsonObject][] {
  return nodesOf(schema)
    .flatMap((node) => Object.entries(propertiesOf(node)))
    .filter((entry): entry is [string, JsonObject] => isObject(entry[1]));
}

/** Every object in a schema, except those inside values such as `default` and `examples`. */
export function nodesOf(schema: JsonObject): JsonObject[] {
  const all: unknown[] = [schema];
  for (const node of all) {
    if (typeof node !== "object" || node === null) continue;
    // An argument may itself be named "default".
    for (const [key, value] of Object.entries(node))
      if (key === "properties" && isObject(value)) all.push(Object.values(value));
      else if (!["default", "examples", "const", "enum"].includes(key)) all.push(value);
  }
  return all.filter(isObject);
}
