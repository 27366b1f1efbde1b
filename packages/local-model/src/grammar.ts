// A grammar, in llama.cpp's GBNF, of the calls that some tools allow. It holds a call to its names,
// types, choices, required arguments and a small `maxItems`. Other bounds are left to validation.
// (node-llama-cpp can write one too, but it makes every property required.)

import { isObject, type JsonObject } from "@larkspur/platform/json";
import { branchesOf, propertiesOf, requiredOf } from "@larkspur/platform/json-schema";

export interface ToolDefinition {
  name: string;
  description?: string;
  /** The tool's JSON Schema. It has no `$ref`, since `acceptableSchema` has resolved them. */
  parameters: JsonObject;
  /** Whether the tool changes nothing, if its server says. The model is not shown this. */
  readOnly?: boolean;
  /** Set on the chat's own tool that searches for other tools. The model is not shown this either. */
  findsTools?: boolean;
}

/** A definition without the marks that are only for our own use. */
export function asShown({ name, description, parameters }: ToolDefinition): ToolDefinition {
  return { name, description, parameters };
}

/** Whether a schema takes any string, so that one can be put in place of the model's. */
export function isFreeText(schema: unknown): boolean {
  if (!isObject(schema) || schema.type !== "string") return false;
  return !["enum", "const", "format", "pattern"].some((keyword) => keyword in schema);
}

/**
 * Nested alternatives multiply the rules. Past this many rules, the grammar accepts any JSON value.
 */
const MAX_RULES = 20_000;

/**
 * The most properties whose order is enforced. Each is a link in a chain of rules, and llama.cpp
 * refuses a chain of 256.
 */
const MAX_ORDERED = 100;

/** The largest `maxItems` that is enforced, since each item is a link in a chain too. */
const MAX_COUNTED = 20;

// White space is fixed and numbers are bounded, so that a small model can't go on with them for ever.
const JSON_RULES = String.raw`
any ::= string | number | boolean | null | array | object
string ::= "\"" ([^"\\\x00-\x1f] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4}))* "\""
integer ::= "-"? ("0" | [1-9] [0-9]{0,15})
number ::= integer ("." [0-9]{1,16})? ([eE] [-+]? [0-9]{1,2})?
boolean ::= "true" | "false"
null ::= "null"
array ::= "[" (any (", " any)*)? "]"
object ::= "{" (string ": " any (", " string ": " any)*)? "}"`;

const SIMPLE_TYPES = ["string", "integer", "number", "boolean", "null"];

/** `root` says what surrounds the calls, and may use the rule `call`. */
export function callGrammar(root: string, tools: ToolDefinition[]): string {
  const rules = new Rules();
  const calls = tools.map(({ name, parameters }) => {
    const opening = literal(`{"name": ${JSON.stringify(name)}, "arguments": `);
    return `${opening} ${rules.object({ additionalProperties: false, ...parameters })} "}"`;
  });
  return [`root ::= ${root}`, `call ::= ${calls.join(" | ")}`, ...rules.all, JSON_RULES, ""].join(
    "\n",
  );
}

/** Collects a grammar's rules. Each method returns the name of a rule. */
class Rules {
  readonly all: string[] = [];

  value(schema: unknown): string {
    if (!isObject(schema) || this.all.length > MAX_RULES) return "any";
    const { anyOf, oneOf, allOf, ...own } = schema;

    const choices = "const" in own ? [own.const] : own.enum;
    if (Array.isArray(choices) && choices.length > 0)
      return this.#add(...choices.map((choice) => literal(JSON.stringify(choice))));

    const parts = branchesOf(schema, ["allOf"]);
    if (parts.length > 0) return this.value(parts.reduce(merge, { ...own, anyOf, oneOf }));
    const branches = branchesOf(schema, ["anyOf", "oneOf"]);
    if (branches.length > 0)
      return this.#add(...branches.map((branch) => this.value(merge(own, branch))));

    const types = new Set([own.type ?? (own.properties ? "object" : "any")].flat());
    if (own.nullable === true) types.add("null");
    return this.#add(...Array.from(types, (type) => this.#typed(type, own)));
  }

  object(schema: JsonObject): string {
    const properties = propertiesOf(schema);
    const required = new Set(requiredOf(schema).map(String));
    const names = [...new Set([...Object.keys(properties), ...required])].filter(
      (name) => properties[name] !== false,
    );
    if (names.length === 0) return this.#dictionary(schema);
    const pairs = names.map((name) => ({
      isRequired: required.has(name),
      pair: `${literal(`${JSON.stringify(name)}: `)} ${this.value(properties[name])}`,
    }));
    if (pairs.length > MAX_ORDERED) return this.#anyOfThese(...pairs.map(({ pair }) => pair));

    // The rules are built from the last property back. `first` matches the rest with no comma
    // before it, and `later` with one.
    let [first, later] = ['""', '""'];
    for (const { isRequired, pair } of pairs.reverse()) {
      const fromHere = this.#add(`${pair} ${later}`);
      first = isRequired ? fromHere : this.#add(fromHere, first);
      later = this.#add(`", " ${fromHere}`, ...(isRequired ? [] : [later]));
    }
    return this.#add(`"{" ${first} "}"`);
  }

  #dictionary({ additionalProperties: values, patternProperties }: JsonObject): string {
    if (patternProperties) return "object";
    if (values === false) return this.#add('"{}"');
    return this.#anyOfThese(`string ": " ${this.value(values)}`);
  }

  /** A rule for an object with these key-value pairs, in any order and number. */
  #anyOfThese(...pairs: string[]): string {
    const pair = this.#add(...pairs);
    return this.#add(`"{" (${pair} (", " ${pair})*)? "}"`);
  }

  #typed(type: unknown, schema: JsonObject): string {
    if (type === "object") return this.object(schema);
    if (type !== "array") return SIMPLE_TYPES.find((simple) => simple === type) ?? "any";
    const item = schema.prefixItems ? "any" : this.value(schema.items);
    const most = Number(schema.maxItems);
    const more =
      Number.isInteger(most) && most > 0 && most <= MAX_COUNTED ? `{0,${most - 1}}` : "*";
    return this.#add(
      `"[" (${item} (", " ${item})${more})${Number(schema.minItems) > 0 ? "" : "?"} "]"`,
    );
  }

  #add(...alternatives: string[]): string {
    const name = `r${this.all.length}`;
    this.all.push(`${name} ::= ${[...new Set(alternatives)].join(" | ") || "any"}`);
    return name;
  }
}

function merge(a: JsonObject, b: JsonObject): JsonObject {
  const both = { ...a, ...b, required: [...requiredOf(a), ...requiredOf(b)] };
  if (!a.properties || !b.properties) return both;
  return { ...both, properties: { ...propertiesOf(a), ...propertiesOf(b) } };
}

/** Matches exactly this text, whatever a server has put in it. */
function literal(text: string): string {
  const escaped = (character: string): string =>
    `\\U${character.codePointAt(0)?.toString(16).padStart(8, "0")}`;
  return `"${text.replace(/[^ -~]|["\\]/gu, escaped)}"`;
}
