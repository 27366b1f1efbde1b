// The data of `inspect`'s report: what some servers cost, and where each tool name is routed. It
// uses the same catalog as the chat.
import { buildCatalog, type CollisionPolicy, isAppOnly } from "@larkspur/host/catalog/catalog";
import { type Cost, costOf } from "@larkspur/host/catalog/cost";
import { type ServerCost, serverOffer } from "@larkspur/host/catalog/offer";
import type { Tool } from "@larkspur/host/lists";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import type { Survey } from "../survey.ts";
import { findingsOf } from "./findings.ts";
import { type Finding, isAdvice } from "./rules.ts";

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
  annotations?: Tool["annotations"];
  outputSchema?: JsonObject;
}

export interface InspectedServer
  extends ServerCost,
    Omit<Survey, "tools" | "command" | "noise" | "views"> {
  ok: boolean;
  tools: InspectedTool[];
}

export interface Report {
  servers: InspectedServer[];
  /** `definitions` counts the unsent ones too. The cost is only that of what is sent. */
  totals: Cost & { definitions: number; names: number };
  /** The tools that are not offered. Their cost is in no other figure. */
  unsent: Cost & { definitions: number };
  /** What the model is sent, in order. Under `last-wins`, a name can be here twice. */
  advertised: { name: string; server: string }[];
  /** The server that a call to each name reaches. */
  routes: Record<string, string>;
  collisions: { name: string; servers: string[] }[];
  warnings: string[];
  /** The likely faults. */
  findings: Finding[];
  /** What could be better, but is no fault. */
  advice: Finding[];
  /** The findings and advice that `--allow` accepted. */
  allowed: Finding[];
}

export async function inspect(surveys: Survey[], policy: CollisionPolicy): Promise<Report> {
  const catalog = buildCatalog(surveys, policy);
  const { offered, routes, collisions, warnings } = catalog;
  const sentAs = new Map(offered.map((each) => [each.tool, each]));
  const offers = surveys.map((survey) => ({ survey, ...serverOffer(survey, catalog) }));

  const servers = await Promise.all(
    offers.map(
      async ({
        survey: { command: _command, noise: _noise, views: _views, tools, ...about },
        cost,
      }) => ({
        ...about,
        ok: about.error === undefined,
        ...(await cost()),
        tools: await Promise.all(
          tools.map(async (tool) => ({
            name: tool.name,
            exposedAs: sentAs.get(tool)?.name ?? null,
            ...(isAppOnly(tool) && { appOnly: true as const }),
            ...(await costOf(tool)),
            description: tool.description,
            parameters: sentAs.get(tool)?.parameters ?? tool.inputSchema,
            annotations: tool.annotations,
            outputSchema: isObject(tool.outputSchema) ? tool.outputSchema : undefined,
          })),
        ),
      }),
    ),
  );

  const sum = (key: keyof Cost): number => servers.reduce((all, server) => all + server[key], 0);
  const unsent = offers.flatMap(({ notOffered }) => notOffered);
  const found = surveys.flatMap(findingsOf);
  return {
    servers,
    unsent: { definitions: unsent.length, ...(await costOf(unsent)) },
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
    findings: found.filter((each) => !isAdvice(each)),
    advice: found.filter(isAdvice),
    allowed: [],
  };
}

/** A common rule of thumb: four characters to a token. */
export function estimatedTokens(characters: number): number {
  return Math.round(characters / 4);
}
