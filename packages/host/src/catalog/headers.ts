// In a schema, `x-mcp-header` marks an argument that is copied into an HTTP header. The SDK does
// the copying. It checks the marks only in its own `listTools`, which `lists.ts` replaces, so they
// are checked here.
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { propertiesOf } from "@larkspur/platform/json-schema";
import type { Tool } from "../lists.ts";

const MARK = "x-mcp-header";

/** Why a tool's marks break the protocol's rules, if they do. */
export function headerProblem({ inputSchema }: Tool): string | undefined {
  const markCount = JSON.stringify(inputSchema).split(/"x-mcp-header":(?!\{)/).length - 1;
  const marked = argumentsOf(inputSchema).filter((argument) => MARK in argument);
  const names = marked.map((argument) => argument[MARK]);

  if (markCount > marked.length) return `an ${MARK} is not on an argument of its own`;
  if (!names.every((name) => typeof name === "string" && /^[\w!#$%&'*+.^`|~-]+$/.test(name)))
    return `an ${MARK} is not a header's name`;
  if (new Set(names.map((name) => String(name).toLowerCase())).size < names.length)
    return `two arguments have the same ${MARK}`;
  if (!marked.every(({ type }) => type === "string" || type === "integer" || type === "boolean"))
    return `an ${MARK} is on an argument that is no string, integer or boolean`;
  return undefined;
}

function argumentsOf(schema: JsonObject): JsonObject[] {
  return Object.values(propertiesOf(schema))
    .filter(isObject)
    .flatMap((argument) => [argument, ...argumentsOf(argument)]);
}
