// The checks behind `inspect`'s findings. To add a finding, name and word its rule in `rules.ts`,
// and add its check here.

import { viewUriOf } from "@larkspur/host/apps/views";
import { legalName } from "@larkspur/host/catalog/names";
import { serverOffer } from "@larkspur/host/catalog/offer";
import { acceptableSchema } from "@larkspur/host/catalog/schema";
import type { Tool } from "@larkspur/host/lists";
import { messageOf } from "@larkspur/platform/errors";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import type { Survey } from "../survey.ts";
import {
  fieldsOf,
  invalidDefaults,
  nodesOf,
  undefinedArguments,
  undescribedArguments,
  untypedArguments,
} from "./arguments.ts";
import { instructionIn, isPlaceholder, twinsAmong, weaknessOf } from "./descriptions.ts";
import { hiddenIn } from "./hidden-text.ts";
import { unpinnedPackage } from "./pinning.ts";
import { type Finding, finding, RULE_NAMES, type Rule } from "./rules.ts";
import { writingVerb } from "./writes.ts";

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
  "write-marked-read-only": ({ name, description, annotations }) => {
    const verb = annotations?.readOnlyHint === true && writingVerb(name, description);
    return verb && `"${verb}"`;
  },
  "rejected-name": ({ name }) => name !== legalName(name),
  "rejected-schema": ({ inputSchema }) => rejection(inputSchema),
  "missing-description": ({ description }) => !description?.trim(),
  "placeholder-description": placeholders,
  "vague-description": ({ name, description }) =>
    weaknessOf(name, description) === "vague" && JSON.stringify(description),
  "repeats-name": ({ name, description }) =>
    weaknessOf(name, description) === "repeats-name" && JSON.stringify(description),
  "undefined-arguments": ({ inputSchema }) => undefinedArguments(inputSchema).join(", "),
  "invalid-default": ({ inputSchema }) => invalidDefaults(inputSchema).join(", "),
  "untyped-arguments": ({ inputSchema }) => untypedArguments(inputSchema).join(", "),
  "undescribed-arguments": (tool) => {
    const { names, isAll } = undescribedArguments(tool);
    return isAll && names.join(", ");
  },
  "partly-described-arguments": (tool) => {
    const { names, isAll } = undescribedArguments(tool);
    return !isAll && names.join(", ");
  },
  "no-annotations": ({ annotations }) =>
    annotations?.readOnlyHint === undefined && annotations?.destructiveHint === undefined,
  "no-output-schema": ({ outputSchema }) => !outputSchema,
};

/** The hits of every rule. `isAdvice` tells advice from the rest. */
export function findingsOf(survey: Survey): Finding[] {
  const run = <Subject>(checks: Checks<Subject>, subject: Subject, tool?: string): Finding[] =>
    RULE_NAMES.flatMap((rule) => {
      const found = checks[rule]?.(subject);
      return found ? [finding(rule, survey.name, tool, found === true ? undefined : found)] : [];
    });
  const twins = twinsAmong(survey.tools);
  const toolChecks: Checks<Tool> = {
    ...TOOL_CHECKS,
    "broken-app": (tool) => {
      const view = survey.views?.find(({ uri }) => uri === viewUriOf(tool));
      return view?.problem && `${view.uri}: ${view.problem}`;
    },
    "duplicate-description": (tool) => twins.has(tool) && `as ${twins.get(tool)?.name}`,
  };
  return [
    ...run(SERVER_CHECKS, survey),
    ...survey.tools.flatMap((tool) => run(toolChecks, tool, tool.name)),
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

function placeholders({ description, inputSchema }: Tool): string {
  const quoted = (text: unknown, label = ""): string[] =>
    typeof text === "string" && isPlaceholder(text) ? [label + JSON.stringify(text)] : [];
  return [
    ...quoted(description),
    ...fieldsOf(inputSchema).flatMap(([name, field]) => quoted(field.description, `${name}: `)),
  ].join(", ");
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
