// All that one server says to a model, as one list that can be searched and linked to.
import type { Finding } from "@larkspur/compare/inspect/rules";
import type { JsonObject } from "@larkspur/platform/json";
import type { Replies } from "../../src/api.ts";

export interface Definition {
  /** Names the definition in the page's URL. */
  key: string;
  kind: "instructions" | "tool" | "prompt" | "resource" | "template";
  /** The name as the model sees it. */
  title: string;
  description?: string;
  parameters?: JsonObject;
  tokens?: number;
  remark?: { text: string; tone: "bad" | "plain" };
  findings: Finding[];
  /** The text that a search looks in, in lower case. */
  words: string;
}

type Given = Pick<Definition, "kind"> & { name: string } & Partial<Definition>;

/** The definitions of the report's server at `index`. Those that are withheld come first. */
export function definitionsOf(report: Replies["report"], index: number): Definition[] {
  const [server, id] = [report.servers[index], report.statuses[index]?.id];
  if (!server) return [];
  const own = [...report.findings, ...report.advice].filter((each) => each.server === server.name);
  const byTool = Map.groupBy(own, ({ tool }) => tool);

  const tools = server.tools.map(
    ({ name, exposedAs, appOnly, description, parameters, tokens }): Given => {
      const owner = exposedAs !== null && report.routes[exposedAs];
      const remark: Definition["remark"] =
        exposedAs === null
          ? { text: `not offered${appOnly ? ": for its App only" : ""}`, tone: "bad" }
          : owner !== server.name
            ? { text: `shadowed by ${owner}`, tone: "bad" }
            : exposedAs === name
              ? undefined
              : { text: `renamed from ${name}`, tone: "plain" };
      return {
        kind: "tool",
        name,
        title: exposedAs ?? name,
        description,
        parameters,
        tokens,
        remark,
        findings: byTool.get(name),
      };
    },
  );
  const given: Given[] = [
    ...(report.held[index] ?? []).map(
      (each): Given => ({ ...each, remark: { text: "withheld", tone: "bad" } }),
    ),
    ...(server.instructions
      ? [{ kind: "instructions" as const, name: "", description: server.instructions }]
      : []),
    ...tools,
    ...server.prompts.map(
      ({ name, description, arguments: all }): Given => ({
        kind: "prompt",
        name,
        title: `${name}(${all.map((each) => each.name).join(", ")})`,
        description,
      }),
    ),
    ...server.resources.map(
      ({ uri: name, description }): Given => ({ kind: "resource", name, description }),
    ),
    ...server.templates.map(
      ({ uriTemplate: name, description }): Given => ({ kind: "template", name, description }),
    ),
  ];
  return given.map(({ name, title = name || "Instructions", findings = [], ...rest }) => ({
    ...rest,
    // A list in the URL is split at commas, so the name must have none.
    key: `${id}/${rest.kind}/${encodeURIComponent(name.toWellFormed())}`,
    title,
    findings,
    // A chat may have shown the name with its server's in front, even if this report does not.
    words: `${title} ${server.name}__${name} ${rest.description ?? ""}`.toLowerCase(),
  }));
}
