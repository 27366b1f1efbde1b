// What a guided model may call after a result. A small model can't tell whether it has enough, so it
// is not asked. It may try a failed call again, or look up something from the result with a tool that
// the description names. The user asked for neither, so only a read-only tool will do.
import { propertiesOf, requiredOf } from "@larkspur/platform/json-schema";
import { isFreeText, type ToolDefinition } from "./grammar.ts";
import type { Call } from "./reply.ts";
import type { TemplateMessage } from "./template.ts";
import { currentTurn, turnStart } from "./turn.ts";

/** The start of an item in a list, up to any colon. */
const ITEM_NAME = /^[-*] (.{1,200}?)(?=: |$)/gm;
const MAX_ITEMS = 50;

interface Step {
  tool: ToolDefinition;
  /** The tool with fewer values for an argument. */
  narrowed?: ToolDefinition;
  allows: (call: Call) => boolean;
}

export function furtherStep(
  messages: TemplateMessage[],
  tools: ToolDefinition[],
): Step | undefined {
  const { made, results } = currentTurn(messages);
  const result = results.at(-1);
  const used = tools.find(({ name }) => name === made.at(-1)?.name);
  if (!used || !result) return undefined;

  if (result.isError) {
    if (!used.readOnly || made.at(-2)?.name === used.name) return undefined;
    return { tool: used, narrowed: withListedNames(used, messages), allows: () => true };
  }
  const named = used.description?.split(/[^\w-]+/) ?? [];
  const tool = tools.find(
    ({ name, readOnly, parameters }) =>
      readOnly &&
      named.includes(name) &&
      !made.some((call) => call.name === name) &&
      requiredOf(parameters).length > 0,
  );
  // A result that only quotes what was asked, as in `No match for "x"`, has not found it.
  const found = Object.values(made.at(-1)?.arguments ?? {})
    .filter((value) => typeof value === "string")
    .reduce((rest, value) => rest.replace(`"${value}"`, ""), result.content)
    .toLowerCase();
  const isFound = (value: unknown): boolean =>
    typeof value === "string" && value !== "" && found.includes(value.toLowerCase());
  return tool && { tool, allows: (call) => Object.values(call.arguments).some(isFound) };
}

/**
 * After a search, the model often asks for an item by words from its text, and would do so again.
 * So on its second try, it can choose only among the names that the turn's results list.
 */
function withListedNames(
  tool: ToolDefinition,
  messages: TemplateMessage[],
): ToolDefinition | undefined {
  const names = messages
    .slice(turnStart(messages))
    .filter(({ role, isError }) => role === "tool" && !isError)
    .flatMap(({ content }) => Array.from(content.matchAll(ITEM_NAME), ([, name]) => name))
    .slice(0, MAX_ITEMS);
  const [key = "", ...others] = requiredOf(tool.parameters).map(String);
  const own = propertiesOf(tool.parameters);
  if (names.length === 0 || !isFreeText(own[key]) || others.length > 0) return undefined;
  const properties = { ...own, [key]: { enum: names } };
  return { ...tool, parameters: { ...tool.parameters, properties } };
}
