// Turns an input schema into the fields of a form.
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { branchesOf, propertiesOf, requiredOf } from "@larkspur/platform/json-schema";

export interface Field {
  name: string;
  /** A value with parts is `json`. Its parts are in `fields`, `item` or `branches`, where they are known. */
  kind: "text" | "number" | "integer" | "choice" | "json";
  required: boolean;
  /** Whether the form offers to send null, which it does where the field can't be left out. */
  nullable?: boolean;
  /**
   * Marks the list that stands for an object's `additionalProperties`. Each item has a `name` and a
   * `value`, and is sent as a property of that object.
   */
  isEntries?: boolean;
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

export function fieldsOf(written: JsonObject): Field[] {
  const schema = merged(written);
  const properties = propertiesOf(schema);
  const required = new Set(requiredOf(schema).map(String));
  const other = otherProperties(schema);
  const names = new Set([...Object.keys(properties), ...required]);
  const fields = [...names].map((name) =>
    fieldOf(name, Object.hasOwn(properties, name) ? properties[name] : other, required.has(name)),
  );
  if (!other) return fields;

  let name = names.size > 0 ? "other entries" : "entries";
  while (names.has(name)) name = `more ${name}`;
  const parts = [fieldOf("name", { type: "string" }, true), fieldOf("value", other, true)];
  const item: Field = { name: "item", kind: "json", required: true, fields: parts };
  return [...fields, { name, kind: "json", required: false, isEntries: true, item }];
}

/** The schema of the properties that an object does not name, if it says that it takes any. */
function otherProperties({ additionalProperties, patternProperties }: JsonObject): unknown {
  const patterns = isObject(patternProperties) ? Object.values(patternProperties) : [];
  const all = [...patterns, additionalProperties].filter(Boolean);
  if (all.length === 0) return undefined;
  const isAnything = all.some((each) => Object.keys(Object(each)).length === 0);
  return { anyOf: isAnything ? [{ type: "string" }, { title: "JSON" }] : all };
}

function fieldOf(name: string, written: unknown, required: boolean): Field {
  const whole = merged(isObject(written) ? written : {});
  const property = withoutNull(whole);
  const description = typeof property.description === "string" ? property.description : undefined;
  const control = controlFor(property);
  const nullable = required && allowsNull(whole) && !control.choices?.includes(null);
  return { name, required, nullable, description, fallback: property.default, ...control };
}

/** A schema with its `allOf` folded in. Pydantic wraps a `$ref` in one to give it a description. */
function merged({ allOf, ...own }: JsonObject): JsonObject {
  if (!allOf) return own;
  const parts = [...branchesOf({ allOf }, ["allOf"]).map(merged), own];
  const byName = Map.groupBy(
    parts.flatMap((part) => Object.entries(propertiesOf(part))),
    ([name]) => name,
  );
  const properties = [...byName].map(([name, all]) => [
    name,
    { allOf: all.map(([, each]) => each) },
  ]);
  return {
    ...Object.fromEntries(parts.flatMap(Object.entries)),
    ...(properties.length > 0 && { properties: Object.fromEntries(properties) }),
    required: parts.flatMap(requiredOf),
  };
}

function allowsNull(schema: JsonObject): boolean {
  return (
    [schema.type].flat().includes("null") ||
    schema.nullable === true ||
    branchesOf(schema, ["anyOf", "oneOf"]).some(allowsNull)
  );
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
      branches: branches
        .map((branch, index) => fieldOf(branchName(branch, index), branch, true))
        // A field has one list of kinds to choose from, so a union within a union joins it.
        .flatMap((field) => field.branches ?? { ...field, nullable: false }),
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
  return kept.length === 1 ? withoutNull(merged({ ...kept[0], ...rest })) : property;
}
