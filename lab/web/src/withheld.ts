// What a lock withholds from the model, with the findings of its new text. The user reads these
// before they accept the change.
import { findingsOf } from "@larkspur/compare/inspect/findings";
import type { Finding } from "@larkspur/compare/inspect/rules";
import { emptySurvey, type Survey, survey, withoutSecrets } from "@larkspur/compare/survey";
import type { Connection } from "@larkspur/host/connections/connection";
import { layersOf } from "@larkspur/host/entry";
import { describeDifference, differences, pinsOf } from "@larkspur/host/lock/pins";
import type { Redact } from "@larkspur/host/secrets";
import type { JsonObject } from "@larkspur/platform/json";

export interface Held {
  kind: "tool" | "prompt" | "instructions";
  /** It is empty for the instructions. */
  name: string;
  description?: string;
  parameters?: JsonObject;
  findings: Finding[];
}

/** A survey whose lists have only what may be used. `held` has the rest, if there is any. */
export type LabSurvey = Survey & { held?: Held[] };

/** Surveys a server, and removes the secrets. */
export async function surveyWithWithheld(server: Connection, redact: Redact): Promise<LabSurvey> {
  const found = await survey(server);
  const changes = layersOf(server.entry)
    .flatMap(({ pinnedPrompts: pins }) =>
      pins ? differences(pins, pinsOf(found.prompts, redact)) : [],
    )
    .filter(({ kind }) => kind !== "gone");
  const [changed, excluded] = [new Set(changes.map(({ name }) => name)), new Set(found.excluded)];
  const allowed = {
    ...found,
    prompts: found.prompts.filter(({ name }) => !changed.has(name)),
    warnings: found.warnings.concat(
      changes.map((each) => describeDifference(found.name, each, "prompt")),
    ),
  };

  const blank = { ...emptySurvey(server.entry), command: [] };
  const { tools, prompts, instructions } = withoutSecrets(
    {
      ...blank,
      tools: server.listed.filter(({ name }) => server.withheld.has(name) && !excluded.has(name)),
      prompts: found.prompts.filter(({ name }) => changed.has(name)),
      instructions: server.withholdsInstructions
        ? (await server.start()).getInstructions()
        : undefined,
    },
    redact,
  );
  const byTool = Map.groupBy(findingsOf({ ...blank, tools }), ({ tool }) => tool);
  const held: Held[] = [
    ...tools.map(
      ({ name, description, inputSchema: parameters }): Held => ({
        kind: "tool",
        name,
        description,
        parameters,
        findings: byTool.get(name) ?? [],
      }),
    ),
    ...prompts.map(
      (prompt): Held => ({
        kind: "prompt",
        name: prompt.name,
        description: prompt.description,
        findings: findingsOf({ ...blank, prompts: [prompt] }),
      }),
    ),
  ];
  if (instructions)
    held.push({
      kind: "instructions",
      name: "",
      description: instructions,
      findings: findingsOf({ ...blank, instructions }),
    });
  return { ...withoutSecrets(allowed, redact), ...(held.length > 0 && { held }) };
}
