// Tools and arguments whose names a service refuses.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseExact } from "@larkspur/platform/json";
import { chat } from "@larkspur/testing/in-process";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { anthropic } from "@larkspur/testing/services/anthropic";
import { gemini } from "@larkspur/testing/services/completions";
import { serveService } from "@larkspur/testing/services/service";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ArgumentAliases } from "../src/models/argument-aliases.ts";

const text = { type: "string" };
const object = (properties, more = {}) => ({ type: "object", properties, ...more });

/** Chats twice in one thread, and returns all that the user's side has kept. */
async function twice(service, tools, args = service.args, env = service.env) {
  const LARKSPUR_HOME = scratchFolder();
  const trace = join(LARKSPUR_HOME, "trace.jsonl");
  const config = configFile({ odd: oddServer({ tools }) });
  const flags = [
    ...args,
    "--config",
    config,
    "--approve",
    "all",
    "--thread",
    "t",
    "--trace",
    trace,
  ];
  const first = await chat(flags, ["Go"], { ...env, LARKSPUR_HOME });
  const second = await chat(flags, ["More"], { ...env, LARKSPUR_HOME });
  expect([first.errors, second.errors]).toEqual([[], []]);
  const files = [trace, join(LARKSPUR_HOME, "threads.db")].map((file) =>
    readFileSync(file, "latin1"),
  );
  return { results: first.results, kept: first.stdout + files.join() };
}

test("Anthropic is sent other names for arguments, and nothing else sees them", async () => {
  const sort = { type: "array", items: object({ "@field": text }) };
  const inputSchema = object({ $filter: text, sort }, { required: ["$filter"] });
  const sent = { _filter: "a eq 1", sort: [{ _field: "b" }] };
  const service = await serveService(anthropic(), [
    {
      text: "Hm.",
      calls: [
        ["list", sent],
        ["look", {}],
      ],
    },
  ]);
  const { results, kept } = await twice(service, [{ name: "list", inputSchema }, "look"]);

  expect(results).toEqual([
    'odd ran list with {"$filter":"a eq 1","sort":[{"@field":"b"}]}',
    "odd ran look with {}",
  ]);
  expect(kept).not.toMatch(/\b_filter|\b_field/);
  expect(service.refusals).toEqual([]);
  const { tools, messages } = JSON.parse(service.requests.at(-1));
  expect(tools[0].input_schema).toMatchObject({
    properties: { _filter: { description: "(stands for: $filter)" } },
    required: ["_filter"],
  });
  expect(messages[1].content).toMatchObject([
    { type: "thinking" },
    { text: "Hm." },
    { input: sent },
    { name: "look" },
  ]);
});

test.for(["gemini", "openai"])(
  "Gemini is sent another name for a tool, as %s:",
  async (provider) => {
    const service = await serveService(gemini(), [{ calls: [["_21st_builder", { n: 1 }]] }]);
    const { GEMINI_BASE_URL: OPENAI_BASE_URL, GEMINI_API_KEY: OPENAI_API_KEY } = service.env;
    const env = { ...service.env, OPENAI_BASE_URL, OPENAI_API_KEY };
    const { results, kept } = await twice(
      service,
      ["21st_builder", "3d", "_3d"],
      ["--model", `${provider}:m`],
      env,
    );

    expect(results).toEqual(['odd ran 21st_builder with {"n":1}']);
    expect(kept).not.toContain("_21st");
    const { tools, messages } = JSON.parse(service.requests.at(-1));
    expect(tools.map((tool) => tool.function.name)).toEqual([
      "_21st_builder",
      expect.stringMatching(/^_3d_\w{8}$/),
      "_3d",
    ]);
    expect(messages[2].tool_calls).toMatchObject([
      {
        function: { name: "_21st_builder" },
        extra_content: { google: { thought_signature: expect.stringMatching(/^signed/) } },
      },
    ]);
  },
);

test("a key is renamed only where the schema names it", () => {
  const inner = { anyOf: [object({ $top: { type: "integer" } }), { type: "null" }] };
  const aliases = ArgumentAliases.of(
    object({
      inner,
      asText: inner,
      byName: { additionalProperties: inner },
      free: object({}),
      note: text,
    }),
  );
  const written = (key) =>
    `{"inner":{"${key}":12345678901234567891},"asText":"{\\"${key}\\":1}","byName":{"_top":{"${key}":2}},"free":{"_top":3},"note":"{\\"_top\\":4}"}`;
  expect(JSON.stringify(aliases.toReal(parseExact(written("_top"))))).toBe(written("$top"));
});

test("any keys get legal aliases that lead back to them", async () => {
  const key = fc.oneof(
    fc.string({ unit: fc.constantFrom("$", "_", "@", "a", "名", ".", " "), maxLength: 3 }),
    fc.constantFrom("__proto__", "properties", "k".repeat(65), "k".repeat(66)),
  );
  const keysIn = (value) =>
    typeof value === "object"
      ? Object.entries(value).flatMap(([name, each]) => [name, ...keysIn(each)])
      : [];
  const each = (names, value) => Object.fromEntries(names.map((name) => [name, value]));
  await fc.assert(
    fc.property(fc.uniqueArray(key), fc.uniqueArray(key), (outer, inner) => {
      const names = [...outer, "$always"];
      const aliases = ArgumentAliases.of(
        object(each(names, object(each(inner, text))), { required: names }),
      );
      const args = each(names, each(inner, "x"));
      const sent = aliases.toAliases(args);
      expect(keysIn(sent).filter((name) => !/^[\w.-]{1,64}$/.test(name))).toEqual([]);
      expect(Object.keys(sent).sort()).toEqual([...aliases.schema().required].sort());
      expect(JSON.stringify(aliases.toReal(sent))).toBe(JSON.stringify(args));
    }),
    { seed: 1, numRuns: 100 },
  );
});
