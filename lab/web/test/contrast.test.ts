import { emptySurvey } from "@larkspur/compare/survey";
import { expect, test } from "vitest";
import { contrastOf } from "../src/contrast.ts";

const offering = (names, more = {}) => ({
  ...emptySurvey({ name: "s", transport: { type: "stdio", command: "s", args: [] } }),
  tools: names.map((name) => ({ name, inputSchema: { type: "object" } })),
  ...more,
});

test.for([
  [offering(["a", "b", "c"]), "A has 3 tools against 1 in B."],
  [
    offering([], { prompts: [{ name: "p" }] }),
    "A has 0 tools against 1 and 1 prompt against 0 in B.",
  ],
  [offering(["b"]), "Each has 1 tool, but their definitions differ."],
  [offering(["a"]), "Their definitions are the same, so only their answers can differ."],
  [offering([], { error: "It did not start." }), undefined],
])("contrast %#", ([a, summary]) =>
  expect(contrastOf([a, offering(["a"])])?.summary).toBe(summary),
);
