import { convertArguments } from "@larkspur/host/catalog/arguments";
import { type OfferedTool, offerOf } from "@larkspur/host/catalog/catalog";
import { schemaProblem } from "@larkspur/host/catalog/validation";
import { HIDDEN } from "@larkspur/host/secrets";
import { isObject, type JsonObject, parseExact } from "@larkspur/platform/json";
import { branchesOf, propertiesOf } from "@larkspur/platform/json-schema";
import { callsOf, type ToolCall } from "../messages.ts";
import type { Context } from "./context.ts";
import { knownCatalog } from "./extra-tools.ts";
import { findToolsDefinition, NO_SERVER } from "./find-tools.ts";
import type { ChatState, PendingCall, Update } from "./state.ts";

/** Resolves each call in the model's reply to the tool that it was shown, and checks its arguments. */
export function validate({ messages, shown }: ChatState, context: Context): Update {
  const calls = callsOf(messages.at(-1)).map((call) =>
    resolve(
      call,
      shown.find(({ name }) => name === call.name),
      context,
    ),
  );
  return { calls, shown: [] };
}

function resolve(
  { id, name, arguments: text }: ToolCall,
  target: ChatState["shown"][number] | undefined,
  context: Context,
): PendingCall {
  const { host, approve, tell } = context;
  const catalog = knownCatalog(context);
  const isFinder = target?.server === NO_SERVER;
  const offered = isFinder ? findToolsDefinition(catalog) : target && offerOf(catalog, target);
  const given = parseExact(text.trim() || "{}");
  const args = offered && isObject(given) ? convertArguments(given, offered.parameters) : given;
  const { server, tool } = (!isFinder && target) || {};
  tell({ type: "tool_call", id, name, server, tool, arguments: args ?? text });

  const refused = (refusal: string): PendingCall => ({ id, name, server, tool, refusal });
  if (!target)
    return refused(
      `there is no tool named ${name}. Use the exact name of one that you were given.`,
    );
  if (!offered) return refused(`${name} changed after this call was made, so it was not run.`);
  if (!isObject(args))
    return refused(`the arguments are not a valid JSON object: ${text.slice(0, 200)}`);
  // The call would write the placeholder for a secret where the model meant the real value to go.
  if (text.includes(HIDDEN)) {
    return refused(
      `this call was refused: its arguments hold ${HIDDEN}, which stands for a secret of the config. The user can make it with /call.`,
    );
  }
  const problem = argumentsProblem(offered, args);
  if (problem) return refused(`invalid arguments for ${name}: ${problem}`);

  const { bundled, isScratch } = host.named(offered.server)?.entry ?? {};
  const readOnly = offered.tool.annotations?.readOnlyHint === true;
  return {
    ...target,
    id,
    arguments: JSON.stringify(args),
    // Any server can claim that a tool is read-only, so the claim spares a question only for our own.
    harmless: isFinder || Boolean(bundled && readOnly),
    preapproved: approve === "all",
    ...(typeof approve === "function" && !isFinder && { awaitsRule: true }),
    ...(readOnly && { readOnly }),
    // Only a call on scratch data has this field, so a stored call that lacks it counts as one on
    // real data.
    ...(isScratch && { isScratch }),
  };
}

export function argumentsProblem(
  { tool, parameters }: OfferedTool,
  args: JsonObject,
): string | undefined {
  const inWords = (_whole: string, lead: string, pointer = "", isEnum?: string): string => {
    const steps = pointer.split("/").slice(1);
    const choices = isEnum
      ? steps.reduce(schemasAt, [parameters]).flatMap((schema) => schema.enum ?? [])
      : [];
    const ending =
      choices.length > 0 ? ` must be one of ${JSON.stringify(choices)}` : (isEnum ?? "");
    return `${lead}${steps.join("/") || "they"}${ending}`;
  };
  // Ajv calls the arguments `data`, which may be the name of one of them too.
  return schemaProblem(tool.inputSchema, args)?.replace(
    /(^|, )data((?:\/[^ ]*)?)(?= )( must be equal to one of the allowed values)?/g,
    inWords,
  );
}

/** The schemas of a property or an item, in each branch of a union. */
function schemasAt(schemas: JsonObject[], step: string): JsonObject[] {
  const withBranches = (schema: JsonObject): JsonObject[] => [
    schema,
    ...branchesOf(schema, ["anyOf", "oneOf", "allOf"]),
  ];
  return schemas
    .map((schema) => propertiesOf(schema)[step] ?? schema.items)
    .filter(isObject)
    .flatMap(withBranches);
}
