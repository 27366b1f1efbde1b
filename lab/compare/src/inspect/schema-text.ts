// Formats a tool's input or output schema for `inspect --full`, with a line for each field.
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { branchesOf, propertiesOf, requiredOf } from "@larkspur/platform/json-schema";
import { paragraph } from "../layout.ts";

const UNIONS = ["anyOf", "oneOf"];
const CONSTRAINTS = `default const format pattern minimum exclusiveMinimum maximum exclusiveMaximum
  minLength maxLength minItems maxItems`.split(/\s+/);
/** Deeper fields are not indented further, so that their text still has room. */
const DEEPEST_INDENT = 30;
/** The further indent of a wrapped line, which sets it apart from a nested field. */
const HANGING = "    ";

export function describeSchema(label: string, root: JsonObject): string[] {
  // A definition is spelled out only once, since it may refer to itself.
  const shown = new Set<JsonObject>();

  /** The fields of a schema, and those of its items, values, branches and definition. */
  const fieldsOf = (schema: JsonObject, indent: string): string[] => {
    if (shown.has(schema)) return [];
    shown.add(schema);
    const required = new Set(requiredOf(schema));
    const deeper = indent.length < DEEPEST_INDENT ? `${indent}  ` : indent;
    const own = Object.entries(propertiesOf(schema)).flatMap(([name, value]) => {
      const field = isObject(value) ? value : {};
      const line = lineFor(name, field, required.has(name), root);
      const [first = "", ...rest] = paragraph(line, indent + HANGING);
      return [first.slice(HANGING.length), ...rest, ...fieldsOf(field, deeper)];
    });
    const parts = branchesOf(schema, [...UNIONS, "allOf", "items", "additionalProperties"]);
    const inner = [...parts, definitionOf(schema, root)].filter(isObject);
    return [...own, ...inner.flatMap((part) => fieldsOf(part, indent))];
  };

  const fields = fieldsOf(root, "      ");
  if (fields.length > 0) return [`    ${label}:`, ...fields];
  return paragraph(`${label}: ${root.type === "object" ? "no fields" : typeOf(root)}`, "    ");
}

function lineFor(name: string, field: JsonObject, isRequired: boolean, root: JsonObject): string {
  const definition = definitionOf(field, root);
  const whole = { ...definition, ...field };
  // Zod gives every integer the bounds of a safe integer, which say nothing of the field.
  const isStated = (key: string): boolean =>
    key in whole &&
    whole[key] !== Number.MAX_SAFE_INTEGER &&
    whole[key] !== Number.MIN_SAFE_INTEGER;
  const facts = [
    typeOf(definition?.enum ? definition : field),
    ...(isRequired ? ["required"] : []),
    ...CONSTRAINTS.filter(isStated).map((key) => `${key} ${JSON.stringify(whole[key])}`),
  ];
  return `${name} (${facts.join(", ")})${typeof whole.description === "string" ? `: ${whole.description}` : ""}`;
}

function typeOf(schema: JsonObject): string {
  const { type, items, $ref } = schema;
  const named = [type]
    .flat()
    .filter((each) => typeof each === "string")
    .join(" or ");
  const choices = Array.isArray(schema.enum) && schema.enum.map((each) => JSON.stringify(each));
  if (choices) return `${named && `${named}: `}${choices.join(" | ")}`;
  if (typeof $ref === "string") return $ref.slice($ref.lastIndexOf("/") + 1);
  if (type === "array" && isObject(items)) return `array of ${typeOf(items)}`;
  if (named) return named;
  const branches = branchesOf(schema, UNIONS).map((branch) =>
    "const" in branch ? JSON.stringify(branch.const) : typeOf(branch),
  );
  return (
    [...new Set(branches)].join(" or ") ||
    branchesOf(schema, ["allOf"]).map(typeOf).join(" and ") ||
    "any"
  );
}

function definitionOf({ $ref }: JsonObject, root: JsonObject): JsonObject | undefined {
  if (typeof $ref !== "string" || !$ref.startsWith("#/")) return undefined;
  const found = $ref
    .split("/")
    .slice(1)
    .reduce<unknown>((node, key) => (isObject(node) ? node[key] : undefined), root);
  return isObject(found) ? found : undefined;
}
