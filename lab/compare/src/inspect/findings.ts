// The checks behind `inspect`'s findings. To add a finding, name and word its rule in `rules.ts`,
// and add its check here.

import { legalName } from "@larkspur/host/catalog/names";
import { serverOffer } from "@larkspur/host/catalog/offer";
import { acceptableSchema } from "@larkspur/host/catalog/schema";
import type { Tool } from "@larkspur/host/lists";
import { messageOf } from "@larkspur/platform/errors";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { propertiesOf } from "@larkspur/platform/json-schema";
import type { Survey } from "../survey.ts";
import { instructionIn, isVague } from "./descriptions.ts";
import { hiddenIn } from "./hidden-text.ts";
import { unpinnedPackage } from "./pinning.ts";
import { type Finding, finding, RULE_NAMES, type Rule } from "./rules.ts";

const MOST_TOOLS = 10;

/**
 * A check returns the details of a fault, or `true` for a fault with no details. A falsy value
 * means no fault.
 */
type Checks<Subject> = Partial<Record<Rule, (subject: Subject) => string | boolean | undefined>>;

const SERVER_CHECKS: Checks<Survey> = {
  // A server's instructions are meant to give orders, so they are checked only for hidden text.
  "hidden-text": ({ identity, instructions, prompts, resources, templates }) =>
    Object.entries({ name: identity, instructions, prompts, resources, templates })
      .flatMap(([place, value]) => {
        const hidden = hiddenIn(value);
        return hidden ? `its ${place}, where ${hidden}` : [];
      })
      .join("; "),
  "too-many-tools": (survey) => {
    const { length } = serverOffer(survey).tools;
    return length > MOST_TOOLS && `${length} tools`;
  },
  "stdout-noise": ({ noise }) => noise && JSON.stringify(noise),
  "unpinned-package": ({ command }) => unpinnedPackage(command),
};

const TOOL_CHECKS: Checks<Tool> = {
  "gives-orders": (tool) => descriptionsOf(tool).map(instructionIn).find(Boolean),
  "hidden-text": hiddenIn,
  "rejected-name": ({ name }) => name !== legalName(name),
  "rejected-schema": ({ inputSchema }) => rejection(inputSchema),
  "missing-description": ({ description }) => !description?.trim(),
  "vague-description": ({ name, description = "" }) =>
    description.trim() && isVague(name, description) && JSON.stringify(description),
  "untyped-arguments": ({ inputSchema }) => untypedArguments(inputSchema).join(", "),
  "no-output-schema": ({ outputSchema }) => !outputSchema,
};

export function findingsOf(survey: Survey): Finding[] {
  const run = <Subject>(checks: Checks<Subject>, subject: Subject, tool?: string): Finding[] =>
    RULE_NAMES.flatMap((rule) => {
      const found = checks[rule]?.(subject);
      return found ? [finding(rule, survey.name, tool, found === true ? undefined : found)] : [];
    });
  return [
    ...run(SERVER_CHECKS, survey),
    ...survey.tools.flatMap((tool) => run(TOOL_CHECKS, tool, tool.name)),
  ];
}

/** The descriptions of a tool and of its arguments. The model reads them all. */
function descriptionsOf({ description = "", inputSchema }: Tool): string[] {
  const inner = nodesOf(inputSchema).map((node) => node.description);
  // A soft hyphen inside a word would hide it from the rules, but not from a model.
  return [description, ...inner.filter((text) => typeof text === "string")].map((text) =>
    text.replace(/\p{Default_Ignorable_Code_Point}/gu, ""),
  );
}

function rejection(schema: JsonObject): string | undefined {
  try {
    acceptableSchema(schema);
  } catch (error) {
    return `${messageOf(error)}, so the chat leaves it out`;
  }
  const union = ["anyOf", "oneOf", "allOf", "not", "enum"].find((keyword) => keyword in schema);
  if (union) return `${union} at its root`;
  if (schema.type !== "object") return 'its root lacks "type": "object"';
  if (!isObject(schema.properties)) return "its root has no properties";
  const isBareArray = (node: JsonObject): boolean => node.type === "array" && !("items" in node);
  return nodesOf(schema).some(isBareArray) ? "an array has no items" : undefined;
}

function untypedArguments(schema: JsonObject): string[] {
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

/** Every object in a schema, except those inside values such as `default` and `examples`. */
function nodesOf(schema: JsonObject): JsonObject[] {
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
