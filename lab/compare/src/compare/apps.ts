// How two servers' Apps differ: in their views, and in who may call a tool.
import { type View, viewUriOf } from "@larkspur/host/apps/views";
import { isVisibleTo } from "@larkspur/host/catalog/catalog";
import type { JsonObject } from "@larkspur/platform/json";
import type { Survey } from "../survey.ts";
import { breaking, type Change, harmless } from "./breaking/schemas.ts";
import { differingValues, wasAndIs } from "./values.ts";

/** Views go by their tool's name, since many servers give each version of a view a new URI. */
export function viewsByTool({ tools, views = [] }: Survey): [string, View][] {
  return tools.flatMap((tool) =>
    views
      .filter(({ uri }) => uri === viewUriOf(tool))
      .map((view): [string, View] => [tool.name, view]),
  );
}

export function viewChanges(a: JsonObject, b: JsonObject): Change[] {
  if (b.problem && !a.problem)
    return [breaking(`its view can no longer be drawn (${b.problem})`, "hosts that draw Apps")];
  const parts = ({ html, ui, problem }: JsonObject): JsonObject => ({
    HTML: html,
    ui: ui ?? {},
    problem,
  });
  return differingValues(parts(a), parts(b)).map(({ path, ...value }) =>
    harmless(`its view's ${path.join(".")} ${wasAndIs(value.a, value.b)}`),
  );
}

/** The callers that a tool has lost, given its `_meta` on each side. */
export function visibilityChanges(a: unknown, b: unknown): Change[] {
  const callers = [
    ["model", "a model is no longer offered it", "every chat that uses it"],
    ["app", "an App may no longer call it", "views that call it"],
  ] as const;
  return callers
    .filter(([who]) => isVisibleTo(who, { _meta: a }) && !isVisibleTo(who, { _meta: b }))
    .map(([, text, hurts]) => breaking(text, hurts));
}
