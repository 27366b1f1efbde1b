import Ajv from "ajv/dist/2020.js";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { lostFields } from "../src/compare/breaking/results.ts";
import { schemaChanges } from "../src/compare/breaking/schemas.ts";
import { compareDefinitions } from "../src/compare/definitions.ts";

const object = (properties, required = [], more = {}) => ({
  type: "object",
  properties,
  required,
  ...more,
});
const [string, integer] = [{ type: "string" }, { type: "integer" }];
const described = (changes) =>
  changes.map(({ text, breaking }) => `${breaking ? "!" : ""}${text}`).join("; ");
const tagged = (kind, more = {}) => object({ kind: { const: kind }, ...more }, ["kind"]);

test.for([
  [{ enum: ["red", "blue"] }, { enum: ["red"] }, '!argument x no longer accepts "blue"'],
  [{ enum: ["red"] }, string, 'argument x now accepts text other than "red"'],
  [{ type: ["string", "null"] }, string, "!argument x no longer accepts null"],
  [{ ...string, nullable: true }, { anyOf: [string, { type: "null" }] }, ""],
  [{ type: "number" }, integer, "!argument x no longer accepts fractions"],
  [
    { ...integer, maximum: 50 },
    { ...integer, maximum: 10 },
    "!argument x no longer accepts numbers above 10",
  ],
  [{ ...integer, exclusiveMinimum: 0 }, { ...integer, minimum: 1 }, ""],
  [string, { ...string, description: "New words" }, ""],
  [object({ a: string }), object({ a: string, b: string }), "argument x.b is new"],
  [
    object({ a: string }),
    object({ a: string, b: string }, ["b"]),
    "!argument x.b is newly required",
  ],
  [object({ a: string, b: string }), object({ a: string }), "!argument x.b is gone"],
  [object({ a: string }, ["a"]), object({ a: string }), "argument x.a is now optional"],
  [
    { type: "array", items: object({ n: integer }) },
    { type: "array", items: object({ n: { ...integer, minimum: 0 } }) },
    "!argument x.*.n no longer accepts numbers below 0",
  ],
  [
    { oneOf: [tagged("a"), tagged("b")] },
    { oneOf: [tagged("b", { n: integer }), tagged("a")] },
    "argument x.n is new",
  ],
  [
    { oneOf: [tagged("a"), tagged("b")] },
    { oneOf: [tagged("a")] },
    '!argument x.kind no longer accepts "b"',
  ],
  [
    { ...string, pattern: "^a" },
    { ...string, pattern: "^[ab]" },
    `!argument x has a new rule (pattern "^[ab]"), and we can't tell what it refuses`,
  ],
  [{ ...string, format: "date" }, string, 'argument x has lost a rule (format "date")'],
])("an argument from %j to %j", ([a, b, text]) => {
  expect(described(schemaChanges(object({ x: a }), object({ x: b }), "input"))).toBe(text);
});

test.for([
  [
    object({ a: string }, [], { additionalProperties: false }),
    object({ a: string, b: string }),
    "output b is new",
  ],
  [object({ a: string, b: string }, ["b"]), object({ a: string }), "!output b is gone"],
  [object({ a: string }, ["a"]), object({ a: string }), "!output a is no longer required"],
  [object({ a: string }), object({ a: { type: ["string", "null"] } }), "!output a may now be null"],
  [
    object({ a: string }),
    object({ a: { type: "number" } }),
    "!output a may now be numbers; output a is no longer text",
  ],
])("an output from %j to %j", ([a, b, text]) => {
  expect(described(schemaChanges(a, b, "output"))).toBe(text);
});

test("a change is found behind a $ref that is renamed, refers to itself, or doubles at each level", () => {
  const tree = (name, label) => ({
    ...object({ root: { $ref: `#/$defs/${name}` } }),
    $defs: {
      [name]: object({ label, children: { type: "array", items: { $ref: `#/$defs/${name}` } } }),
    },
  });
  expect(schemaChanges(tree("A", string), tree("B", string), "input")).toEqual([]);
  expect(
    described(schemaChanges(tree("A", string), tree("A", { ...string, maxLength: 9 }), "input")),
  ).toMatch(/^!argument root.label no longer accepts text of over 9 characters/);

  const doubling = (leaf) => {
    const levels = Array.from({ length: 60 }, (_, n) =>
      object({ l: { $ref: `#/$defs/${n + 1}` }, r: { $ref: `#/$defs/${n + 1}` } }),
    );
    return { $ref: "#/$defs/0", $defs: { ...levels, 60: leaf } };
  };
  const isBreaking = (a, b) =>
    schemaChanges(doubling(a), doubling(b), "input").some(({ breaking }) => breaking);
  expect([
    isBreaking(integer, { type: "number" }),
    isBreaking({ type: "number" }, integer),
  ]).toEqual([false, true]);
});

test.for([
  ["tools", { annotations: { readOnlyHint: true } }, {}, true],
  ["tools", {}, { annotations: { readOnlyHint: true } }, false],
  ["tools", { outputSchema: object({}) }, {}, true],
  ["tools", { inputSchema: { type: "object" } }, { inputSchema: object({ a: string }) }, false],
  ["prompts", { arguments: [{ name: "a" }] }, { arguments: [{ name: "a", required: true }] }, true],
  ["prompts", { arguments: [] }, { arguments: [{ name: "a" }] }, false],
  ["resources", { mimeType: "application/json" }, { mimeType: "text/plain" }, true],
])("%s from %j to %j is breaking: %s", ([list, a, b, breaking]) => {
  const survey = (item) => ({
    tools: [],
    resources: [],
    templates: [],
    prompts: [],
    [list]: [{ name: "n", uri: "u", ...item }],
  });
  expect(compareDefinitions(survey(a), survey(b))).toMatchObject([{ breaking }]);
});

test("a result loses a field only if no item has it any more", () => {
  expect(
    lostFields({ items: [{ a: 1 }, { b: null }] }, { items: [{ b: 2 }, { a: 3, c: 4 }] }),
  ).toEqual([]);
  expect(lostFields({ items: [{ a: 1, b: 1 }] }, { items: [{ a: "1" }] })).toEqual([
    "structuredContent.items.*.a was a number, and is a string",
    "structuredContent.items.*.b is gone",
  ]);
});

// Every object declares both keys, since nobody is taken to send a property that was never declared.
const SCALARS = [null, true, false, -1, 0, 1, 2, 3, 0.5, 2.5, "", "a", "b", "ab", "abc"];
const small = fc.integer({ min: 0, max: 3 });
const some = (keywords) => fc.record(keywords, { requiredKeys: [], noNullPrototype: true });
const typed = (type, keywords) => some(keywords).map((rest) => ({ type, ...rest }));

const { schema } = fc.letrec((tie) => {
  const inner = tie("schema");
  const several = fc.array(inner, { minLength: 1, maxLength: 3 });
  const bounds = {
    minimum: small,
    maximum: small,
    exclusiveMinimum: small,
    exclusiveMaximum: small,
    multipleOf: fc.constantFrom(0.5, 2),
  };
  const leaf = fc.oneof(
    typed("integer", bounds),
    typed("number", bounds),
    typed("string", {
      minLength: small,
      maxLength: small,
      pattern: fc.constantFrom("^a", "b$"),
      nullable: fc.constant(true),
    }),
    fc
      .subarray(["null", "boolean", "string", "number"], { minLength: 1 })
      .map((type) => ({ type })),
    fc.subarray([...SCALARS, [1], { p: 1 }], { minLength: 1 }).map((values) => ({ enum: values })),
    fc.constantFrom({}, true, false, { const: "a" }, { $ref: "#/$defs/shared" }),
  );
  return {
    schema: fc.oneof(
      { maxDepth: 2, depthSize: "large" },
      leaf,
      typed("array", {
        items: inner,
        prefixItems: several,
        minItems: small,
        maxItems: small,
        uniqueItems: fc.boolean(),
      }),
      fc
        .tuple(
          inner,
          inner,
          typed("object", {
            required: fc.subarray(["p", "q"]),
            additionalProperties: inner,
            maxProperties: small,
          }),
        )
        .map(([p, q, rest]) => ({ ...rest, properties: { p, q } })),
      fc
        .tuple(fc.constantFrom("anyOf", "oneOf", "allOf"), several)
        .map(([keyword, all]) => ({ [keyword]: all })),
      inner.map((not) => ({ not })),
    ),
  };
});

const VALUES = [
  ...SCALARS,
  ...[[], {}, [1, 1], [1, "a", null], { p: 1, q: "a", r: 0 }],
  ...SCALARS.flatMap((value) => [
    [value],
    ["a", value],
    { p: value },
    { q: value },
    { r: value },
    { p: [value] },
    { q: { p: value } },
    [{ p: value }],
  ]),
];

/** B is A with one small edit somewhere, since two unrelated schemas nearly always differ in a breaking way. */
function edited(value, [choice = 0, ...later], replacement) {
  const keys = typeof value === "object" && value ? Object.keys(value) : [];
  const key = keys[choice % (keys.length + 1)];
  if (key === undefined) return replacement;
  const { [key]: inner, ...without } = value;
  const put = (next) =>
    Array.isArray(value) ? value.with(Number(key), next) : { ...value, [key]: next };
  if (key === "properties") return put({ ...inner, p: edited(inner.p, later, replacement) });
  if (["type", "enum", "const", "required", "$ref"].includes(key))
    return key === "type" ? value : without;
  if (Array.isArray(inner)) return put(inner.with(0, edited(inner[0], later, replacement)));
  if (typeof inner === "object") return put(edited(inner, later, replacement));
  return typeof inner === "number" && later[0] % 2 ? put(inner + 1) : without;
}

test("if a value is valid for A and not for B, the change is breaking", {
  tags: "slow",
}, async () => {
  const ajv = new Ajv({ strict: false, validateSchema: false, code: { optimize: false } });
  const tally = { narrower: 0, harmless: 0 };
  const shared = fc.constantFrom(string, integer, { enum: ["a", 1] });

  const property = fc.property(
    schema,
    schema,
    fc.array(fc.nat(), { minLength: 4 }),
    shared,
    shared,
    (x, other, choices, defA, defB) => {
      const pair = [
        [x, defA],
        [edited(x, choices, other), choices[3] % 4 ? defA : defB],
      ].map(([inner, def]) => object({ x: inner }, [], { $defs: { shared: def } }));
      const accepted = pair.map((each) => {
        const validate = ajv.compile(each);
        return VALUES.map((value) => validate({ x: value }));
      });
      for (const [a, b] of [
        [0, 1],
        [1, 0],
      ]) {
        const witness = VALUES.findIndex((_, index) => accepted[a][index] && !accepted[b][index]);
        const isBreaking = schemaChanges(pair[a], pair[b], "input").some(
          ({ breaking }) => breaking,
        );
        if (witness >= 0)
          expect(isBreaking, JSON.stringify([pair[a], pair[b], VALUES[witness]])).toBe(true);
        tally.narrower += Number(witness >= 0);
        tally.harmless += Number(!isBreaking);
      }
    },
  );
  const numRuns = Number(process.env.LARKSPUR_TEST_RUNS ?? 800);
  await fc.assert(property, { seed: 16, numRuns });
  // A rule that called everything breaking would pass the property too.
  expect(Math.min(tally.narrower, tally.harmless)).toBeGreaterThan(numRuns / 3);
});
