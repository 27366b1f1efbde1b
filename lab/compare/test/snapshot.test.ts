import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { LARKSPUR } from "@larkspur/testing/program";
import { unicodeForms } from "@larkspur/testing/saved";
import { ADD_AND_GET, authorsFolder } from "@larkspur/testing/todo";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";

const FILE = "todo.snapshot.json";
const RECORD = ["snapshot", "todo", "--calls", "calls.json", "--out", FILE];
const LIST = { tool: "list_todos" };

test("a snapshot has no secret, stays as it is when only ids change, and checks a later version", async () => {
  const calls = [
    ...ADD_AND_GET,
    { tool: "whoami" },
    { resource: "todo://about" },
    { prompt: "plan" },
  ];
  const { run, compare, read, configure } = authorsFolder(
    { todo: { API_KEY: "hunter2-first" } },
    calls,
  );
  expect((await run(RECORD)).stdout).toContain("Recorded 4 tools and 5 calls");
  const text = read(FILE);
  expect(text).not.toMatch(/hunter2|todo-server/);
  expect(text).toMatch(/^\{\n {2}"version": 2,.*"A list\.",\n +"Of things to do\."/s);

  configure({ todo: { API_KEY: "hunter2-second" } });
  expect([(await run(RECORD)).stdout, read(FILE)]).toEqual([
    expect.stringContaining("up to date"),
    text,
  ]);
  expect(await compare(FILE, "todo")).toMatchObject({ status: 0, calls: { length: 5 } });

  configure({ todo: { CHANGE: "forgetful,renamed", API_KEY: "hunter2-first" } });
  const { definitions, calls: compared } = await compare(FILE, "todo");
  expect(definitions).toMatchObject([
    { name: "plan", breaking: true },
    { name: "review", breaking: false },
  ]);
  expect(compared.map(({ breaking }) => breaking)).toEqual([false, true, false, false, true]);
});

test("a snapshot of format 1, made on another day, differs from its server only in the ids that a read gave first", async () => {
  const { cwd, compare } = authorsFolder({ todo: {} });
  cpSync(join(import.meta.dirname, "fixtures/todo-format-1.snapshot.json"), join(cwd, FILE));
  const path = "structuredContent.todos.*.id";
  expect((await compare(FILE, "todo")).calls).toMatchObject([
    { same: true },
    { same: true },
    { same: false, mayBeNoise: [path] },
  ]);
  expect((await compare(FILE, "todo", "--ignore", path)).status).toBe(0);
});

test("the order in which a server lists things, or writes keys, does not change the file", async () => {
  const { run, read } = authorsFolder();
  const tool = (name, keys) => ({
    name,
    inputSchema: { properties: Object.fromEntries(keys.map((key) => [key, {}])) },
  });
  const config = configFile({
    one: oddServer({ tools: [tool("x", ["p", "q"]), "y"] }),
    two: oddServer({ tools: ["y", tool("x", ["q", "p"])] }),
  });
  for (const name of ["one", "two"])
    await run(["snapshot", name, "--config", config, "--out", `${name}.snapshot.json`]);
  expect(read("one.snapshot.json")).toBe(read("two.snapshot.json"));
});

test("it is a target everywhere, and a mock that another SDK's client can use", {
  tags: "slow",
}, async () => {
  const { cwd, run, compare, configure } = authorsFolder({ todo: {} }, [
    LIST,
    ADD_AND_GET[0],
    LIST,
    { resource: "todo://about" },
  ]);
  await run(RECORD);
  configure({});
  expect((await run(["inspect", FILE])).stdout).toContain("tool add_todo");
  expect((await run(["read", FILE, "todo://about"])).stdout).toBe("A list.\nOf things to do.\n");
  expect(
    (await run(["chat", "--model", "manual", "--server", FILE], "/call list_todos\n")).stdout,
  ).toContain("ferns");
  expect(await compare(FILE, FILE)).toMatchObject({ status: 0 });

  const client = new Client({ name: "other", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [LARKSPUR.pathname, "serve", FILE],
      cwd,
    }),
  );
  onTestFinished(() => client.close());
  const count = async () =>
    (await client.callTool({ name: "list_todos" })).structuredContent.todos.length;
  expect(await count()).toBe(2);
  expect(await client.callTool({ name: "add_todo", arguments: { title: "Other" } })).toMatchObject({
    isError: true,
  });
  await client.callTool({ name: "add_todo", arguments: { title: "Buy tea" } });
  expect([await count(), await count()]).toEqual([3, 3]);
  await expect(client.getPrompt({ name: "plan" })).rejects.toThrow("recording");
});

test("a call that was not recorded can't be compared, and a long integer keeps its digits", async () => {
  const { run, compare, write, read } = authorsFolder();
  const odd = ["--config", configFile({ odd: oddServer({ tools: ["echo"] }) })];
  write("calls.json", '[{"tool": "echo", "arguments": {"id": 9007199254740993}}]');
  await run(["snapshot", "odd", "--calls", "calls.json", "--out", FILE, ...odd]);
  expect(read(FILE)).toContain('"id": 9007199254740993');
  write("calls.json", [{ tool: "echo" }]);
  expect(
    await compare(FILE, "odd", "--calls", "calls.json", "--fail-on", "breaking", ...odd),
  ).toMatchObject({
    status: 1,
    problems: [expect.stringContaining("the snapshot has no such call")],
  });
});

test.for([
  [[{ tool: "die" }], "got no answer"],
  [[{ prompt: "nope" }], "names nothing"],
])("%j writes no snapshot", async ([calls, reason]) => {
  const { cwd, run } = authorsFolder({}, calls);
  const outcome = await run([...RECORD, "--config", configFile({ todo: oddServer() })]);
  expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
  expect(existsSync(join(cwd, FILE))).toBe(false);
});

test("a snapshot reads the same however it was saved, and a damaged one names the fix", async () => {
  const { cwd, run, compare, read, write } = authorsFolder({ todo: {} }, [
    { tool: "add_todo", arguments: { title: "un café, s’il vous plaît" } },
  ]);
  await run(RECORD);
  const text = read(FILE);
  for (const [form, bytes] of unicodeForms(text)) {
    writeFileSync(join(cwd, "saved.snapshot.json"), bytes);
    expect((await compare(FILE, "saved.snapshot.json")).status, form).toBe(0);
  }
  for (const [damaged, message] of [
    [text.replace('"version": 2', '"version": 3'), "newer Larkspur"],
    [text.replace('"content"', '"contnet"'), /:\d+: this is not a snapshot.*record it again/],
    [`<<<<<<< HEAD\n${text}`, ":1: not valid JSON"],
  ]) {
    write(FILE, damaged);
    expect(await compare(FILE, "todo")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  }
  expect(await run(["call", FILE, "x"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not valid JSON"),
  });
});
