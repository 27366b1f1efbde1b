// What the user sees while a local model works, and what is kept for the next start.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addonFolder } from "@larkspur/downloads/addon";
import { chat } from "@larkspur/testing/chat";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { LARKSPUR, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { openTerminal } from "@larkspur/testing/terminal";
import { expect, test } from "vitest";
import { PrefixCache } from "../src/prefix-cache.ts";
import { runtimeFor } from "../src/runtime.ts";

function setUp() {
  const home = scratchFolder({ "m.gguf": "GGUF" });
  const env = { LARKSPUR_HOME: home, LARKSPUR_MODEL: `local:${join(home, "m.gguf")}` };
  const runtime = addonFolder(runtimeFor(), env);
  mkdirSync(runtime, { recursive: true });
  copyFileSync(new URL("fixtures/scripted-runtime.js", import.meta.url), join(runtime, "load.mjs"));
  return { home, env, prefixes: join(home, "cache/prefixes") };
}

const withTool = (description = "word ".repeat(140)) => [
  "--config",
  configFile({ odd: oddServer({ tools: [{ name: "t", description }] }) }),
];

/** How many batches of the prompt a new chat reads. */
async function batchesRead(env, args = withTool()) {
  const { notices, answer } = await chat(args, ["My private line"], env);
  expect(answer).toBe("Scripted.");
  return notices.filter((text) => text.startsWith("Reading the prompt")).length;
}

test("a terminal shows how far the prompt is read, on a line that the answer replaces", {
  tags: "slow",
}, async (context) => {
  const { home, env } = setUp();
  const terminal = openTerminal(context, withTool(), { ...env, GATE: join(home, "gate") });
  await terminal.waitFor(/you>$/);
  terminal.type("Hi");
  await terminal.waitFor(/you> Hi\nReading the prompt… [34]\d%$/);
  writeFileSync(join(home, "gate"), "");
  await terminal.waitFor(/you> Hi\nScripted\.\n\(.*\)\nyou>$/);
  expect(terminal.screen()).not.toContain("%");
});

test("--json gives loading and reading as notices whose progress rises", async () => {
  const { events } = await chat(withTool(), ["Hi"], setUp().env);
  const [loading, ...reading] = events.filter((event) => "progress" in event);
  expect(loading).toMatchObject({ type: "notice", text: "Loading the model… 50%", progress: 0.5 });
  const shares = reading.map(({ progress }) => progress);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect([shares[0], shares.at(-1) > 0.9]).toEqual([0, true]);
});

test("a model with Qwen's template is sampled as its card advises, from a fixed seed", async () => {
  const { home, env } = setUp();
  const file = join(home, "sampling.json");
  await chat(withTool(), ["Hi"], { ...env, SAMPLING: file });
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({
    temperature: 0.7,
    topP: 0.8,
    topK: 20,
    seed: 1,
    repeatPenalty: { presencePenalty: 1.5, penalty: 1 },
  });
});

test("a log gets no escape codes", async () => {
  const { child, done } = startScript(LARKSPUR, withTool(), { env: setUp().env });
  child.stdin.end("Hi\n");
  const { stdout, stderr } = await done;
  expect([stdout, stderr]).toEqual(["Scripted.\n", expect.not.stringMatching(/(?!\n)\p{Cc}/u)]);
});

test("a second start skips the system message and the tools, until they or the model change", {
  tags: "slow",
}, async () => {
  const { home, env, prefixes } = setUp();
  const whole = await batchesRead(env);
  expect(await batchesRead(env)).toBeLessThan(whole / 5);
  // A day apart, wherever it is now.
  for (const TZ of ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
    expect(await batchesRead({ ...env, TZ })).toBeLessThan(whole / 5);

  const [file, ...others] = readdirSync(prefixes);
  const kept = readFileSync(join(prefixes, file), "utf8");
  expect([others, kept.includes("word word"), kept.includes("private")]).toEqual([[], true, false]);

  expect(await batchesRead(env, withTool("ward ".repeat(140)))).toBe(whole);
  writeFileSync(join(home, "m.gguf"), "GGUF");
  expect(await batchesRead(env)).toBe(whole);
});

test("a damaged prefix is replaced, and a cache that can't be written is done without", {
  tags: "slow",
}, async () => {
  const { env, prefixes } = setUp();
  const whole = await batchesRead(env);
  const file = join(prefixes, readdirSync(prefixes)[0]);
  writeFileSync(file, readFileSync(file, "latin1").replace("word", "ward"), "latin1");
  expect(await batchesRead(env)).toBe(whole);
  expect(await batchesRead(env)).toBeLessThan(whole / 5);

  const blocked = setUp();
  writeFileSync(blocked.prefixes, "");
  expect(await batchesRead(blocked.env)).toBe(whole);
});

test("past its size, the cache drops what was used longest ago", async () => {
  const cache = new PrefixCache(scratchFolder(), "model", 250);
  const sequence = {
    nextTokenIndex: 1,
    saveStateToFile: (file) => writeFileSync(file, "x".repeat(100)) ?? { fileSize: 100 },
    loadStateFromFile: (file) => readFileSync(file),
    clearHistory() {},
  };
  // The file system's clock is coarse.
  const later = () => new Promise((resolve) => setTimeout(resolve, 30));
  for (const [action, token] of [
    ["save", 1],
    ["save", 2],
    ["restore", 1],
    ["save", 3],
  ])
    await later().then(() => cache[action](sequence, [token]));
  const found = await Promise.all([1, 2, 3].map((token) => cache.restore(sequence, [token])));
  expect(found).toEqual([true, false, true]);
});
