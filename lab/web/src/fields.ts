// Turns an input schema into the fields of a form.
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { branchesOf, propertiesOf, requiredOf } from "@larkspur/platform/json-schema";

export interface Field {
  name: string;
  /** A value with parts is `json`. Its parts are in `fields`, `item` or `branches`, where they are known. */
  kind: "text" | "number" | "integer" | "choice" | "json";
  required: boolean;
  description?: string;
  /** A choice's values. A boolean is a choice too, since it can be left out. */
  choices?: unknown[];
  /** The label of each choice, if the schema gives one. */
  titles?: unknown[];
  /** The minimum and maximum: of the value for a number, and of the length for a string or an array. */
  minimum?: number;
  maximum?: number;
  pattern?: string;
  /** The schema's default, which the server uses if the field is left out. */
  fallback?: unknown;
  fields?: Field[];
  item?: Field;
  branches?: Field[];
  /** The only side that has this argument, when two servers are called. */
  only?: "A" | "B";
}

export function fieldsOf(schema: JsonObject): Field[] {
  const required = new Set(requiredOf(schema));
  return Object.entries(propertiesOf(schema)).map(([name, written]) =>
    fieldOf(name, written, required.has(name)),
  );
}

function fieldOf(name: string, written: unknown, required: boolean): Field {
  const property = withoutNull(isObject(written) ? written : {});
  const description = typeof property.description === "string" ? property.description : undefined;
  return { name, required, description, fallback: property.default, ...controlFor(property) };
}

function controlFor(property: JsonObject): Omit<Field, "name" | "required"> {
  if (Array.isArray(property.enum)) {
    const titles = Array.isArray(property.enumNames) ? property.enumNames : undefined;
    return { kind: "choice", choices: property.enum, titles };
  }
  const listed = branchesOf(property, ["anyOf", "oneOf"]);
  const constants = listed.length > 0 ? listed : [property];
  if (constants.every((branch) => "const" in branch))
    return {
      kind: "choice",
      choices: constants.map((branch) => branch.const),
      titles: listed.map(({ title }) => title),
    };

  const types = [property.type].flat().filter((each) => each !== "null");
  const branches =
    types.length > 1
      ? types.map((type) => ({ ...property, type }))
      : listed.filter(({ type }) => type !== "null");
  if (branches.length > 1 && !property.properties)
    return {
      kind: "json",
      branches: branches.map((branch, index) => fieldOf(branchName(branch, index), branch, true)),
    };

  const [type] = types;
  if (type === "boolean") return { kind: "choice", choices: [true, false] };
  if (type === "string") {
    const pattern = typeof property.pattern === "string" ? property.pattern : undefined;
    return {
      kind: "text",
      minimum: bound(property.minLength),
      maximum: bound(property.maxLength),
      pattern,
    };
  }
  if (type === "array" && isObject(property.items) && !property.prefixItems) {
    const item = fieldOf("item", property.items, true);
    return {
      kind: "json",
      item,
      minimum: bound(property.minItems),
      maximum: bound(property.maxItems),
    };
  }
  if (type !== "number" && type !== "integer") {
    const fields = fieldsOf(property);
    return { kind: "json", fields: fields.length > 0 ? fields : undefined };
  }

  // A form's bounds are inclusive, so the server is left to refuse a fraction's exclusive bound.
  const step = type === "integer" ? 1 : 0;
  return {
    kind: type,
    minimum: bound(property.minimum) ?? bound(property.exclusiveMinimum, step),
    maximum: bound(property.maximum) ?? bound(property.exclusiveMaximum, -step),
  };
}

/** The label of a union's branch: its title, the value of its tag, or its type. */
function branchName(branch: JsonObject, index: number): string {
  const tag = Object.values(propertiesOf(branch)).find((each) => isObject(each) && "const" in each);
  const name = branch.title ?? (isObject(tag) ? tag.const : branch.type);
  return typeof name === "string" && name !== "object" ? name : `form ${index + 1}`;
}

/**
 * A bound for the form. Zod gives every integer the bounds of a safe integer, which tell a person
 * nothing, so those are dropped.
 */
function bound(value: unknown, step = 0): number | undefined {
  const tells = typeof value === "number" && Math.abs(value) < Number.MAX_SAFE_INTEGER;
  return tells ? value + step : undefined;
}

/** Unwraps "this, or null", which is how Python servers describe an optional value. */
function withoutNull(property: JsonObject): JsonObject {
  const { anyOf: _anyOf, oneOf: _oneOf, ...rest } = property;
  const branches = branchesOf(property, ["anyOf", "oneOf"]);
  if (branches.every((branch) => "const" in branch)) return property;
  const kept = branches.filter(({ type }) => type !== "null");
  return kept.length === 1 ? { ...kept[0], ...rest } : property;
}
