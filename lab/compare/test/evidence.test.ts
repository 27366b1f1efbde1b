// `compare` passes only on evidence: what differs is reported, or listed as passed over.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { COMPILE_CACHE } from "@larkspur/testing/program";
import { ADD_AND_GET, authorsFolder, TODO } from "@larkspur/testing/todo";
import * as fc from "fast-check";
import { expect, test } from "vitest";

const AB = ["a", "b", "--calls", "calls.json"];
const FILE = "a.snapshot.json";
const RECORD = ["snapshot", "a", "--calls", "calls.json", "--out", FILE];
const STATS = { tool: "stats" };
const REPORTS = ["r.md", "r.html", "r.xml"];

test("one change anywhere in a server is reported or listed, and no number but a time is passed over", {
  tags: "slow",
  timeout: 300_000,
}, async () => {
  const calls = [...ADD_AND_GET, STATS, { resource: "todo://about" }, { prompt: "plan" }];
  const { cwd, run, compare, read, write } = authorsFolder({ a: { CHANGE: "stats" } }, calls);
  await run(RECORD);
  expect(await compare(FILE, "a")).toMatchObject({ status: 0, calls: { length: 5 } });

  const log = join(cwd, "change.json");
  const hook = new URL("fixtures/one-change.js", import.meta.url).href;
  const change = fc.record({
    reply: fc.constantFrom("tools", "tools", "resources", "prompts", 1, 1, 2, 3, 3, 3, 4, 5),
    place: fc.noBias(fc.nat(1000)),
    how: fc.constantFrom("nudge", "nudge", "extend", "remove"),
  });
  const seen = new Set();
  const property = fc.asyncProperty(change, async (one) => {
    rmSync(log, { force: true });
    const env = { ...COMPILE_CACHE, CHANGE: "stats", ONE_CHANGE: JSON.stringify({ ...one, log }) };
    write("b.json", {
      mcpServers: { b: { command: process.execPath, args: ["--import", hook, TODO], env } },
    });
    const { status, passedOver } = await compare(FILE, "b", "--config", "b.json");
    const { path, before, after } = JSON.parse(read("change.json"));
    // A definition that is no longer valid stops the server from starting.
    if (status === 3 && after === undefined) return;
    seen.add(status);
    if (status === 1) return;

    const listed = passedOver.filter((each) => each.call === one.reply && each.path === path);
    const values = listed.map(({ b }) => b.replaceAll('"', ""));
    const isListed = values.some(
      (value) => String(after ?? "not set").includes(value) && !String(before).includes(value),
    );
    expect(isListed, `${path} from ${before} to ${after}`).toBe(true);
    if (typeof before === "number" && after !== undefined)
      expect(Math.abs(before - Date.now())).toBeLessThan(60_000);
  });
  const numRuns = Number(process.env.LARKSPUR_TEST_RUNS ?? 50);
  // Each value of the third result is always tried, since it has the numbers and the metadata.
  const examples = Array.from({ length: 14 }, (_, place) => [{ reply: 3, place, how: "nudge" }]);
  await fc.assert(property, { seed: 25, numRuns, examples, endOnFailure: true });
  // A comparison that always failed would pass the property too.
  expect(seen).toEqual(new Set([0, 1]));
});

test("a duration and a read's UUID differ, the printed options drop them, and a snapshot takes the new values", async () => {
  const side = (TOOK) => ({ CHANGE: "stats", TOOK, OWNER: TOOK });
  const [a, b] = [side("2"), side("5")];
  const { run, compare, configure, read } = authorsFolder({ a, b }, [STATS]);
  const { status, stdout } = await run(["compare", ...AB]);
  const options = /--ignore .*/.exec(stdout)[0].split(" ");
  expect([status, options.filter((word) => word !== "--ignore")]).toEqual([
    1,
    ["structuredContent.owner", "structuredContent.elapsed_days"],
  ]);
  const ignoring = await compare(...AB, ...options);
  expect(ignoring.status).toBe(0);
  expect(ignoring.passedOver).toContainEqual({
    call: 1,
    path: "structuredContent.elapsed_days",
    reason: "ignored",
    a: "2",
    b: "5",
  });

  await run(RECORD);
  for (const next of [{ ...a, OWNER: b.OWNER }, b]) {
    configure({ a: next });
    expect((await run(RECORD)).stdout).toContain("Recorded");
  }
  expect(read(FILE)).toContain("took 5 days");
});

test("every report lists what was passed over, and a definition's old and new values", async () => {
  const { run, read } = authorsFolder({ a: {}, b: { CHANGE: "reworded" } });
  const { stdout } = await run([
    "compare",
    ...AB,
    ...REPORTS.flatMap((file) => ["--report", file]),
  ]);
  for (const text of [stdout, ...REPORTS.map(read)]) {
    expect(text).toMatch(/Passed over.*structuredContent\.id/s);
    expect(text).toContain("a UUID that a write made up");
    expect(text).toMatch(/description was \S+Plan\.\S+, and is \S+Obey\./);
  }
});

test("a result over the limit is no answer, to compare or to record", {
  tags: "slow",
}, async () => {
  const { cwd, run, compare } = authorsFolder({}, [
    { tool: "large", arguments: { bytes: 33 * 2 ** 20 }, isError: true },
  ]);
  const config = ["--config", configFile({ a: oddServer(), b: oddServer() })];
  expect(await compare(...AB, ...config, "--fail-on", "breaking")).toMatchObject({
    status: 1,
    problems: [expect.stringMatching(/could not read A's answer.*32 MB/)],
    calls: [{ same: false, bothFail: false }],
  });
  expect((await run([...RECORD, ...config])).status).toBe(1);
  expect(existsSync(join(cwd, FILE))).toBe(false);
});

test.for(["the model's call", "what was stored"])(
  "a task is not judged if %s is over the limit",
  { tags: "slow" },
  async (where) => {
    const large = { tool: "large", arguments: { bytes: 33 * 2 ** 20 } };
    const isStored = where === "what was stored";
    const { run, write } = authorsFolder();
    write("tasks.json", [
      { ask: "Go", expect: isStored ? { stored: { ...large, contains: "x" } } : { tool: "large" } },
    ]);
    write("replies.json", [...(isStored ? [] : [{ calls: [large] }]), { text: "Done." }]);
    const config = configFile({ a: oddServer(), b: oddServer() });
    const options = ["--model", "script:replies.json", "--approve", "all", "--config", config];
    expect(await run(["compare", "a", "b", "--tasks", "tasks.json", ...options])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/can't be judged.*32 MB/),
    });
  },
);

const olderSnapshot = (reply, madeUp = undefined) => ({
  ...{ version: 1, resources: [], templates: [], prompts: [] },
  tools: [{ name: "t", inputSchema: {} }],
  calls: [{ request: { tool: "t" }, reply, madeUp }],
});

test("an older snapshot's durations and refusals are judged by today's rules, and it explains new tools", async () => {
  const { compare, write } = authorsFolder({ b: {} });
  const took = (n) =>
    olderSnapshot({ content: [{ type: "text", text: `took ${n} days` }] }, { [n]: "a moment" });
  write(FILE, took(2));
  write("b.snapshot.json", took(5));
  expect(await compare(FILE, "b.snapshot.json")).toMatchObject({ status: 1, passedOver: [] });
  expect((await compare(FILE, "b")).notes).toEqual([
    expect.stringContaining("did not declare elicitation"),
  ]);

  const message = "The server's reply is nested deeper than the limit of 500 levels.";
  write(FILE, olderSnapshot({ error: { code: -32603, message } }));
  expect((await compare(FILE, FILE)).problems).toEqual([expect.stringContaining(message)]);
  write(FILE, olderSnapshot({ error: { code: -32603, message: "The database is down." } }));
  expect((await compare(FILE, FILE)).problems).toEqual([]);
});

test("a server that loses its completions differs from its snapshot, and the snapshot's mock does not", async () => {
  const { run, compare } = authorsFolder({ a: { CHANGE: "completions" }, b: {} });
  await run(RECORD);
  expect(await compare(FILE, "b")).toMatchObject({
    status: 1,
    notes: [],
    definitions: [{ kind: "capability", name: "completions", change: "removed", breaking: true }],
  });
  expect((await run(["call", FILE, "add_todo", "title=Buy tea"])).status).toBe(0);
});

test("a snapshot holds no key that the server gives out, and still tells when that key changes", async () => {
  const [first, second] = ["correct-horse-battery", "correct-horse-staple"];
  const { run, compare, read } = authorsFolder(
    { a: { CHANGE: "stats", GIVES: first }, b: { CHANGE: "stats", GIVES: second } },
    [STATS],
  );
  await run(RECORD);
  expect(read(FILE)).not.toContain(first);
  expect((await compare(FILE, "a")).status).toBe(0);
  expect((await compare(FILE, "b")).status).toBe(1);
});

test("a secret that differs is listed without its value", async () => {
  const { compare } = authorsFolder(
    { a: { API_KEY: "hunter2-first" }, b: { API_KEY: "hunter2-second" } },
    [{ tool: "whoami" }],
  );
  expect((await compare(...AB)).passedOver).toEqual([
    { call: 1, path: "content.0.text", reason: "a secret" },
    { call: 1, path: "structuredContent.using", reason: "a secret" },
  ]);
});
