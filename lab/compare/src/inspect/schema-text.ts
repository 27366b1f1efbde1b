// Formats a tool's input or output schema for `inspect --full`, with a line for each field.
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { branchesOf, propertiesOf, requiredOf } from "@larkspur/platform/json-schema";
import { paragraph } from "../layout.ts";

const UNIONS = ["anyOf", "oneOf"];
const CONSTRAINTS = `default const format pattern minimum exclusiveMinimum maximum exclusiveMaximum
  minLength maxLength minItems maxItems`.split(/\s+/);
/** Deeper fields are not indented further, so that their text still has room. */
const DEEPEST_INDENT = 30;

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
      return [
        ...paragraph(lineFor(name, field, required.has(name), root), indent),
        ...fieldsOf(field, deeper),
      ];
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
  const facts = [
    typeOf(definition?.enum ? definition : field),
    ...(isRequired ? ["required"] : []),
    ...CONSTRAINTS.flatMap((key) => (key in whole ? `${key} ${JSON.stringify(whole[key])}` : [])),
  ];
  return `${name} (${facts.join(", ")})${whole.description ? `: ${whole.description}` : ""}`;
}

function typeOf(schema: JsonObject): string {
  const { type, items, $ref } = schema;
  const choices = Array.isArray(schema.enum) && schema.enum.map((each) => JSON.stringify(each));
  if (choices) return `${type ? `${[type].flat().join(" or ")}: ` : ""}${choices.join(" | ")}`;
  if (typeof $ref === "string") return $ref.slice($ref.lastIndexOf("/") + 1);
  if (type === "array" && isObject(items)) return `array of ${typeOf(items)}`;
  if (type) return [type].flat().join(" or ");
  const branches = branchesOf(schema, UNIONS).map((branch) =>
    "const" in branch ? JSON.stringify(branch.const) : typeOf(branch),
  );
  return branches.join(" or ") || branchesOf(schema, ["allOf"]).map(typeOf).join(" and ") || "any";
}

function definitionOf({ $ref }: JsonObject, root: JsonObject): JsonObject | undefined {
  if (typeof $ref !== "string" || !$ref.startsWith("#/")) return undefined;
  const found = $ref
    .split("/")
    .slice(1)
    .reduce<unknown>((node, key) => (isObject(node) ? node[key] : undefined), root);
  return isObject(found) ? found : undefined;
}
