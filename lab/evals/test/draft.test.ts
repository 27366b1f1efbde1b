import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { draft, draftedIn } from "../src/draft.ts";
import { readTasks } from "../src/file.ts";
import { askOf, helpDesk, TOOLS } from "./help-desk.ts";

const line = (ask, args) => JSON.stringify({ ask, arguments: args });

test("draft keeps the tasks that are fit, marks them, and calls no tool", async () => {
  const replies = {
    "Tool: get_ticket": [
      line("Is T-1 still open?", { id: "T-1" }),
      line("is t-1 STILL open", { id: "T-1" }),
      line("Run get_ticket on T-2", { id: "T-2" }),
      line("What about my printer?", {}),
      line("Show T-3", { id: "T-3", colour: "red" }),
      line("When can I get from York to Leeds?", { id: "York" }),
      line("/resource file://x", { id: "x" }),
      line("How is the oldest one doing?", { id: "T-9" }),
    ],
    "Tool: close_ticket": [
      line("Closes one support ticket for me: T-4", { id: "T-4" }),
      line("T-4 is fixed, thanks", { id: "T-4" }),
    ],
    "An assistant": [line("What is a help desk?")],
  };
  const { run, cwd, seen, requests } = await helpDesk((request) =>
    Object.entries(replies)
      .find(([start]) => askOf(request).startsWith(start))[1]
      .join("\n"),
  );
  const args = ["eval", "draft", "desk", "--count=6", "--out=tasks.json"];
  const { status, stdout } = await run(...args);

  const origin = "model-written by openai:m";
  expect(JSON.parse(readFileSync(join(cwd, "tasks.json"), "utf8"))).toEqual([
    { ask: "Is T-1 still open?", expect: { tool: "get_ticket", arguments: { id: "T-1" } }, origin },
    { ask: "How is the oldest one doing?", expect: { tool: "get_ticket" }, origin },
    {
      ask: "T-4 is fixed, thanks",
      expect: { tool: "close_ticket", arguments: { id: "T-4" } },
      origin,
    },
    { ask: "What is a help desk?", expect: { forbid: true }, origin },
  ]);
  expect(await readTasks(join(cwd, "tasks.json"))).toHaveLength(4);
  expect(stdout.replace(/\s+/g, " ")).toMatch(/Wrote 4 model-written tasks.*schema.*asked for 6/);
  expect([status, seen("tools/call"), requests.filter(({ tools }) => tools)]).toEqual([0, [], []]);

  expect(await run(...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("it already exists"),
  });
});

test("a model that writes nothing usable leaves no file", async () => {
  const { run, cwd } = await helpDesk(() => "I would rather not.");
  const { status, stderr } = await run("eval", "draft", "desk", "--out=tasks.json");
  expect([status, stderr]).toEqual([2, expect.stringContaining("no usable task")]);
  expect(existsSync(join(cwd, "tasks.json"))).toBe(false);
});

test.for([1, 2, 7, 100])("%i tasks are shared evenly, with some for no tool", async (count) => {
  let serial = 0;
  const write = async () =>
    Array.from({ length: 9 }, () => line(`See T-${++serial}`, { id: `T-${serial}` })).join();
  const { tasks } = await draft(TOOLS, {
    count,
    write,
    author: "m",
    concurrency: 4,
    onProgress() {},
  });
  const [gets, closes, none] = ["get_ticket", "close_ticket", undefined].map(
    (name) => tasks.filter((task) => task.expect.tool === name).length,
  );
  expect([tasks.length, none > 0]).toEqual([count, count > 1]);
  expect(Math.abs(gets - closes)).toBeLessThanOrEqual(1);
});

test("messages are found in a list, in a code block and among prose, but not if cut short", () => {
  const list = JSON.stringify([{ ask: "a }", arguments: { n: { m: 1 } } }, { ask: "b" }], null, 2);
  expect(
    draftedIn(`Sure!\n\`\`\`json\n${list}\n\`\`\`\n3. {"ask": "c", "arguments": {"n": 1}`),
  ).toEqual([
    { ask: "a }", arguments: { n: { m: 1 } } },
    { ask: "b", arguments: {} },
  ]);
});

test("a task's keys may come in either order, and an argument may be named like one", () => {
  const tasks = [
    { arguments: { id: "T-1" }, ask: "a" },
    { ask: "b", arguments: { ask: "why?" } },
  ];
  expect(draftedIn(JSON.stringify(tasks, null, 2))).toEqual(tasks);
});

test("a tool that is marked as deprecated gets no task", async () => {
  const marks = [
    { title: "Read File (Deprecated)" },
    { description: "Reads it. DEPRECATED: Use another." },
    { description: "Lists deprecated packages." },
  ];
  const tools = marks.map((mark, index) => ({ ...TOOLS[0], name: `t${index}`, ...mark }));
  let serial = 0;
  const write = async () => line(`See T-${++serial}`, { id: `T-${serial}` });
  const options = { count: 4, write, author: "m", concurrency: 1, onProgress() {} };
  const { tasks } = await draft(tools, options);
  expect(tasks.map((task) => task.expect.tool)).toEqual(["t2", "t2", "t2", undefined]);
});
