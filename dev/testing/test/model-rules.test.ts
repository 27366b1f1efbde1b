import { expect, test } from "vitest";
import { checkRequest } from "../src/model-rules.ts";

const user = { role: "user", content: "Hi" };
const call = (args = "{}") => ({
  role: "assistant",
  tool_calls: [{ id: "1", function: { name: "t", arguments: args } }],
});
const result = { role: "tool", tool_call_id: "1", content: "ok" };
const tool = (name, schema = {}) => ({
  function: { name, parameters: { type: "object", properties: {}, ...schema } },
});
const valid = { model: "m", messages: [user, call(), result], tools: [tool("t")] };

test("the loopback model accepts a well-formed request", () => {
  expect(checkRequest(valid)).toMatchObject({ model: "m" });
});

test.for([
  ["a dot in a name", { tools: [tool("a.b")] }],
  ["a name of 65 characters", { tools: [tool("a".repeat(65))] }],
  ["129 tools", { tools: Array(129).fill(tool("t")) }],
  ["anyOf at the root", { tools: [tool("t", { anyOf: [] })] }],
  ["no properties", { tools: [tool("t", { properties: undefined })] }],
  ["an array with no items", { tools: [tool("t", { properties: { a: { type: "array" } } })] }],
  ["an unanswered call", { messages: [user, call(), user] }],
  ["a late answer", { messages: [call(), user, result] }],
  ["an answer to no call", { messages: [user, result] }],
  ["invalid JSON in the history", { messages: [call("{"), result] }],
  [
    "an image in a tool message",
    { messages: [call(), { ...result, content: [{ type: "image_url" }] }] },
  ],
])("it refuses %s", ([, change]) => {
  expect(checkRequest({ ...valid, ...change })).toBeTypeOf("string");
});
