import { expect, test } from "vitest";
import { compareDefinitions } from "../src/compare/definitions.ts";

const NOTHING = { tools: [], resources: [], templates: [], prompts: [] };
const changesIn = (a, b) =>
  compareDefinitions({ ...NOTHING, ...a }, { ...NOTHING, ...b })
    .flatMap(({ changes }) => changes)
    .map(({ text, breaking }) => `${breaking ? "!" : ""}${text}`);
const tool = (fields) => ({ tools: [{ name: "t", ...fields }] });
const taking = (properties, more = {}) => ({ inputSchema: { properties, ...more } });
const behindRef = (name, schema) =>
  taking(
    { rows: { items: { $ref: `#/$defs/${name}` } } },
    { $defs: { [name]: { properties: { n: schema } } } },
  );
const long = (word) => `${"Some words. ".repeat(40)}${word}${" More words.".repeat(40)}`;

test.for([
  [
    taking({ dry_run: { default: true } }),
    taking({ dry_run: { default: false }, tag: {} }),
    ["argument tag is new", "!the default of argument dry_run was true, and is false"],
  ],
  [
    behindRef("A", { default: 1 }),
    behindRef("B", { default: 2 }),
    ["!the default of argument rows.*.n was 1, and is 2"],
  ],
  [
    taking({ n: {} }),
    taking({ n: { default: 2 } }),
    ["the default of argument n was not set, and is 2"],
  ],
  [
    taking({ n: { description: "Days" } }),
    taking({ n: { description: "Hours" }, tag: {} }),
    ["argument tag is new", 'the description of argument n was "Days", and is "Hours"'],
  ],
  [
    { annotations: { destructiveHint: false, openWorldHint: false } },
    { annotations: { destructiveHint: true, openWorldHint: true } },
    [
      "!it is now destructive (destructiveHint was false, and is true)",
      "annotation openWorldHint was false, and is true",
    ],
  ],
  [
    { annotations: { destructiveHint: false } },
    {},
    ["!it is now destructive (destructiveHint was false, and is not set)"],
  ],
  [
    { description: long("Keeps") },
    { description: long("Deletes") },
    [expect.stringMatching(/^description was "….{40}Keeps.{39}…", and is "….{40}Deletes.{39}…"$/)],
  ],
])("a tool from %j to %j", ([a, b, changes]) => {
  expect(changesIn(tool(a), tool(b))).toEqual(changes);
});

test.for([
  ["ticket://{id}", "ticket://{ticketId}", false],
  ["file:///{+path}{?v}", "file:///{+name}{?v}", false],
  ["ticket://all{?id}", "ticket://all{?ticketId}", true],
  ["repo://{owner}/{name}", "repo://{name}/{owner}", true],
  ["file:///{+path}", "file:///{path}", true],
])("a template from %s to %s is breaking: %s", ([a, b, breaking]) => {
  const changes = changesIn(...[a, b].map((uriTemplate) => ({ templates: [{ uriTemplate }] })));
  expect(changes).toEqual(
    breaking ? ["!only in A", "only in B"] : [`uriTemplate was "${a}", and is "${b}"`],
  );
});

const whole = (minimum, maximum) => ({ type: "integer", minimum, maximum });
const number = (more) => ({ type: "number", ...more });
const text = (minLength, maxLength) => ({ type: "string", minLength, maxLength });

test.for([
  [number({ multipleOf: 0.3 }), number({ multipleOf: 0.1 }), undefined],
  [number({ multipleOf: 0.1 }), number({ multipleOf: 0.3 }), "numbers that are no multiple of 0.3"],
  [whole(0, 10), { anyOf: [whole(1, 10), whole(0, 0)] }, undefined],
  [whole(), { anyOf: [whole(1), whole(undefined, -1), { const: 0 }] }, undefined],
  [whole(0, 10), { anyOf: [whole(0, 3), whole(7, 10)] }, "whole numbers of 4 to 6"],
  [number(), { anyOf: [number({ maximum: 0.5 }), number({ exclusiveMinimum: 0.5 })] }, undefined],
  [
    number(),
    { anyOf: [number({ maximum: 1 }), number({ minimum: 2 })] },
    "fractions above 1 and below 2",
  ],
  [text(0, 9), { anyOf: [text(0, 4), text(5, 9)] }, undefined],
])("an argument from %j to %j loses %s", ([a, b, lost]) => {
  const changes = changesIn(tool(taking({ x: a })), tool(taking({ x: b })));
  expect(changes.filter((change) => change.startsWith("!"))).toEqual(
    lost ? [`!argument x no longer accepts ${lost}`] : [],
  );
});

test("lost instructions are quoted, and a lost capability is breaking", () => {
  expect(
    changesIn(
      { instructions: "Search first.", capabilities: { resources: { subscribe: true } } },
      { capabilities: { resources: { subscribe: false } } },
    ),
  ).toEqual(['the text was "Search first.", and is not set', "!only in A"]);
});
