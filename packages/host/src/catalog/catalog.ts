// Builds the catalog from the servers' tool lists: the tools that the model is shown, and the
// server that each name routes to.
import { hash } from "node:crypto";
import { messageOf } from "@larkspur/platform/errors";
import { canonicalJson, isObject, type JsonObject } from "@larkspur/platform/json";
import type { Tool } from "../lists.ts";
import { headerProblem } from "./headers.ts";
import { alias, legalName } from "./names.ts";
import { acceptableSchema } from "./schema.ts";

/** The most tools in one request. OpenAI refuses a request with more. */
export const MAX_TOOLS = 128;

export type CollisionPolicy = "prefix" | "last-wins" | "error";

export interface OfferedTool {
  /** The name that the model sees. */
  name: string;
  description: string;
  parameters: JsonObject;
  server: string;
  /** The definition as the server sent it. */
  tool: Tool;
}

/**
 * Identifies one exact definition of a server's tool. A call is tied to this, since a name can
 * later mean another tool.
 */
export interface ToolRef {
  server: string;
  tool: string;
  hash: string;
}

interface Collision {
  name: string;
  servers: string[];
}

export interface Catalog {
  /**
   * The tools that the model is shown. Under `last-wins` a name can be here twice, which is the
   * mistake that this policy demonstrates.
   */
  offered: OfferedTool[];
  routes: Map<string, OfferedTool>;
  /**
   * The tools that only a server's own App is meant to call. A person may call one, but a model may
   * not.
   */
  appOnly: OfferedTool[];
  collisions: Collision[];
  warnings: string[];
}

export function buildCatalog(
  servers: { name: string; tools: Tool[] }[],
  policy: CollisionPolicy,
): Catalog {
  const warnings: string[] = [];
  const callable = servers.flatMap(({ name: server, tools }) =>
    tools.flatMap((tool): OfferedTool[] => {
      try {
        const problem = headerProblem(tool);
        if (problem) throw new Error(problem);
        const parameters = acceptableSchema(tool.inputSchema);
        return [{ name: tool.name, description: tool.description ?? "", parameters, server, tool }];
      } catch (error) {
        warnings.push(`${server}'s tool ${tool.name} is left out: ${messageOf(error)}.`);
        return [];
      }
    }),
  );

  const usable = callable.filter(({ tool }) => !isAppOnly(tool));
  const collisions = [...Map.groupBy(usable, ({ name }) => name)]
    .filter(([, owners]) => owners.length > 1)
    .map(([name, owners]) => ({ name, servers: owners.map(({ server }) => server) }));
  if (collisions.length > 0 && policy !== "prefix")
    warnings.push(describeCollisions(collisions, policy));

  const offered = nameTools(usable, new Set(collisions.map(({ name }) => name)), policy);
  return {
    offered,
    routes: new Map(offered.map((tool) => [tool.name, tool])),
    appOnly: callable.filter(({ tool }) => isAppOnly(tool)),
    collisions,
    warnings,
  };
}

/** In MCP Apps, `_meta.ui.visibility` lists who may use a tool. By default, both "model" and "app" may. */
export function isVisibleTo(caller: "model" | "app", { _meta }: JsonObject): boolean {
  const visibility = isObject(_meta) && isObject(_meta.ui) ? _meta.ui.visibility : undefined;
  return [visibility ?? caller].flat().includes(caller);
}

export function isAppOnly(tool: Tool): boolean {
  return !isVisibleTo("model", tool);
}

function nameTools(
  tools: OfferedTool[],
  shared: Set<string>,
  policy: CollisionPolicy,
): OfferedTool[] {
  const keepsName = ({ name }: OfferedTool): boolean =>
    name === legalName(name) && (policy === "last-wins" || !shared.has(name));
  // The names that stay unchanged are reserved first, so that no alias can take one.
  const taken = new Set(tools.filter(keepsName).map(({ name }) => name));
  const aliases = new Map<string, string>();

  return tools.flatMap((tool) => {
    if (keepsName(tool)) return [tool];
    if (policy === "error" && shared.has(tool.name)) return [];

    const prefixed = policy === "prefix" && shared.has(tool.name);
    const wanted = prefixed ? `${tool.server}__${tool.name}` : tool.name;
    const name = (policy === "last-wins" && aliases.get(wanted)) || alias(wanted, taken);
    taken.add(name);
    aliases.set(wanted, name);
    return [{ ...tool, name }];
  });
}

function describeCollisions(collisions: Collision[], policy: CollisionPolicy): string {
  const groups = [...Map.groupBy(collisions, ({ servers }) => servers.join(" and "))].map(
    ([servers, shared]) => `${servers} each offer ${shared.map(({ name }) => name).join(", ")}`,
  );
  const outcome =
    policy === "last-wins" ? "Every call goes to the last of them" : "Those names can't be used";
  return `${groups.join("; ")}. ${outcome}; --collisions prefix keeps them all within reach.`;
}

export function refOf({ server, tool }: OfferedTool): ToolRef {
  return { server, tool: tool.name, hash: hashOf(tool) };
}

/** The catalog's entry for a definition, unless that definition has changed or gone. */
export function offerOf({ offered }: Catalog, ref: ToolRef): OfferedTool | undefined {
  return offered.find(
    ({ server, tool }) =>
      server === ref.server && tool.name === ref.tool && hashOf(tool) === ref.hash,
  );
}

/** A hash that changes whenever anything in the definition does. */
export function hashOf(definition: unknown): string {
  return hash("sha256", canonicalJson(definition));
}
