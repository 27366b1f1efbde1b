// Inputs that are too rare for a short run of the properties to find, with the right answers.
import { expect, test } from "vitest";
import { PARSERS } from "../parsers.ts";

const config = (command) => JSON.stringify({ servers: { s: { command: "c", args: [command] } } });
const snapshot = (changes) =>
  JSON.stringify({ ...JSON.parse(PARSERS["snapshot files"].samples[0]), ...changes });
const replying = (reply) => snapshot({ calls: [{ request: { tool: "t" }, reply }] });

test.for([
  ["configs", "deeper than the limit of 500 levels", "[},".repeat(20_000)],
  ["calls files", "deeper than the limit of 500 levels", '{"a":],"a":'.repeat(20_000)],
  ["snapshot files", "because of version", snapshot({ version: {} })],
  ["snapshot files", "because of calls.0", replying({ content: [{ type: "text", text: [{}] }] })],
  ["team prompt files", "nested too deeply", `---\nargs: ${"[".repeat(20_000)}\n---\nText`],
  [
    "team prompt files",
    "nested too deeply",
    `---\na:\n  b: ${": ".repeat(20_000)}\nc: d\n---\nText`,
  ],
])("%s: %s", async ([name, problem, text]) => {
  await expect(async () => PARSERS[name].parse(text)).rejects.toThrow(problem);
});

test("a name that every object has is no variable", async () => {
  const { parse } = PARSERS.configs;
  expect((await parse(config("$toString"))).entries[0].transport.args).toEqual(["$toString"]);
  expect((await parse(config("${constructor}"))).problems[0].message).toContain(
    "the variable constructor is not set",
  );
});

test("a recorded error whose message is no text is still read", async () => {
  const { calls } = await PARSERS["snapshot files"].parse(replying({ error: { message: {} } }));
  expect(calls[0].reply).toEqual({ error: { message: {} } });
});
