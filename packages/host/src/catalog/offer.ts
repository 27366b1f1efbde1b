// Which of a server's tools a model is offered, and what they cost. Every count or cost that is
// shown to the user comes from here, so that no two commands disagree.
import type { Tool } from "../lists.ts";
import { buildCatalog, type Catalog } from "./catalog.ts";
import { type Cost, costOf } from "./cost.ts";
import { budgetCounter } from "./tokens.ts";

export interface ServerCost extends Cost {
  /** The part of the cost that is the server's instructions, if it has any. */
  instructionsCost?: Cost;
}

export interface ServerOffer {
  /** The tools that a model is offered. */
  tools: Tool[];
  /** The server's other tools, such as one that has an unusable schema or is only for an App. */
  notOffered: Tool[];
  /**
   * What the offered tools and the instructions add to every request. It is a function because the
   * tokenizer is slow to load, and many callers need only a count.
   */
  cost: () => Promise<ServerCost>;
}

/**
 * `server.tools` are those that the config's filters and the lock allow. Where there are several
 * servers, pass their catalog, since a name that two of them share may not be offered.
 */
export function serverOffer(
  server: { name: string; tools: Tool[]; instructions?: string },
  catalog: Catalog = buildCatalog([server], "prefix"),
): ServerOffer {
  const offered = new Set(catalog.offered.map(({ tool }) => tool));
  const tools = server.tools.filter((tool) => offered.has(tool));
  return {
    tools,
    notOffered: server.tools.filter((tool) => !offered.has(tool)),
    cost: () => serverCost(tools, server.instructions),
  };
}

async function serverCost(tools: Tool[], instructions?: string): Promise<ServerCost> {
  const toolsCost = await costOf(tools);
  if (!instructions) return toolsCost;
  const tokens = (await budgetCounter())(instructions);
  return {
    characters: toolsCost.characters + instructions.length,
    tokens: toolsCost.tokens + tokens,
    instructionsCost: { characters: instructions.length, tokens },
  };
}

/** The words that follow a count of offered tools, such as " (and 1 not offered)". Often empty. */
export function notOfferedNote(notOffered: number): string {
  return notOffered > 0 ? ` (and ${notOffered} not offered)` : "";
}
