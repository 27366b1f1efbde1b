// The caller's own LangChain tools. They join the host's catalog as if one more server offered
// them, so every node treats them as it does a server's tools.
import { ToolMessage } from "@langchain/core/messages";
import type { Runnable } from "@langchain/core/runnables";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { isCommand, isGraphInterrupt } from "@langchain/langgraph";
import type { Catalog, OfferedTool } from "@larkspur/host/catalog/catalog";
import { alias, legalName } from "@larkspur/host/catalog/names";
import { acceptableSchema } from "@larkspur/host/catalog/schema";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { memoize } from "@larkspur/platform/memoize";
import type { Context, ExtraTool, GraphOptions } from "./context.ts";

/** The `server` of the caller's own tools. */
export const EXTRA_TOOLS = "extraTools";

type Sources = Pick<GraphOptions, "host" | "extraTools">;

/** The host's tools and the caller's, after listing again any that have changed. */
export async function currentCatalog(context: Context): Promise<Catalog> {
  await context.host.catalog(context.signal);
  return knownCatalog(context);
}

/** The host's tools as they were last listed, and the caller's. */
export function knownCatalog({ host, extraTools }: Sources): Catalog {
  const catalog = host.knownCatalog();
  return extraTools?.length ? catalogsWith(extraTools)(catalog) : catalog;
}

/**
 * The caller's tools keep their names, and a server's tool with the same name gets its server's
 * prefix. So no server can take the calls that were meant for the caller's tool.
 */
const catalogsWith = memoize((extraTools: readonly ExtraTool[]) =>
  memoize((catalog: Catalog): Catalog => {
    const own = extraTools.map(definitionOf);
    const ownNames = new Set(own.map(({ name }) => name));
    const taken = new Set([...ownNames, ...catalog.routes.keys()]);
    const ofServers = catalog.offered.map((tool) => {
      if (!ownNames.has(tool.name)) return tool;
      const name = alias(`${tool.server}__${tool.name}`, taken);
      taken.add(name);
      return { ...tool, name };
    });
    const offered = [...own, ...ofServers];
    return { ...catalog, offered, routes: new Map(offered.map((tool) => [tool.name, tool])) };
  }),
);

const definitionOf = memoize((extra: ExtraTool): OfferedTool => {
  const { name, description = "" } = extra;
  // In the schema of zod's output, an argument that has a default would be required.
  const inputSchema = toJsonSchema(extra.schema, { io: "input" }) as JsonObject;
  // LangChain's MCP adapter keeps a tool's annotations in the same place.
  const marks = "metadata" in extra && isObject(extra.metadata) && extra.metadata.annotations;
  const hint = isObject(marks) ? marks.readOnlyHint : undefined;
  const annotations = typeof hint === "boolean" ? { readOnlyHint: hint } : undefined;
  return {
    name,
    description,
    parameters: acceptableSchema(inputSchema),
    server: EXTRA_TOOLS,
    tool: { name, description, inputSchema, annotations },
  };
});

/** Throws for a tool that a model could not be offered. */
export function checkExtraTools({ host, extraTools = [] }: Sources): void {
  if (extraTools.length > 0 && host.named(EXTRA_TOOLS))
    throw new UsageError(`"${EXTRA_TOOLS}" stands for your own tools. Rename that server.`);
  const names = new Set<string>();
  for (const extra of extraTools) {
    try {
      if (names.has(extra.name)) throw new Error("two tools have that name. Rename one");
      if (extra.name !== legalName(extra.name))
        throw new Error("a name must be 1 to 64 letters, digits, _ and -");
      names.add(extra.name);
      definitionOf(extra);
    } catch (error) {
      const problem = messageOf(error).replace(/\.$/, "");
      throw new UsageError(`The tool "${extra.name}" of extraTools can't be used: ${problem}.`);
    }
  }
}

/** Runs one of the caller's tools, and gives its result as a message. */
export async function invokeExtraTool(
  call: { type: "tool_call"; id: string; name: string; args: JsonObject },
  { extraTools = [], signal }: Context,
): Promise<ToolMessage> {
  const tool = extraTools.find(({ name }) => name === call.name) as Runnable;
  const result: unknown = await tool.invoke(call, { signal }).catch((error) => {
    if (!isGraphInterrupt(error)) throw error;
    throw new Error(`${call.name} called interrupt, which would run it twice. Ask with "approve".`);
  });
  if (ToolMessage.isInstance(result)) {
    // LangChain takes any list of objects that have a `type` for content blocks, even a table's rows.
    if (Array.isArray(result.content) && !result.content.every(isTextOrImage))
      result.content = JSON.stringify(result.content);
    return result;
  }
  if (isCommand(result))
    throw new Error(`${call.name} ran, but returned a Command, which this graph does not follow.`);
  // A runnable's `asTool` returns its bare value.
  const content = typeof result === "string" ? result : (JSON.stringify(result) ?? "");
  return new ToolMessage({ tool_call_id: call.id, content });
}

function isTextOrImage(block: unknown): boolean {
  if (!isObject(block)) return false;
  if (block.type === "image") return typeof block.data === "string";
  return block.type === "text" && typeof block.text === "string";
}
