// `--thread`: a real chat with one server, replayed on two.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { larkspur } from "@larkspur/testing/in-process";
import { serveModel } from "@larkspur/testing/model";
import { openTerminal } from "@larkspur/testing/terminal";
import { authorsFolder, TODO } from "@larkspur/testing/todo";
import { expect, test } from "vitest";

/** A model that adds a to-do and reads it, and then lists them all and reads the gate's. */
async function modelEnv() {
  const idIn = (text, pattern) => {
    const [, id] = pattern.exec(text);
    return /^\d+$/.test(id) ? Number(id) : id;
  };
  const steps = [
    () => ["add_todo", { title: "Buy tea {{1.x}}" }],
    (text) => ["get_todo", { id: idIn(text, /(?:Added |"id":"?)([\w-]+)/) }],
    () => ["search", { query: "hello" }],
    () => ["list_todos", {}],
    (text) => ["get_todo", { id: idIn(text, /([\w-]+)(?="?,"title":"Oil|\)\n- Buy)/) }],
  ];
  const model = await serveModel(({ messages }) => {
    const call = steps.shift()?.(messages.at(-1).content);
    return call ? { calls: [call] } : "Done.";
  });
  return model.env;
}

async function chatted(todo, sides) {
  const folder = authorsFolder({ todo, ...sides });
  const args = [
    "--config",
    "mcp.json",
    "--server",
    "todo",
    "--server",
    "notes",
    "--thread",
    "t",
    "--approve",
    "all",
    "--model",
    "openai:m",
  ];
  const env = { ...folder.env, ...(await modelEnv()) };
  const { status, stderr } = await larkspur(args, { cwd: folder.cwd, env, input: "Go\n" });
  expect([status, stderr]).toEqual([0, expect.not.stringContaining("Error")]);
  return folder;
}

const REPLAY = ["a", "b", "--thread", "t"];
/** The server makes up its first to-dos at each start, and a read gives their ids first. */
const FIRST_IDS = ["--ignore", "structuredContent.todos.*.id"];

test.for([
  ["uuid", "structured"],
  ["hex", "json"],
  ["uuid", "prose"],
  ["count", "prose"],
  ["count", "structured"],
])(
  "%s ids in %s results are carried forward on each side, even where the order changes",
  { tags: "slow" },
  async ([IDS, STYLE]) => {
    const own = { IDS, STYLE };
    const { compare } = await chatted(own, {
      a: { ...own, FIRST: "10" },
      b: { ...own, FIRST: "20", CHANGE: "reversed" },
    });
    const { breaking, calls, stderr } = await compare(...REPLAY, "--approve", "all");
    expect(stderr).toContain("Replaying 4 calls of t, and leaving out 1 to other servers");
    expect(breaking).toBe(false);
    for (const side of ["a", "b"]) {
      const [, added, , gate] = calls.map((call) => call[side].content[0].text);
      expect([added, gate]).toEqual([
        expect.stringContaining("Buy tea {{1.x}}"),
        expect.stringContaining("Oil the gate"),
      ]);
    }
  },
);

test("a change that breaks the chat is breaking, and a snapshot of the chat finds it too", async () => {
  const { run, compare } = await chatted({}, { a: {}, b: { CHANGE: "forgetful" } });
  expect(await compare("a", "a", "--thread", "t", "--approve", "all", ...FIRST_IDS)).toMatchObject({
    status: 0,
  });
  expect(
    (await compare(...REPLAY, "--approve", "all")).calls.map(({ breaking }) => breaking),
  ).toEqual([false, true, false, true]);

  await run(["snapshot", "a", "--thread", "t", "--approve", "all", "--out", "chat.snapshot.json"]);
  expect(await compare("chat.snapshot.json", "a", ...FIRST_IDS)).toMatchObject({
    status: 0,
    calls: { length: 4 },
  });
  expect(await compare("chat.snapshot.json", "b")).toMatchObject({ status: 1, breaking: true });
});

test("with nobody to ask, no call is sent and the check fails; so it does for the wrong thread", {
  tags: "slow",
}, async () => {
  const { cwd, compare } = await chatted({}, { a: { WRITES: "writes" }, b: { WRITES: "writes" } });
  const { status, problems } = await compare(...REPLAY, "--fail-on", "breaking");
  expect([status, problems[0]]).toEqual([1, expect.stringContaining("--approve all allows it")]);
  expect(existsSync(join(cwd, "writes"))).toBe(false);

  expect(await compare("notes", "notes", "--thread", "t")).toMatchObject({
    status: 0,
    calls: { length: 1 },
  });
  expect(await compare("team", "team", "--thread", "t")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("called no tool of team"),
  });
  expect(await compare("a", "b", "--thread", "u")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no thread named u"),
  });
});

test("in a terminal, one question covers both sides, and always holds for its tool", {
  tags: "slow",
}, async (context) => {
  const { env } = await chatted({}, {});
  const target = `${process.execPath} ${TODO}`;
  const terminal = openTerminal(
    context,
    ["compare", target, target, "--thread", "t", ...FIRST_IDS],
    env,
  );
  for (const [tool, answer] of [
    ["add_todo", "y"],
    ["get_todo", "a"],
    ["list_todos", "y"],
  ]) {
    await terminal.waitFor(new RegExp(`to run ${tool}\\?[^?]*\\[n\\] no:$`));
    terminal.type(answer);
  }
  await terminal.waitFor(/No difference.*4 calls.*\[exit 0\]/s);
});
