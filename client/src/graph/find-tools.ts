// `find_tools`, with which a model searches for tools that it was not offered. No server provides
// it.
import type { Catalog, OfferedTool } from "@larkspur/host/catalog/catalog";
import { alias } from "@larkspur/host/catalog/names";
import type { Match } from "@larkspur/host/catalog/search";
import { memoize } from "@larkspur/platform/memoize";

/** The `server` of `find_tools`. No real server has an empty name. */
export const NO_SERVER = "";

const MAX_FOUND = 8;
const MAX_SERVERS_NAMED = 30;

/**
 * The search index of a catalog. Like the catalog, it has no tool that is withheld, excluded or
 * switched off.
 */
const indexOf = memoize(async ({ routes }: Catalog) => {
  const { ToolIndex } = await import("@larkspur/host/catalog/search");
  return new ToolIndex([...routes.values()]);
});

export async function search(catalog: Catalog, text: string, limit: number): Promise<Match[]> {
  return text ? (await indexOf(catalog)).search(text, limit) : [];
}

/**
 * The definition of `find_tools`. It lists the servers, and takes another name if one of their
 * tools has that one.
 */
export const findToolsDefinition = memoize(({ offered, routes }: Catalog): OfferedTool => {
  const name = alias("find_tools", new Set(routes.keys()));
  const servers = [...new Set(offered.map(({ server }) => server))].slice(0, MAX_SERVERS_NAMED);
  const description = `Finds more tools, from ${servers.join(", ")}. Use it when none of your tools fits, once for each step of a request. You can then call what it finds.`;
  const query = { type: "string", description: "A few words for what the tool must do" };
  const parameters = { type: "object", properties: { query }, required: ["query"] };
  return {
    name,
    description,
    parameters,
    server: NO_SERVER,
    tool: { name, inputSchema: parameters },
  };
});

export async function findTools(catalog: Catalog, query: string): Promise<OfferedTool[]> {
  const named = catalog.routes.get(query.trim());
  const matches = (await search(catalog, query, MAX_FOUND)).map(({ tool }) => tool);
  return [...new Set([...(named ? [named] : []), ...matches])];
}

/** The whole definitions come with the next request, so the start of each description is enough. */
export function describeFound(found: OfferedTool[]): string {
  if (found.length === 0) return "No tool matches that. Try other words, or answer without one.";
  const lines = found.map(
    ({ name, description }) =>
      `${name}: ${description.slice(0, 100).replace(/\s+/g, " ").toWellFormed()}`,
  );
  return ["You can now call these tools:", ...lines].join("\n");
}
