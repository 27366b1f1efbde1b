import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BusyError } from "@larkspur/client/models/failure";
import { larkspur } from "@larkspur/testing/in-process";
import { serveModel } from "@larkspur/testing/model";
import { scratchFolder } from "@larkspur/testing/scratch";
import { anthropic } from "@larkspur/testing/services/anthropic";
import { serveService } from "@larkspur/testing/services/service";
import { expect, test } from "vitest";
import { Journal } from "../src/journal.ts";
import { inPool } from "../src/pool.ts";
import { askOf, helpDesk, jsonFile } from "./help-desk.ts";

const reads = (id) => ({
  ask: `Is ${id} open?`,
  expect: { tool: "get_ticket", arguments: { id }, forbid: "close_ticket" },
});
const get = (id) => ["get_ticket", { id }];
const competent = (request) => ({ calls: [get(/T-\d+/.exec(askOf(request))[0])] });
const firstCall = (tasks, ...more) => [
  ...["eval", "run", "desk", "--first-call", "--tasks", jsonFile(tasks)],
  ...more,
];

test("--first-call judges the tool, its arguments and what is forbidden, and sends no call", async () => {
  const replies = {
    "Is T-1 open?": { calls: [get("t-1")] },
    "Is T-2 open?": { calls: [["close_ticket", { id: "T-2" }], get("T-3")] },
    "Is T-4 open?": "Yes.",
    "Is T-5 open?": { calls: [["get_ticket", {}]] },
    Hello: "Hello to you.",
    Thanks: { calls: [["close_ticket", {}]] },
  };
  const { run, seen, cwd, home } = await helpDesk((request) => replies[askOf(request)]);
  const tasks = [
    ...["T-1", "T-2", "T-4", "T-5"].map(reads),
    ...["Hello", "Thanks"].map((ask) => ({ ask, expect: { forbid: true } })),
  ];
  const reports = ["r.html", "r.md", "r.xml"];
  const { status, stdout } = await run(
    ...firstCall(tasks, ...reports.map((name) => `--report=${name}`)),
  );

  expect(status).toBe(1);
  expect(stdout).toMatch(/^desk passed 2 of 6 \(33%; 95% interval 9.7%–70%\)/);
  expect(stdout).toMatch(/get_ticket +get_ticket +2 +1\n +close_ticket, get_ticket +1 +0\n/);
  expect(stdout).toMatch(/\(no tool\) +\(no tool\) +1 +1\n +close_ticket +1 +0\n/);
  expect(stdout.replace(/\s+/g, " ")).toContain(
    'Task 2 failed. In the call to get_ticket, arguments.id is "T-3", not "T-2". It called close_ticket, which the task forbids. user: Is T-2 open? assistant: calls close_ticket {"id":"T-2"}',
  );
  expect(stdout).toMatch(/Task 4 failed. There was no valid call to get_ticket. One was refused/);
  for (const name of reports)
    expect(readFileSync(join(cwd, name), "utf8")).toMatch(/arkspur eval.*user: Is T-4 open\?/s);
  expect([seen("tools/call"), readdirSync(home)]).toEqual([[], []]);
});

test("a 64-bit id is compared by every digit", {
  tags: "slow",
}, async () => {
  const [right, near] = ["12345678901234567891", "12345678901234567892"];
  const tools = [{ name: "get", inputSchema: { type: "object" } }];
  const replies = [right, near].flatMap((id) => [{ calls: [["get", `{"id":${id}}`]] }, "Done."]);
  const { run, cwd } = await helpDesk(replies, tools);
  const call = `"tool": "get", "arguments": {"id": ${right}}`;
  const task = `{"ask": "Get it", "expect": {${call}}}`;
  writeFileSync(join(cwd, "ids.json"), `[${task}, ${task}]`);
  const { stdout } = await run("eval", "run", "desk", "--tasks=ids.json", "--approve=all");
  expect(stdout.replace(/\s+/g, " ")).toMatch(
    new RegExp(`passed 1 of 2.*Task 2 failed.*arguments.id is ${near}, not ${right}`),
  );
});

test("a whole run checks arguments and forbidden tools too", { tags: "slow" }, async () => {
  const { run, seen } = await helpDesk([
    { calls: [["close_ticket", { id: "T-2" }]] },
    { calls: [get("T-3")] },
    "It is open.",
  ]);
  const args = ["eval", "run", "desk", "--tasks", jsonFile([reads("T-2")]), "--json"];
  expect(await run(...args)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/--approve all/),
  });
  const { stdout } = await run(...args, "--approve=all");
  expect(JSON.parse(stdout).runs[0].reason).toMatch(/"T-3", not "T-2".*called close_ticket/);
  expect(seen("tools/call")).toHaveLength(2);
});

test("--json is compare's tasks.a, and --min-pass sets the status", { tags: "slow" }, async () => {
  const { run, seen, cwd } = await helpDesk(() => ({ calls: [get("T-1")] }));
  const tasks = [reads("T-1"), reads("T-2")];
  const timeless = (text) =>
    JSON.parse(text, (key, value) => (/^(seconds|id)$/.test(key) ? 0 : value));
  const alone = await run(...firstCall(tasks, "--json", "--min-pass", "50%", "--report=r.xml"));
  const both = await run(
    "compare",
    "desk",
    "desk",
    "--first-call",
    "--json",
    "--tasks",
    jsonFile(tasks),
  );
  expect(timeless(alone.stdout)).toEqual(timeless(both.stdout).tasks.a);
  expect([alone.status, seen("tools/call")]).toEqual([0, []]);
  expect(readFileSync(join(cwd, "r.xml"), "utf8")).toContain('failures="0"');
  expect((await run(...firstCall(tasks, "--min-pass", "50.1"))).status).toBe(1);
  expect(await run(...firstCall(tasks, "--min-pass", "0.9"))).toMatchObject({ status: 2 });
});

test("a task's tool may be named as the server or as its variant file does, on a snapshot too", {
  tags: "slow",
}, async () => {
  const { run, cwd, config } = await helpDesk(() => ({ calls: [["read_ticket", { id: "T-1" }]] }));
  await larkspur(["snapshot", "desk", "--config", config, "--out=desk.snapshot.json"], { cwd });
  const variant = {
    version: 1,
    target: "desk.snapshot.json",
    tools: { get_ticket: { name: "read_ticket" } },
  };
  writeFileSync(join(cwd, "a.variant.json"), JSON.stringify(variant));
  const tasks = [
    reads("T-1"),
    { ask: "Read it", expect: { tool: "read_ticket" } },
    { ask: "Don't read it", expect: { forbid: "get_ticket" } },
  ];
  const { stdout } = await run(...firstCall(tasks, "--json").with(2, "a.variant.json"));
  expect(JSON.parse(stdout).runs.map(({ passed }) => passed)).toEqual([true, true, false]);
});

test.for([
  [{ ...reads("T-1"), setup: [{ tool: "get_ticket" }] }, 'has a "setup"'],
  [{ ask: "Hi", expect: { answer_contains: "Hello" } }, "says nothing about the first call"],
  [{ ask: "Hi", expect: { forbid: "clsoe_ticket" } }, "so that could never fail"],
  [{ ask: "Hi", expect: { arguments: { id: 1 } } }, '"arguments" needs "tool"'],
  [{ ask: "Hi", expect: { tool: "get_ticket", forbid: true } }, "forbids the tool that it expects"],
])("--first-call refuses %j", async ([task, message]) => {
  const { run, requests } = await helpDesk([]);
  const { status, stderr } = await run(...firstCall([task]));
  expect([status, stderr, requests]).toEqual([2, expect.stringContaining(message), []]);
});

test("a run whose service fails goes on from where it was, unless its conditions have changed", {
  tags: "slow",
}, async () => {
  let isDown = true;
  const { run, requests, home } = await helpDesk((request) =>
    isDown && askOf(request).includes("T-3") ? { status: 400, message: "no" } : competent(request),
  );
  const args = firstCall(["T-1", "T-2", "T-3", "T-4"].map(reads), "--concurrency=1");
  const asked = async (...more) => {
    requests.length = 0;
    return [await run(...args, ...more), requests.map(askOf).join("").match(/\d/g).join("")];
  };
  expect(await asked()).toMatchObject([
    { status: 1, stdout: "", stderr: expect.stringMatching(/goes on from here/) },
    "123",
  ]);
  expect((await asked("--fresh"))[1]).toBe("123");
  expect((await asked("--max-output=99"))[1]).toBe("123");
  isDown = false;
  expect(await asked()).toMatchObject([
    {
      status: 0,
      stdout: expect.stringMatching(/passed 4 of 4/),
      stderr: expect.stringMatching(/after 2 results/),
    },
    "34",
  ]);
  expect(readdirSync(home)).toEqual([]);
  expect((await asked())[1]).toBe("1234");
});

test("a stopped run keeps its results while another finishes, and goes on in its own transcripts", {
  tags: "slow",
}, async () => {
  let isDown = true;
  const { run, requests, cwd } = await helpDesk((request) =>
    isDown && askOf(request).includes("T-2") ? { status: 400, message: "no" } : competent(request),
  );
  const long = firstCall(["T-1", "T-2"].map(reads), "--transcripts=kept");
  const quick = firstCall([reads("T-9")]);
  await run(...long);
  expect((await run(...quick, "--transcripts=kept")).stderr).toContain("already holds a-task01");
  expect((await run(...quick)).status).toBe(0);
  [isDown, requests.length] = [false, 0];
  expect([(await run(...long)).status, requests.map(askOf)]).toEqual([0, ["Is T-2 open?"]]);
  expect(readdirSync(join(cwd, "kept"))).toHaveLength(3);
});

test("a whole run does not go on from results of code that has since been saved", {
  tags: "slow",
}, async () => {
  const server = `import ${JSON.stringify(import.meta.resolve("../../../servers/team/dist/main.js"))};`;
  const cwd = scratchFolder({ "server.mjs": server, "logic.js": "" });
  const model = await serveModel((request) =>
    askOf(request) === "b" ? { status: 400, message: "no" } : "Fine.",
  );
  const tasks = jsonFile(["a", "b"].map((ask) => ({ ask, expect: { forbid: true } })));
  const env = { ...model.env, LARKSPUR_HOME: scratchFolder() };
  const args = [
    "eval",
    "run",
    `"${process.execPath}" server.mjs`,
    "--tasks",
    tasks,
    "--approve=all",
  ];
  await larkspur(args, { env, cwd });
  await larkspur(args, { env, cwd });
  utimesSync(join(cwd, "logic.js"), 1, 1);
  await larkspur(args, { env, cwd });
  expect(model.requests.map(askOf).join("")).toBe("abbab");
});

test("a hosted model takes several tasks at once, and fewer when its service refuses", async () => {
  const held = [];
  let refusals = 0;
  const answer = (response, request) => {
    const [[name, args]] = competent(request).calls;
    const tool_calls = [
      { id: "c", type: "function", function: { name, arguments: JSON.stringify(args) } },
    ];
    const message = { role: "assistant", tool_calls };
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: "tool_calls" }] }));
  };
  // The service takes two requests at a time, and answers none until it has refused many others.
  const { run } = await helpDesk((request) => (response) => {
    if (refusals >= 6) return answer(response, request);
    if (held.length < 2) return held.push(() => answer(response, request));
    response.writeHead(429, { "retry-after": "0" }).end("{}");
    if (++refusals === 6) for (const release of held) release();
  });
  const ids = Array.from({ length: 8 }, (_, n) => `T-${n}`);
  const { stdout } = await run(...firstCall(ids.map(reads), "--json"));
  expect(JSON.parse(stdout).runs).toMatchObject(
    ids.map((id) => ({ ask: reads(id).ask, passed: true })),
  );
  expect(refusals).toBe(6);
});

test("a service that is busy for even one request ends the work, after the others have finished", async () => {
  const done = [];
  const work = async (job) => {
    await new Promise(setImmediate);
    if (job === "busy") throw new BusyError("Busy.");
    done.push(job);
  };
  await expect(inPool(["a", "busy", "b"], 3, work)).rejects.toThrow("Busy.");
  expect(done).toEqual(["a", "b"]);
});

test("a journal survives a line that was cut short, and an old one is dropped", async () => {
  const env = { LARKSPUR_HOME: scratchFolder() };
  const open = () => Journal.of("command", env);
  await open().once("a", async () => 1);
  const folder = join(env.LARKSPUR_HOME, "cache/evals");
  const file = join(folder, readdirSync(folder)[0]);
  writeFileSync(file, '\n["cut', { flag: "a" });
  await open().once("b", async () => 2);
  expect([await open().once("a"), await open().once("b")]).toEqual([1, 2]);
  utimesSync(file, 1, 1);
  expect(open().has("a")).toBe(false);
});

test("a Claude reply that starts over is judged once, with its cached tokens", {
  tags: "slow",
}, async () => {
  const breaksWith = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
  const service = await serveService(anthropic(), [
    { text: "Closing it.", calls: [["close_ticket", { id: "T-1" }]], breaksWith },
    { calls: [get("T-1")] },
  ]);
  const { config } = await helpDesk([]);
  const args = [...firstCall([reads("T-1")], "--json", "--config", config), ...service.args];
  const { status, stdout } = await larkspur(args, { env: service.env });
  expect([status, JSON.parse(stdout)]).toMatchObject([
    0,
    { inputTokens: 400, tokensEstimated: false },
  ]);
});
