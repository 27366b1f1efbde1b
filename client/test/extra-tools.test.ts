// What an application gives `createGraph`: its own tools, and its own rule for approval.
import { RunnableLambda } from "@langchain/core/runnables";
import { DynamicTool, tool } from "@langchain/core/tools";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { serveModel } from "@larkspur/testing/model";
import { oddLog, oddServer } from "@larkspur/testing/odd";
import { LARKSPUR } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { createGraph } from "../src/graph/graph.ts";
import { callingAll, hostOf, PlainModel, say, stockModel, THREAD } from "./graph.ts";

async function setUp(calls, options) {
  const { log, seen } = oddLog();
  const book = {
    name: "book",
    inputSchema: { type: "object", properties: { n: { type: "number" } } },
  };
  const host = await hostOf({
    odd: { ...oddServer({ log, tools: [book] }), env: { TOKEN: "hunter22" } },
  });
  onTestFinished(() => host.close());
  const model = new PlainModel([callingAll(...calls)]);
  const all = { host, model, checkpointer: new MemorySaver(), approve: "all", ...options };
  return {
    all,
    graph: createGraph(all),
    sent: () => seen("tools/call").map(({ params }) => params.arguments),
  };
}

const toolNamed = (name, run, more) =>
  tool(run, { name, description: "Does it", schema: z.object({}), ...more });
const answer = (given) => new Command({ resume: { answer: given } });
const resultsIn = ({ messages }) =>
  messages.filter(({ type }) => type === "tool").map(({ text, artifact }) => [text, artifact.ran]);
const eventsOf = async (graph, input) =>
  Array.fromAsync(await graph.stream(input, { ...THREAD, streamMode: "custom" }));

describe("extraTools", () => {
  test("a call is converted, validated, asked about, shown, and given the run's config", async () => {
    const schema = z.object({ a: z.number(), b: z.number().default(10) });
    const add = toolNamed(
      "add",
      ({ a, b }, { configurable }) => `${a + b} in ${configurable.thread_id}`,
      { schema },
    );
    const { graph } = await setUp(
      [
        ["add", { a: "x" }],
        ["add", { a: "2" }],
      ],
      { extraTools: [add], approve: "ask" },
    );
    const { __interrupt__: asked } = await graph.invoke(say("Go"), THREAD);
    expect(asked[0].value).toMatchObject({
      text: "Allow add to run?",
      server: "extraTools",
      arguments: { a: 2 },
    });
    expect(await eventsOf(graph, answer("once"))).toContainEqual(
      expect.objectContaining({ type: "tool_result", name: "add", text: "12 in 1" }),
    );
    expect(resultsIn((await graph.getState(THREAD)).values)).toEqual([
      ["Error: invalid arguments for add: a must be number", false],
      ["12 in 1", true],
    ]);
  });

  test("rows that have a type reach the model as JSON, and text blocks as their text", async () => {
    const lists = [
      [{ id: 1, type: "bug" }],
      [
        { type: "text", text: "a.txt" },
        { type: "image", name: "b.png" },
      ],
      [{ type: "text", text: "Blocks" }],
    ];
    const extraTools = lists.map((list, index) => toolNamed(`list${index}`, () => list));
    const { graph } = await setUp(
      extraTools.map(({ name }) => [name]),
      { extraTools },
    );
    expect(resultsIn(await graph.invoke(say("Go"), THREAD))).toEqual([
      [JSON.stringify(lists[0]), true],
      [JSON.stringify(lists[1]), true],
      ["Blocks", true],
    ]);
  });

  test("an artifact that is not JSON is left out, and its call still succeeds", async () => {
    const save = toolNamed("save", () => ["Saved.", { id: 1n }], {
      responseFormat: "content_and_artifact",
    });
    const { graph } = await setUp([["save"]], { extraTools: [save] });
    expect(await eventsOf(graph, say("Go"))).toContainEqual(
      expect.objectContaining({ text: expect.stringContaining("artifact of save was left out") }),
    );
    expect(resultsIn((await graph.getState(THREAD)).values)).toEqual([["Saved.", true]]);
  });

  test("each kind of LangChain tool runs, and each way of failing is a result", async () => {
    const extraTools = [
      new DynamicTool({ name: "text", description: "", func: async (input) => `got ${input}` }),
      toolNamed("json", ({ q }) => ({ q }), {
        schema: { type: "object", properties: { q: { type: "string" } } },
      }),
      RunnableLambda.from(({ q }) => [q]).asTool({
        name: "runnable",
        schema: z.object({ q: z.string() }),
      }),
      toolNamed("artifact", () => ["hunter22", { key: "hunter22" }], {
        responseFormat: "content_and_artifact",
      }),
      toolNamed("silent", () => {}),
      toolNamed("throws", () =>
        Promise.reject(new Error("No such row", { cause: new Error("inner") })),
      ),
      toolNamed("refined", () => "ran", {
        schema: z.object({ q: z.string().refine(() => false) }),
      }),
      toolNamed("interrupts", () => interrupt("Sure?")),
      toolNamed("commands", () => new Command({ goto: "agent" })),
    ];
    const calls = extraTools.map(({ name }) => [
      name,
      { text: { input: "x" }, json: { q: "x" }, runnable: { q: "x" }, refined: { q: "x" } }[name],
    ]);
    const { graph } = await setUp(calls, { extraTools });
    const state = await graph.invoke(say("Go"), THREAD);
    expect(resultsIn(state)).toEqual([
      ["got x", true],
      ['{"q":"x"}', true],
      ['["x"]', true],
      ["[secret]", true],
      ["(The result is empty.)", true],
      ["Error: No such row", true],
      [expect.stringContaining("did not match"), false],
      [expect.stringContaining("called interrupt"), true],
      [expect.stringContaining("returned a Command"), true],
    ]);
    expect(state.messages[5].artifact.structuredContent).toEqual({ key: "[secret]" });
  });

  test("the caller's tool keeps a shared name, and the server's is prefixed", async () => {
    const loopback = await serveModel([
      {
        calls: [
          ["book", {}],
          ["odd__book", {}],
        ],
      },
    ]);
    const { graph } = await setUp([], {
      model: stockModel(loopback.env),
      extraTools: [toolNamed("book", () => "mine")],
    });
    expect(resultsIn(await graph.invoke(say("Go"), THREAD))).toEqual([
      ["mine", true],
      ["odd ran book with {}", true],
    ]);
    expect(loopback.requests[0].tools.map((each) => each.function.name)).toEqual([
      "book",
      "odd__book",
    ]);
  });

  test("its definition and its result count in the budget, and find_tools finds it", async () => {
    const long = toolNamed("long", () => "word ".repeat(50_000), {
      description: "Reads the almanac",
    });
    const { graph, all } = await setUp([["find_tools", { query: "almanac" }], ["long"]], {
      extraTools: [long],
      tools: "relevant",
    });
    const [[found], [cut]] = resultsIn(await graph.invoke(say("Go"), THREAD));
    expect([found, cut]).toEqual([
      expect.stringContaining("long: Reads"),
      expect.stringContaining("was cut to"),
    ]);

    const extraTools = [toolNamed("wordy", () => "", { description: "word ".repeat(3000) })];
    const small = createGraph({ ...all, extraTools, tools: "all", contextTokens: 2000 });
    await expect(small.invoke(say("Go"), THREAD)).rejects.toThrow("leaves no room");
  });

  test("a replay does not run it again, and a changed tool is not run on an old approval", async () => {
    const run = vi.fn(() => "sent");
    const { graph, all } = await setUp([["send"]], { extraTools: [toolNamed("send", run)] });
    await graph.invoke(say("Go"), { ...THREAD, interruptBefore: ["tools"] });
    const { config } = await graph.getState(THREAD);
    expect(resultsIn(await graph.invoke(null, config))).toEqual([["sent", true]]);
    expect(resultsIn(await graph.invoke(null, config))[0][1]).toBe("unknown");

    const other = { configurable: { thread_id: "2" } };
    const model = new PlainModel([callingAll(["send"])]);
    await createGraph({ ...all, model, approve: "ask" }).invoke(say("Go"), other);
    const changed = createGraph({
      ...all,
      extraTools: [toolNamed("send", run, { description: "Pays" })],
    });
    expect(resultsIn(await changed.invoke(answer("once"), other))).toEqual([
      [expect.stringContaining("send changed"), false],
    ]);
    expect(run).toHaveBeenCalledTimes(1);
  });

  test("read-only ones run together, and a cancelled run does not wait for them", async () => {
    const cancel = new AbortController();
    let begun = 0;
    const metadata = { annotations: { readOnlyHint: true } };
    const hang = toolNamed("hang", () => new Promise(() => ++begun === 2 && cancel.abort()), {
      metadata,
    });
    const { graph } = await setUp([["hang"], ["hang"]], {
      extraTools: [hang],
      cancel: cancel.signal,
    });
    await expect(graph.invoke(say("Go"), THREAD)).rejects.toThrow();
    expect(resultsIn((await graph.getState(THREAD)).values).map(([, ran]) => ran)).toEqual([
      "unknown",
      "unknown",
    ]);
  });

  test("a tool that can't be offered is a UsageError", async () => {
    const { all } = await setUp([]);
    const make =
      (...extraTools) =>
      () =>
        createGraph({ ...all, extraTools });
    expect(make(toolNamed("a", String), toolNamed("a", String))).toThrow(
      /"a" .* two tools have that name/,
    );
    expect(make(toolNamed("a b", String))).toThrow(/"a b" .* letters, digits/);
    expect(make(toolNamed("a", String, { schema: z.object({ on: z.date() }) }))).toThrow(
      /"a" .*Date/,
    );
    expect(make({ type: "web_search" })).toThrow(/an array of LangChain tools/);
  });
});

describe("an approve function", () => {
  test("is asked once about each valid call, and its answer decides", async () => {
    const approve = vi.fn(async ({ arguments: args }) => ["once", "no", "ask", "ask"][args.n]);
    const calls = ["0", 1, 2, 3, "x"].map((n) => ["book", { n }]);
    const { graph, sent } = await setUp(calls, { approve });
    await graph.invoke(say("Go"), THREAD);
    await graph.invoke(answer("no"), THREAD);
    const state = await graph.invoke(answer("once"), THREAD);

    expect(approve.mock.calls).toEqual(
      [0, 1, 2, 3].map((n) => [{ server: "odd", tool: "book", arguments: { n } }]),
    );
    expect(sent()).toEqual([{ n: 0 }, { n: 3 }]);
    expect(resultsIn(state).slice(1, 3)).toEqual([
      ["Error: the application refused this call.", false],
      ["Error: the user refused this call.", false],
    ]);
  });

  test.for([
    ["throws", () => JSON.parse("{")],
    ["rejects", () => Promise.reject(new Error("The database is down"))],
    ["returns true", () => true],
    ["returns always", () => "always"],
    ["returns nothing", () => {}],
  ])("refuses the call if it %s, and a notice says so", async ([, approve]) => {
    const { graph, sent } = await setUp([["book"]], { approve });
    const events = await eventsOf(graph, say("Go"));
    expect(events.filter(({ type }) => ["notice", "tool_result"].includes(type))).toMatchObject([
      { level: "warning", text: expect.stringContaining("approve function failed") },
      { text: "Error: the application refused this call." },
    ]);
    expect(sent()).toEqual([]);
  });

  test('can refuse what the user allowed "always", and can\'t change the arguments', async () => {
    const approve = ({ arguments: args }) => (args.n++ < 2 ? "ask" : "no");
    const { graph, sent } = await setUp(
      [0, 1, 2].map((n) => ["book", { n }]),
      { approve },
    );
    await graph.invoke(say("Go"), THREAD);
    await graph.invoke(answer("always"), THREAD);
    expect(sent()).toEqual([{ n: 0 }, { n: 1 }]);
  });

  test("rules on a bundled server's read-only tool too", async () => {
    const host = await hostOf({
      notes: {
        command: process.execPath,
        args: [LARKSPUR.pathname, "serve", "notes"],
        env: { LARKSPUR_HOME: scratchFolder() },
      },
    });
    onTestFinished(() => host.close());
    host.named("notes").entry.bundled = true;
    const model = new PlainModel([
      callingAll(...["no", "ask"].map((query) => ["search", { query }])),
    ]);
    const approve = ({ arguments: args }) => args.query;
    const graph = createGraph({ host, model, checkpointer: new MemorySaver(), approve });
    const { __interrupt__: asked } = await graph.invoke(say("Go"), THREAD);
    expect(asked[0].value.arguments).toEqual({ query: "ask" });
    expect(resultsIn(await graph.invoke(answer("once"), THREAD)).map(([, ran]) => ran)).toEqual([
      false,
      true,
    ]);
  });
});
