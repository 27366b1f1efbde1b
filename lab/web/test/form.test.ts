import { parseExact, parseVerbatim } from "@larkspur/platform/json";
import { expect, test } from "vitest";
import { unrounded } from "../page/chat/unrounded.ts";
import { argumentsOf, draftOf, fitted, wholeOf } from "../page/form/draft.ts";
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
  [{ type: ["integer", "null"] }, { kind: "integer", nullable: true }],
  [
    { allOf: [{ enum: ["a"], description: "Theirs" }], description: "Ours" },
    { choices: ["a"], description: "Ours" },
  ],
  [
    {
      allOf: [
        { properties: { a: { type: "string" } } },
        { properties: { a: { maxLength: 3 }, b: { type: "number" } }, required: ["a"] },
      ],
    },
    { fields: [{ kind: "text", maximum: 3, required: true }, { kind: "number" }] },
  ],
  [
    { anyOf: [{ allOf: [{ type: "string" }] }, { type: "null" }] },
    { kind: "text", nullable: true },
  ],
  [
    { anyOf: [{ type: ["string", "number"] }, { type: "boolean" }] },
    { branches: [{ kind: "text" }, { kind: "number" }, { kind: "choice" }] },
  ],
  [
    { patternProperties: { "^x-": { type: "integer" } }, additionalProperties: false },
    { fields: [{ isEntries: true, item: { fields: [{ kind: "text" }, { kind: "integer" }] } }] },
  ],
])("the schema %j gets the control %j", ([property, control]) => {
  expect(fieldsOf({ properties: { property }, required: ["property"] })).toMatchObject([control]);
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
    ratio: { type: "number" },
    owners: { type: "array", items: { type: ["string", "null"] } },
    labels: { properties: { entries: { type: "string" } }, additionalProperties: true },
  },
});

test.for([
  '{"title":" \\"two\\"\\nlines ","days":0,"mode":null,"extra":"text"}',
  '{"title":"","id":9007199254740993,"people":[]}',
  '{"id":"12","people":[{"name":""},{"name":"B"}]}',
  '{"extra":[1e400,9007199254740993.0,-0],"ratio":1.0}',
  '{"owners":["a",null],"labels":{"entries":"a","__proto__":"b","other entries":[1],"":""}}',
])("%s comes back from the form as it went in", (json) => {
  const kept = JSON.parse(JSON.stringify(draftOf(fields, parseVerbatim(json))));
  expect(JSON.stringify(argumentsOf(fields, kept))).toBe(json);
});

test.for([
  ["number", "-.5", "-0.5"],
  ["number", "1e300", "1e300"],
  ["number", "1e-400", "1e-400"],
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

test("a draft from another schema keeps only what the fields can show", () => {
  const parts = {
    title: { text: "Kept", isNull: true },
    mode: { text: '"production"' },
    id: { text: "7", branch: 5 },
    people: { fields: { name: { text: "Ann" } } },
    gone: { text: "1" },
  };
  const draft = fitted(wholeOf(fields), { fields: parts });
  expect(argumentsOf(fields, draft)).toEqual({ title: "Kept", id: "7" });
});

test("invalid fields go to raw JSON as they were typed, and come back", () => {
  const draft = { fields: { days: { text: "99" }, ratio: { text: "1,5" } } };
  const faults = [];
  const values = argumentsOf(fields, draft, ({ path }) => faults.push(path));
  expect(values).toEqual({ days: 99, ratio: "1,5" });
  expect(faults).toContain("/days");
  expect(draftOf(fields, values, () => {})).toMatchObject(draft);
});

test("an entry may not repeat a name", () => {
  const open = fieldsOf({ properties: { a: { type: "string" } }, additionalProperties: true });
  const entry = { fields: { name: { text: "a" }, value: { text: "2" } } };
  const draft = { fields: { a: { text: "1" }, "other entries": { items: [entry] } } };
  expect(() => argumentsOf(open, draft)).toThrow('The name "a" is given twice.');
});

test("a chat's form refuses a number whose value would change, and no other", () => {
  const send = (number) => unrounded(parseVerbatim(`{"a":[${number}]}`), parseExact);
  for (const number of ["1.0", "0.10", "1E3", "-0.0", "1200e-2", "1e21", "9007199254740993"])
    expect(send(number)).toBe(`{"a":[${number}]}`);
  for (const number of ["1e400", "1e-400", "9007199254740993.0", "0.12345678901234567890123"])
    expect(() => send(number)).toThrow(`can't hold the number ${number}`);
});
