// The tools, prompts and resources that the Call view offers, with a form and examples for each.

import type { Request } from "@larkspur/compare/calls/requests";
import { readExamples } from "@larkspur/compare/examples";
import type { Survey } from "@larkspur/compare/survey";
import { acceptableSchema } from "@larkspur/host/catalog/schema";
import type { Tool } from "@larkspur/host/lists";
import type { JsonObject } from "@larkspur/platform/json";
import { UriTemplate } from "@modelcontextprotocol/client";
import { type Field, fieldsOf } from "./fields.ts";
import type { LabServer, Status } from "./lab-server.ts";
import { dataDiffers } from "./send-request.ts";

export interface Action {
  kind: "tool" | "prompt" | "resource";
  name: string;
  /** The URI or the template of a resource that is listed. */
  uri?: string;
  description?: string;
  fields: Field[];
  examples: JsonObject[];
  /** For each example, whether it is wrong on purpose. */
  meantToFail: boolean[];
}

export interface Menu {
  statuses: Status[];
  /**
   * The actions that have examples come first, so that the first one shows what the variant is
   * about.
   */
  actions: Action[];
  dataDiffers: boolean;
}

const READ = "Read a resource";

export async function menuOf(servers: LabServer[]): Promise<Menu> {
  const surveys = await Promise.all(servers.map((server) => server.survey()));
  const examples = examplesOf(servers).map(asAction);

  const keyOf = ({ kind, name }: Pick<Action, "kind" | "name">): string => `${kind} ${name}`;
  const [byKey, examplesByKey] = [
    Map.groupBy(surveys.flatMap(actionsOf), keyOf),
    Map.groupBy(examples, keyOf),
  ];
  const actions = [...new Set([...examplesByKey.keys(), ...byKey.keys()])].flatMap((key) => {
    const [action, other] = byKey.get(key) ?? [];
    if (!action) return [];
    const own = examplesByKey.get(key) ?? [];
    const fields = other ? forBoth(action.fields, other.fields) : action.fields;
    return {
      ...action,
      fields,
      examples: own.map(({ values }) => values),
      meantToFail: own.map(({ isWrong }) => isWrong),
    };
  });
  return {
    statuses: servers.map(({ status }) => status),
    actions,
    dataDiffers: dataDiffers(servers),
  };
}

export type Offer = Omit<Action, "examples" | "meantToFail">;

export function actionsOf({ tools, prompts, resources, templates }: Survey): Offer[] {
  const listed = [
    ...resources,
    ...templates.map(({ uriTemplate: uri, description }) => ({ uri, description })),
  ];
  const anyUri = textField(
    "uri",
    true,
    `Such as ${listed
      .slice(0, 3)
      .map(({ uri }) => uri)
      .join(" or ")}`,
  );
  return [
    ...tools.map(
      (tool): Offer => ({
        kind: "tool",
        name: tool.name,
        description: tool.description,
        fields: formOf(tool),
      }),
    ),
    ...prompts.map(
      ({ name, description, arguments: all = [] }): Offer => ({
        kind: "prompt",
        name,
        description,
        fields: all.map((each) => textField(each.name, each.required === true, each.description)),
      }),
    ),
    ...(listed.length > 0 ? [{ kind: "resource" as const, name: READ, fields: [anyUri] }] : []),
    ...listed.map(
      ({ uri, description }): Offer => ({
        kind: "resource",
        name: uri,
        uri,
        description,
        fields: variablesOf(uri),
      }),
    ),
  ];
}

function formOf({ inputSchema }: Tool): Field[] {
  try {
    return fieldsOf(acceptableSchema(inputSchema));
  } catch {
    return fieldsOf(inputSchema);
  }
}

/** A field for each variable of a URI template. Those of a query, as in `{?limit}`, are optional. */
function variablesOf(template: string): Field[] {
  try {
    const optional =
      template
        .match(/\{[?&][^}]*/g)
        ?.join()
        .split(/\W+/) ?? [];
    return [...new Set(new UriTemplate(template).variableNames)].map((name) =>
      textField(name, !optional.includes(name)),
    );
  } catch {
    return [];
  }
}

function forBoth(a: Field[], b: Field[]): Field[] {
  const lacks = (fields: Field[], { name }: Field): boolean =>
    !fields.some((each) => each.name === name);
  return [
    ...a.map((field): Field => (lacks(b, field) ? { ...field, only: "A" } : field)),
    ...b.filter((field) => lacks(a, field)).map((field): Field => ({ ...field, only: "B" })),
  ];
}

function textField(name: string, required: boolean, description?: string): Field {
  return { name, kind: "text", required, description };
}

function examplesOf(servers: LabServer[]): Request[] {
  const registration = servers.map((server) => server.registration);
  const file = registration.find(({ examples }) => examples)?.examples;
  const variants = registration.flatMap(({ variant }) => variant ?? []);
  return file ? readExamples(file, variants).requests : [];
}

function asAction(
  request: Request,
): Pick<Action, "kind" | "name"> & { values: JsonObject; isWrong: boolean } {
  const isWrong = request.isError === true;
  if ("resource" in request)
    return { kind: "resource", name: READ, values: { uri: request.resource }, isWrong };
  const values = request.arguments ?? {};
  return "tool" in request
    ? { kind: "tool", name: request.tool, values, isWrong }
    : { kind: "prompt", name: request.prompt, values, isWrong };
}
