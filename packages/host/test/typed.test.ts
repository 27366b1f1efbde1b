import { describe, expect, test } from "vitest";
import { convertArguments } from "../src/catalog/arguments.ts";
import { promptArguments } from "../src/requests/prompt.ts";
import { splitWords } from "../src/words.ts";

describe("words", () => {
  test.for([
    ['"New York" “São Paulo”', ["New York", "São Paulo"]],
    ["O'Fallon  St.\tJohn’s", ["O'Fallon", "St.", "John’s"]],
    ["'O'Fallon, MO' ‘Coeur d’Alene’", ["O'Fallon, MO", "Coeur d’Alene"]],
    ['a="b c" --dir=“d e" ""', ["a=b c", "--dir=d e", ""]],
    ['C:\\Users\\me 5"', ["C:\\Users\\me", '5"']],
  ])("%s", ([line, words]) => {
    expect(splitWords(line).map(({ text }) => text)).toEqual(words);
  });

  test("an open quote is an error", () => {
    expect(() => splitWords('a "New York')).toThrow('The quote in "New York is not closed');
  });
});

describe("a prompt's arguments", () => {
  const prompt = {
    name: "review",
    arguments: [{ name: "language", required: true }, { name: "code" }],
  };
  const read = (line) => promptArguments(prompt, splitWords(line), "/prompt");

  test.for([
    ["go", { language: "go" }],
    ["go x=1", { language: "go", code: "x=1" }],
    ["code=x=1 go", { language: "go", code: "x=1" }],
    ['go "language=c"', { language: "go", code: "language=c" }],
  ])("%s", ([line, expected]) => {
    expect(read(line)).toEqual(expected);
  });

  test.for([
    ["lang=go", "has no argument lang"],
    ["code=a code=b", "given twice"],
    ["", "needs language"],
  ])("%j: %s", ([line, problem]) => {
    expect(() => read(line)).toThrow(problem);
  });
});

test.for([
  [{ type: "integer" }, "3", 3],
  [{ type: "integer" }, "three", "three"],
  [{ type: "integer" }, "", ""],
  [{ type: "integer" }, "9007199254740993", JSON.rawJSON("9007199254740993")],
  [{ type: "number" }, "-.5", -0.5],
  [{ type: "boolean" }, "False", false],
  [{ type: "string" }, "123", "123"],
  [{ type: "string" }, 10583, "10583"],
  [{ type: "string" }, null, undefined],
  [{ type: ["string", "null"] }, null, null],
  [{ type: ["string", "number"] }, "3", "3"],
  [{ anyOf: [{ type: "number" }, { type: "null" }] }, "0", 0],
  [{ enum: [1, 2] }, "2", 2],
  [{ type: "array", items: { type: "integer" } }, '["1", 2]', [1, 2]],
  [{ type: "object", properties: { n: { type: "integer" } } }, { n: "1" }, { n: 1 }],
  [{}, "3", "3"],
  [{ anyOf: [{ type: "string", const: "auto" }, { type: "integer" }] }, "3", 3],
  [{ anyOf: [{ type: "string", const: "auto" }, { type: "integer" }] }, "auto", "auto"],
  [{ oneOf: [{ type: "string", enum: ["auto"] }, { type: "boolean" }] }, "False", false],
  [{ anyOf: [{ type: "string", pattern: "^\\d+px$" }, { type: "number" }] }, "0", 0],
  [{ type: ["string", "integer"], enum: ["auto", 1, 2] }, "2", 2],
  [{ anyOf: [{ type: "string", enum: ["3"] }, { type: "integer" }] }, "3", "3"],
  [{ anyOf: [{ type: "string", enum: ["all"] }, { type: "null" }] }, "null", null],
  [
    {
      anyOf: [
        { type: "string", const: "all" },
        { type: "array", items: { type: "integer" } },
      ],
    },
    '["1"]',
    [1],
  ],
  [{ anyOf: [{ type: "integer", minimum: 1 }, { type: "string" }] }, 0, 0],
  [{ type: "array", items: { enum: ["a"] } }, '["A"]', ["A"]],
  [{ type: ["string", "null"], enum: ["a", "b"] }, null, undefined],
  [{ type: ["string", "null"], const: "a" }, null, undefined],
  [{ type: ["string", "null"], enum: ["a", null] }, null, null],
  [{ allOf: [{ type: ["string", "null"] }, { enum: ["a"] }] }, null, undefined],
  [
    {
      anyOf: ["n", "m"].map((key) => ({
        type: "object",
        required: [key],
        properties: { [key]: { type: "integer" }, by: { type: ["string", "null"], enum: ["a"] } },
      })),
    },
    { m: "1", by: null },
    { m: 1 },
  ],
])("by the schema %j, %j becomes %j", ([schema, given, expected]) => {
  expect(convertArguments({ a: given }, { properties: { a: schema } }).a).toEqual(expected);
});
