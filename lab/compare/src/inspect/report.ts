// What a set of servers costs and how its names are routed. It rests on the chat's own catalog.
import { buildCatalog, type CollisionPolicy, isAppOnly } from "@larkspur/host/catalog/catalog";
import { type Cost, costOf, serverCost } from "@larkspur/host/catalog/cost";
import type { JsonObject } from "@larkspur/platform/json";
import type { Survey } from "../survey.ts";
import { findingsOf } from "./findings.ts";
import type { Finding } from "./rules.ts";

export type { Cost };

export interface InspectedTool extends Cost {
  name: string;
  /** The name that the model sees, or `null` if the tool is not offered. */
  exposedAs: string | null;
  /** Only the server's own App is meant to call it, so no model is offered it. */
  appOnly?: true;
  description?: string;
  /** The input schema as the model gets it. */
  parameters: JsonObject;
}

export interface InspectedServer extends Cost, Omit<Survey, "tools" | "command" | "noise"> {
  ok: boolean;
  tools: InspectedTool[];
  /** The part of its cost that is its instructions, if it has any. */
  instructionsCost?: Cost;
}

export interface Report {
  servers: InspectedServer[];
  totals: Cost & { definitions: number; names: number };
  /** The tools that are not offered. Their cost is in no other figure. */
  unsent: Cost & { definitions: number };
  /** What the model is sent, in order. Under `last-wins`, a name can be here twice. */
  advertised: { name: string; server: string }[];
  /** The server that a call to each name reaches. */
  routes: Record<string, string>;
  collisions: { name: string; servers: string[] }[];
  warnings: string[];
  findings: Finding[];
}

export async function inspect(surveys: Survey[], policy: CollisionPolicy): Promise<Report> {
  const { offered, routes, collisions, warnings } = buildCatalog(surveys, policy);
  const offers = new Map(offered.map((offer) => [offer.tool, offer]));

  const servers = await Promise.all(
    surveys.map(async ({ command: _command, noise: _noise, tools, ...about }) => ({
      ...about,
      ok: about.error === undefined,
      ...(about.error === undefined
        ? await serverCost(
            tools.filter((tool) => offers.has(tool)),
            about.instructions,
          )
        : { characters: 0, tokens: 0 }),
      tools: await Promise.all(
        tools.map(async (tool) => ({
          name: tool.name,
          exposedAs: offers.get(tool)?.name ?? null,
          ...(isAppOnly(tool) && { appOnly: true as const }),
          ...(await costOf(tool)),
          description: tool.description,
          parameters: offers.get(tool)?.parameters ?? tool.inputSchema,
        })),
      ),
    })),
  );

  const sum = (key: keyof Cost): number => servers.reduce((all, server) => all + server[key], 0);
  const unsent = surveys.flatMap(({ tools }) => tools.filter((tool) => !offers.has(tool)));
  return {
    servers,
    unsent: {
      definitions: unsent.length,
      ...(unsent.length > 0 ? await costOf(unsent) : { characters: 0, tokens: 0 }),
    },
    totals: {
      definitions: surveys.flatMap(({ tools }) => tools).length,
      names: routes.size,
      characters: sum("characters"),
      tokens: sum("tokens"),
    },
    advertised: offered.map(({ name, server }) => ({ name, server })),
    routes: Object.fromEntries([...routes].map(([name, { server }]) => [name, server])),
    collisions,
    warnings,
    findings: surveys.flatMap(findingsOf),
  };
}

/** The lesson's rule of thumb: four characters to a token. */
export function estimatedTokens(characters: number): number {
  return Math.round(characters / 4);
}
