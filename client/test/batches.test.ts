// Approved read-only calls run together. A call with `meet: N` ends only once N calls are under
// way, so these tests would hang if the calls ran one at a time.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, MemorySaver } from "@langchain/langgraph";
import { chat } from "@larkspur/testing/chat";
import { serveModel } from "@larkspur/testing/model";
import { configFile } from "@larkspur/testing/odd";
import { startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test } from "vitest";
import { Channel } from "../src/channel.ts";
import { elicit } from "../src/elicit.ts";
import { createGraph } from "../src/graph/graph.ts";
import { callingAll, hostOf, PlainModel, say, THREAD } from "./graph.ts";

function meetingServer() {
  const file = join(scratchFolder({ log: "" }), "log");
  const script = join(import.meta.dirname, "fixtures/meeting-server.js");
  const log = (start = "") =>
    readFileSync(file, "utf8")
      .split("\n")
      .filter((line) => line !== "" && line.startsWith(start));
  return { servers: { meeting: { command: process.execPath, args: [script, file] } }, log };
}

async function setUp(calls, options = {}, hostOptions = {}) {
  const { servers, log } = meetingServer();
  const host = await hostOf(servers, hostOptions);
  onTestFinished(() => host.close());
  const model = new PlainModel([callingAll(...calls)]);
  const checkpointer = new MemorySaver();
  return { graph: createGraph({ host, model, checkpointer, approve: "all", ...options }), log };
}

const look = (label, meet, more) => ["look", { label, meet, ...more }];
const answer = (given) => new Command({ resume: { answer: given } });
const resultsIn = ({ messages }) => messages.filter(({ type }) => type === "tool");
const textsIn = (state) => resultsIn(state).map(({ text }) => text);

test("reads overlap, keep their order in results and events, and each has its own progress", async () => {
  const { graph, log } = await setUp([look("a", 3), ["missing"], look("b", 3), look("c", 3)]);
  const stream = await graph.stream(say("Go"), { ...THREAD, streamMode: "custom" });
  const events = await Array.fromAsync(stream);

  const texts = ["a", expect.stringContaining("no tool named missing"), "b", "c"];
  expect(textsIn((await graph.getState(THREAD)).values)).toEqual(texts);
  expect(events.filter(({ type }) => type === "tool_result").map(({ text }) => text)).toEqual(
    texts,
  );
  const progress = events.filter(({ type, tool }) => type === "notice" && tool);
  expect(progress.map(({ id, text }) => `${id} ${text}`).sort()).toEqual([
    "call-0 look: a 1",
    "call-2 look: b 1",
    "call-3 look: c 1",
  ]);
  expect(log("start")).toHaveLength(3);
});

test("a write waits for the reads before it, and no later call overtakes it", async () => {
  const [first, second] = ["W", "X"].map((label) => ["change", { label }]);
  const calls = [look("r", 2), look("r", 2), first, second, look("s", 2), look("s", 2)];
  const { graph, log } = await setUp(calls);
  await graph.invoke(say("Go"), THREAD);
  expect(log().join()).toBe(
    "start r,start r,end r,end r,start W,end W,start X,end X,start s,start s,end s,end s",
  );
});

test("of a reply's many calls, 16 are under way at a time", async () => {
  const labels = Array.from({ length: 160 }, (_, index) => String(index));
  const { graph, log } = await setUp(labels.map((label) => look(label, 16)));
  expect(textsIn(await graph.invoke(say("Go"), THREAD))).toEqual(labels);
  let underWay = 0;
  const counts = log().map((line) => (line.startsWith("start") ? ++underWay : --underWay));
  expect(Math.max(...counts)).toBe(16);
});

test("each read is asked about in turn, and the approved ones then run together", async () => {
  const { graph, log } = await setUp([look("a", 2), look("b"), look("c", 2)], { approve: "ask" });
  let state = await graph.invoke(say("Go"), THREAD);
  for (const [label, given] of Object.entries({ a: "once", b: "no", c: "once" })) {
    expect([state.__interrupt__[0].value.arguments.label, log()]).toEqual([label, []]);
    state = await graph.invoke(answer(given), THREAD);
  }
  expect(textsIn(state)).toEqual(["a", "Error: the user refused this call.", "c"]);
});

test("an approved read whose batch was left at a question is recorded as not run", async () => {
  const { graph, log } = await setUp([look("a"), look("b")], { approve: "ask" });
  await graph.invoke(say("Go"), THREAD);
  await graph.invoke(answer("once"), THREAD);
  const state = await graph.invoke(say("Never mind"), THREAD);
  expect([resultsIn(state).map(({ artifact }) => artifact.ran), log()]).toEqual([
    [false, false],
    [],
  ]);
});

test("cancelling ends every call that is under way, and starts no other", async () => {
  const cancel = new AbortController();
  const calls = [look("a", 9), look("b", 9), look("c", 9), ["change", { label: "W" }]];
  const { graph, log } = await setUp(calls, { cancel: cancel.signal });
  const running = graph.invoke(say("Go"), THREAD);
  await expect.poll(() => log("start")).toHaveLength(3);
  cancel.abort();
  await expect(running).rejects.toThrow();

  const results = resultsIn((await graph.getState(THREAD)).values);
  expect(results.map(({ artifact }) => artifact.ran)).toEqual([
    "unknown",
    "unknown",
    "unknown",
    false,
  ]);
  await expect.poll(() => log("cancelled")).toHaveLength(3);
  expect(log("start")).toHaveLength(3);
});

test("the forms of calls that run together are asked one after the other", async () => {
  const user = new Channel({ present: true });
  const calls = [look("a", 2, { asks: true }), look("b", 2, { asks: true })];
  const { graph } = await setUp(calls, {}, { elicit: (...question) => elicit(user, ...question) });
  const running = graph.invoke(say("Go"), THREAD);
  // A person answers for the form whose heading they saw last.
  let heading;
  for await (const { text } of user.until(running)) {
    heading = /asks: (\w)/.exec(text)?.[1] ?? heading;
    user.answer(heading);
  }
  expect(textsIn(await running).map((text) => JSON.parse(text).content)).toEqual([
    { first: "a", second: "a" },
    { first: "b", second: "b" },
  ]);
});

test("a call's form outlasts an earlier call to the same server", async () => {
  const firstEnded = Promise.withResolvers();
  const elicit = async (_server, _params, signal) => {
    await firstEnded.promise;
    return { action: signal.aborted ? "cancel" : "decline" };
  };
  const { graph } = await setUp([look("a", 2), look("b", 2, { asks: true })], {}, { elicit });
  for await (const event of await graph.stream(say("Go"), { ...THREAD, streamMode: "custom" }))
    if (event.type === "tool_result") firstEnded.resolve();
  expect(textsIn((await graph.getState(THREAD)).values)).toEqual(["a", '{"action":"decline"}']);
});

test("a run that is killed in a batch repeats none of it", { tags: "slow" }, async () => {
  const { servers, log } = meetingServer();
  const model = await serveModel([
    { calls: [look("a", 9), look("b", 9), ["change", { label: "W" }]] },
  ]);
  const settings = { servers, store: join(scratchFolder(), "own.db"), approve: "all" };
  const start = (line) =>
    startScript(
      new URL("fixtures/run-graph.js", import.meta.url),
      [JSON.stringify({ ...settings, line })],
      { env: model.env },
    );
  const killed = start("Go");
  await expect.poll(() => log("start")).toHaveLength(2);
  killed.child.kill("SIGKILL");
  await killed.done;

  const resumed = JSON.parse((await start().done).stdout);
  expect(resultsIn(resumed).map(({ ran }) => ran)).toEqual(["unknown", "unknown", true]);
  expect(log("start").sort()).toEqual(["start W", "start a", "start b"]);
});

test("the chat runs reads together", async () => {
  const model = await serveModel([{ calls: [look("a", 3), look("b", 3), look("c", 3)] }]);
  const args = ["--config", configFile(meetingServer().servers), "--approve", "all"];
  expect(await chat(args, ["Go"], model.env)).toMatchObject({
    status: 0,
    results: ["a", "b", "c"],
  });
});
