// The advice on what to ignore. Following it must drop the noisy value, and nothing else.
import { configFile, oddServer } from "@larkspur/testing/odd";
import { authorsFolder } from "@larkspur/testing/todo";
import { expect, test } from "vitest";
import { resolved } from "../src/calls/references.ts";
import { Aligner } from "../src/compare/align.ts";
import { noisyPaths } from "../src/compare/noise.ts";

const text = (...texts) => ({ content: texts.map((text) => ({ type: "text", text })) });
const data = (structuredContent, said = JSON.stringify(structuredContent)) => ({
  ...text(said),
  structuredContent,
});
const prompt = (...texts) => ({ messages: text(...texts).content.map((content) => ({ content })) });
const aligned = (a, b, ignore) => new Aligner([], ignore).align(1, a, b, [{}, {}]).aligned;

// Each reply is made from a count, which matters, and a duration, which is noise.
test.for([
  [["text.numbers.1"], (n, s) => text(`Found ${n} in ${s} s`)],
  [["text.numbers.1"], (n, s) => text(`[info] found=${n};took=${s}ms`)],
  [["content.1.text.numbers.0"], (n, s) => text(`${n}`, `${s}`)],
  [["text.took"], (n, s) => text(JSON.stringify({ n, took: s }))],
  [["text.log.numbers.1"], (n, s) => text(JSON.stringify({ log: `${n} in ${s}` }))],
  [["messages.1.content.text.numbers.0"], (n, s) => prompt(`Found ${n}`, `Took ${s}`)],
  [["error.message.numbers.1"], (n, s) => ({ error: { code: 1, message: `${n} lost in ${s}` } })],
  [["structuredContent.took"], (n, s) => data({ n, took: s }, `Found ${n} in ${s} s`)],
  [["structuredContent.took (s)"], (n, s) => data({ n, "took (s)": s })],
  [["structuredContent.*.s"], (n, s) => data({ n, "a.b": { s } })],
  [["structuredContent.rows.1.value"], (n, s) => data({ rows: [{ value: n }, { value: s }] })],
  [["structuredContent.rows.*.s"], (n, s) => data({ rows: [{ n, s }, { s: s * 2 }] })],
  [
    ["structuredContent.result.numbers.1", "text.numbers.1"],
    (n, s) => data({ result: `Found ${n} in ${s} s` }, `Found ${n} in ${s} s`),
  ],
])("%j drops the duration and keeps the count (%#)", ([paths, reply]) => {
  const [a, slower] = [reply(3, 0.1234), reply(3, 0.5)];
  expect(noisyPaths(a, slower, slower)).toEqual(paths);
  expect(aligned(a, slower, paths)).toEqual(a);
  expect(aligned(a, reply(0, 0.5), paths)).not.toEqual(a);
});

test.for([
  ["other words", text("Found 3"), text("Lost 4")],
  ["a label that is joined to a number", text("ok:3"), text("failed:3")],
  ["an error's code", { error: { code: 1 } }, { error: { code: 2 } }],
  ["a key that only * can name", data({ n: 3, "$(s)": 1 }), data({ n: 3, "$(s)": 2 })],
])("there is no advice for %s", ([, a, b]) => {
  expect(noisyPaths(a, b, b)).toEqual([]);
});

test.for([
  ["text.numbers.1", "Found 3 in 3 s", "Found 0 in 0 s"],
  ["text.numbers.1", "Found 3 in 2 s", "Found 3 in no s"],
  ["text.numbers.0", "100", "Account closed"],
  ["structuredContent.numbers.0", "Found 3", "Found 0"],
])("ignoring %s leaves %j different from %j", ([path, a, b]) => {
  expect(aligned(text(a), text(b), [path])).not.toEqual(text(a));
});

test("a reference counts a text's numbers in the same way", () => {
  expect(resolved("{{1.text.numbers.1}}", [text("Found 3 in 0.1234 s.")])).toBe("0.1234");
});

test("a path that covers another call's value is advised for its own call, and every report lists what it ignored", async () => {
  const { run, compare, write, read } = authorsFolder();
  // The odd server answers any call with its name, so the name supplies the noise.
  const config = (name) => [
    ...["a", "b", "--calls", "calls.json", "--config"],
    configFile({
      a: oddServer({ name: "Found 3 in 0.1234 s", tools: ["search", "reply"] }),
      b: oddServer({ name, tools: ["search", "reply"] }),
    }),
  ];
  const slower = config("Found 3 in 0.5 s");
  const balance = { tool: "reply", arguments: text("Account 7 holds 100") };

  write("calls.json", [{ tool: "search" }]);
  expect((await run(["compare", ...slower])).stdout).toContain("--ignore text.numbers.1\n");

  write("calls.json", [balance, { tool: "search" }]);
  const { stdout } = await run(["compare", ...slower]);
  expect(stdout).not.toContain("--ignore");
  const ignore = JSON.parse(/give call 2 .*"ignore": (.*)/.exec(stdout)[1]);
  expect((await compare(...slower)).calls[1]).toMatchObject({
    mayBeNoise: [],
    mayBeOwnNoise: ignore,
  });

  write("calls.json", [balance, { tool: "search", ignore }]);
  const files = ["r.md", "r.html", "r.xml"];
  const passing = await run(["compare", ...slower, ...files.flatMap((f) => ["--report", f])]);
  expect(passing.status).toBe(0);
  expect(passing.stderr).not.toContain("No result has");
  for (const report of [passing.stdout, ...files.map(read)])
    expect(report).toMatch(/content\.0\.text\.numbers\.1.*A: \S+0\.1234\S+ B: \S+0\.5/);
  expect((await compare(...config("Found 0 in 0.5 s"))).status).toBe(1);
});
