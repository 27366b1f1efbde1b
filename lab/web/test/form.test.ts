import { parseExact } from "@larkspur/platform/json";
import { expect, test } from "vitest";
import { argumentsOf, draftOf } from "../page/form/draft.ts";
import { fieldsOf } from "../src/fields.ts";

test.for([
  [{ anyOf: [{ type: "string" }, { type: "null" }], default: null }, { kind: "text" }],
  [{ anyOf: [{ enum: ["a"] }, { type: "null" }] }, { kind: "choice", choices: ["a"] }],
  [{ oneOf: [{ const: 1 }, { const: 2 }] }, { kind: "choice", choices: [1, 2] }],
  [{ type: ["boolean", "null"] }, { kind: "choice", choices: [true, false] }],
  [
    { type: "integer", exclusiveMinimum: 0, maximum: Number.MAX_SAFE_INTEGER },
    { kind: "integer", minimum: 1, maximum: undefined },
  ],
  [
    { type: ["string", "number"] },
    { kind: "json", branches: [{ kind: "text" }, { kind: "number" }] },
  ],
  [
    { type: "array", items: { type: "string" }, maxItems: 2 },
    { item: { kind: "text" }, maximum: 2 },
  ],
  [{ oneOf: [{ const: "s", title: "Small" }] }, { choices: ["s"], titles: ["Small"] }],
  [true, { kind: "json" }],
])("the schema %j gets the control %j", ([property, control]) => {
  expect(fieldsOf({ properties: { property } })).toMatchObject([control]);
});

const fields = fieldsOf({
  properties: {
    title: { type: "string" },
    days: { type: "integer", maximum: 7 },
    id: { type: ["string", "integer"] },
    mode: { enum: ["all", null] },
    people: {
      type: "array",
      items: { type: "object", properties: { name: { type: "string" } }, required: ["name"] },
    },
    extra: {},
  },
});

test.for([
  '{"title":" \\"two\\"\\nlines ","days":0,"mode":null,"extra":"text"}',
  '{"title":"","id":9007199254740993,"people":[]}',
  '{"id":"12","people":[{"name":""},{"name":"B"}]}',
])("%s comes back from the form as it went in", (json) => {
  const kept = JSON.parse(JSON.stringify(draftOf(fields, parseExact(json))));
  expect(JSON.stringify(argumentsOf(fields, kept))).toBe(json);
});

test.for([
  ["number", "-.5", "-0.5"],
  ["number", "1e300", "1e+300"],
  ["integer", "+12.0", "12"],
  ["integer", "9007199254740993.0", "9007199254740993"],
  ["integer", "9007199254740993.5", /whole number/],
  ["integer", "1.00000000000000000001", /whole number/],
  ["number", "9007199254740993.5", /too large/],
  ["number", "0x10", /must be a number/],
  ["number", "-.", /must be a number/],
])("the %s %s gives %s", ([type, text, expected]) => {
  const sent = () =>
    JSON.stringify(
      argumentsOf(fieldsOf({ properties: { n: { type } } }), { fields: { n: { text } } }).n,
    );
  if (expected instanceof RegExp) expect(sent).toThrow(expected);
  else expect(sent()).toBe(expected);
});

test.for([
  { days: 99 },
  { days: 1.5 },
  { mode: "none" },
  { title: 1 },
  { people: [{}] },
  { id: true },
  { other: 1 },
])("%j is kept as raw JSON", (values) => expect(draftOf(fields, values)).toBeUndefined());
