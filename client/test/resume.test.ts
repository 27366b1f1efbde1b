import { join } from "node:path";
import { serveModel } from "@larkspur/testing/model";
import { oddLog, oddServer } from "@larkspur/testing/odd";
import { LARKSPUR, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

const PROGRAM = new URL("fixtures/run-graph.js", import.meta.url);

async function setUp(replies, more = {}) {
  const { log, seen } = oddLog();
  const model = await serveModel(replies);
  const store = join(scratchFolder(), "own.db");
  const servers = { odd: oddServer({ log, tools: ["hang", "book"] }), ...more };
  const start = (run) =>
    startScript(PROGRAM, [JSON.stringify({ servers, store, ...run })], { env: model.env });
  const run = async (options) => {
    const { stdout, stderr } = await start(options).done;
    expect(stderr).toBe("");
    return JSON.parse(stdout);
  };
  return { model, start, run, calls: () => seen("tools/call").map(({ params }) => params.name) };
}

test("a turn goes on in a new process at each of its nodes, and its call runs once", {
  tags: "slow",
}, async () => {
  const log = { command: process.execPath, args: [LARKSPUR.pathname, "serve", "delivery-log"] };
  const { run, calls } = await setUp([{ calls: [["book", {}]] }, "Booked."], { log });
  const stopBefore = [
    "route",
    "read_resource",
    "ask_task",
    "agent",
    "validate",
    "approve",
    "tools",
  ];

  let state = await run({ line: "/resource file://delivery_log Book it", stopBefore });
  const stops = [];
  while (state.next.length > 0) {
    const isAsking = stops.at(-1) === state.next[0];
    stops.push(state.next[0]);
    state = await run({ stopBefore, answer: isAsking ? "once" : undefined });
  }

  expect([...new Set(stops)]).toEqual(stopBefore);
  expect(calls()).toEqual(["book"]);
  expect(state.messages).toEqual([
    { type: "human", text: expect.stringMatching(/^CONTEXT from .*#10583.*TASK: Book it$/s) },
    { type: "ai", text: "" },
    { type: "tool", text: "odd ran book with {}", ran: true },
    { type: "ai", text: "Booked." },
  ]);
});

test.for([
  ["resumed", undefined, ["hang", "book"], true],
  ["given a new message", "And now?", ["hang"], false],
])(
  "a run that is killed in a call, and then %s, does not repeat it",
  { tags: "slow" },
  async (row) => {
    const [, line, expected, hasSecondRun] = row;
    const both = ["hang", "book"].map((name) => [name, {}]);
    const { model, start, run, calls } = await setUp([{ calls: both }]);
    const killed = start({ line: "Go", approve: "all" });
    await expect.poll(calls).toEqual(["hang"]);
    killed.child.kill("SIGKILL");
    await killed.done;

    const { messages } = await run({ line, approve: "all" });
    expect(calls()).toEqual(expected);
    expect(messages.slice(2, 4)).toMatchObject([
      { text: expect.stringContaining("its outcome is unknown"), ran: "unknown" },
      { ran: hasSecondRun },
    ]);
    expect([messages.at(-1).type, model.refusals]).toEqual(["ai", []]);
  },
);
