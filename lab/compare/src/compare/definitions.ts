// How two servers' definitions differ. Their order, and the order of their keys, make no difference.
import { isObject, type JsonObject } from "@larkspur/platform/json";
import type { Survey } from "../survey.ts";
import { viewChanges, viewsByTool, visibilityChanges } from "./apps.ts";
import type { Direction } from "./breaking/gaps.ts";
import { keywordChanges } from "./breaking/keywords.ts";
import { breaking, type Change, harmless, schemaChanges } from "./breaking/schemas.ts";
import { differ, differingValues, wasAndIs } from "./values.ts";

export type { Change };

export interface Difference {
  kind: "tool" | "resource" | "template" | "prompt" | "view" | "instructions" | "capability";
  name: string;
  /** What happened to the definition, going from A to B. */
  change: "added" | "removed" | "changed";
  breaking: boolean;
  /** For a change, the text of each of its `changes`. */
  details: string[];
  changes: Change[];
  a?: JsonObject;
  b?: JsonObject;
}

export function compareDefinitions(a: Survey, b: Survey): Difference[] {
  const renamed = renamedTemplates(a, b);
  const lists: [Difference["kind"], (survey: Survey) => [string, JsonObject][]][] = [
    ["tool", ({ tools }) => tools.map((tool) => [tool.name, tool])],
    ["resource", ({ resources }) => resources.map((resource) => [resource.uri, resource])],
    [
      "template",
      ({ templates }) =>
        templates.map((template) => [
          renamed.get(template.uriTemplate) ?? template.uriTemplate,
          template,
        ]),
    ],
    ["prompt", ({ prompts }) => prompts.map((prompt) => [prompt.name, prompt])],
    ["view", (survey) => (a.views && b.views ? viewsByTool(survey) : [])],
    ["instructions", ({ instructions: text }) => (text ? [["instructions", { text }]] : [])],
    ["capability", (survey) => (a.capabilities && b.capabilities ? capabilitiesOf(survey) : [])],
  ];

  return lists.flatMap(([kind, itemsOf]) => {
    const [inA, inB] = [new Map(itemsOf(a)), new Map(itemsOf(b))];
    return [...new Set([...inA.keys(), ...inB.keys()])].flatMap((name): Difference[] => {
      const sides = { a: inA.get(name), b: inB.get(name) };
      const change = !sides.a ? "added" : !sides.b ? "removed" : "changed";
      const changes = changesOf(kind, name, sides.a, sides.b);
      const details = change === "changed" ? changes.map(({ text }) => text) : [];
      const isBreaking = changes.some((each) => each.breaking);
      return changes.length > 0
        ? [{ kind, name, change, breaking: isBreaking, details, changes, ...sides }]
        : [];
    });
  });
}

/**
 * Maps B's templates to A's, where two match the same URIs and differ only in their variables'
 * names.
 */
function renamedTemplates(a: Survey, b: Survey): Map<string, string> {
  const [ofA, ofB] = [a, b].map(
    ({ templates }) => new Set(templates.map(({ uriTemplate }) => uriTemplate)),
  ) as [Set<string>, Set<string>];
  // After `?`, `&` or `;` a variable's name is a part of the URI.
  const variable = /(?<=\{[+#./]?(?:[^{}?&;,]+,)*)\w[\w.%-]*/g;
  const shapeOf = (template: string): string => template.replace(variable, "_");
  const gone = new Map([...ofA.difference(ofB)].map((template) => [shapeOf(template), template]));

  const renamed = new Map<string, string>();
  for (const template of ofB.difference(ofA)) {
    const old = gone.get(shapeOf(template));
    const before: string[] = old?.match(variable) ?? [];
    // A variable that moves to another's place changes what a URI means.
    const hasMoved = template
      .match(variable)
      ?.some((name, index) => before.includes(name) && before[index] !== name);
    if (old === undefined || hasMoved) continue;
    renamed.set(template, old);
    gone.delete(shapeOf(template));
  }
  return renamed;
}

/**
 * The capabilities that a server declares. Having tools, resources or prompts is left out, since
 * its lists show that.
 */
function capabilitiesOf({ capabilities = {} }: Survey): [string, JsonObject][] {
  const entries = Object.entries(capabilities).flatMap(([name, value]): [string, unknown][] =>
    /^(tools|resources|prompts|extensions|experimental)$/.test(name) && isObject(value)
      ? Object.entries(value).map(([key, inner]) => [`${name}.${key}`, inner])
      : [[name, value]],
  );
  return entries
    .filter(([, value]) => value)
    .map(([name, value]) => [name, isObject(value) ? value : {}]);
}

function changesOf(
  kind: Difference["kind"],
  name: string,
  a?: JsonObject,
  b?: JsonObject,
): Change[] {
  if (kind === "instructions") return valueChanges("the text", a?.text, b?.text);
  if (!a) return [harmless("only in B")];
  if (!b)
    return [
      kind === "capability" && name.endsWith(".listChanged")
        ? harmless("only in A")
        : breaking("only in A", "everyone who uses it"),
    ];
  if (kind === "view") return viewChanges(a, b);
  return Object.keys({ ...a, ...b })
    .filter((field) => differ(a[field], b[field]))
    .sort()
    .flatMap((field) => fieldChanges(field, a[field], b[field]));
}

function fieldChanges(field: string, a: unknown, b: unknown): Change[] {
  const [before, after] = [isObject(a) ? a : {}, isObject(b) ? b : {}];
  const inSchemas = (own: unknown, other: unknown, direction: Direction): Change[] => {
    const changes = [
      ...schemaChanges(own, other, direction),
      ...keywordChanges(own, other, direction),
    ];
    return changes.length > 0 ? changes : valueChanges(field, a, b);
  };
  if (field === "inputSchema") return inSchemas(asObject(a), asObject(b), "input");
  if (field === "outputSchema" && a && b) return inSchemas(a, b, "output");
  if (field === "outputSchema")
    return [
      b
        ? harmless("output schema only in B")
        : breaking("output schema only in A", "programs that read its structured content"),
    ];
  if (field === "arguments" && Array.isArray(a) && Array.isArray(b))
    return inSchemas(promptSchema(a), promptSchema(b), "input");
  if (field === "annotations") {
    const changes = annotationChanges(before, after);
    if (changes.length > 0) return changes;
  }
  if (
    field === "execution" &&
    after.taskSupport === "required" &&
    before.taskSupport !== "required"
  )
    return [
      breaking(
        `it must now be called as a task (taskSupport ${wasAndIs(before.taskSupport, after.taskSupport)})`,
        "hosts without the tasks extension",
      ),
    ];
  if (field === "_meta") return [...valueChanges(field, a, b), ...visibilityChanges(a, b)];
  if (field === "mimeType" && a && b)
    return [breaking(`its MIME type was ${a}, and is ${b}`, "programs that parse it")];

  // The newer protocol has no `execution` field, so its absence is the same as the older one's
  // default.
  if (field === "execution")
    return valueChanges(
      field,
      { taskSupport: "forbidden", ...before },
      { taskSupport: "forbidden", ...after },
    );
  return valueChanges(field, a, b);
}

function valueChanges(field: string, before: unknown, after: unknown): Change[] {
  return differingValues(before, after, [field]).map(({ path, a, b }) =>
    harmless(`${path.join(".")} ${wasAndIs(a, b)}`),
  );
}

/**
 * Changes in a tool's hints. An unset hint has the protocol's default: the tool may write, may
 * destroy, and is not safe to repeat.
 */
function annotationChanges(before: JsonObject, after: JsonObject): Change[] {
  const writes = after.readOnlyHint !== true;
  return differingValues(before, after).map(({ path, a, b }) => {
    const hint = path.join(".");
    const text = `${hint} ${wasAndIs(a, b)}`;
    if (hint === "readOnlyHint" && a === true)
      return breaking(
        `it is no longer read-only (${text})`,
        "hosts that run it unasked, or offer only read-only tools",
      );
    if (hint === "destructiveHint" && (b === true || (a === false && writes)))
      return breaking(
        `it is now destructive (${text})`,
        "anyone who counts on it to destroy nothing",
      );
    if (hint === "idempotentHint" && a === true && writes)
      return breaking(`it is no longer safe to repeat (${text})`, "hosts that retry it");
    return harmless(`annotation ${text}`);
  });
}

/** Arguments are always an object, whatever their schema says. */
function asObject(schema: unknown): JsonObject {
  return { ...(isObject(schema) && schema), type: "object" };
}

function promptSchema(list: JsonObject[]): JsonObject {
  return {
    type: "object",
    properties: Object.fromEntries(
      list.map(({ name, required: _required, ...rest }) => [name, rest]),
    ),
    required: list.filter(({ required }) => required).map(({ name }) => name),
  };
}
