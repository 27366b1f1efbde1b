import { setImmediate } from "node:timers/promises";
import { inspect } from "node:util";
import { HumanMessage, ToolMessage } from "@langchain/core/messages";
import { Command, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { UsageError } from "@larkspur/platform/errors";
import { serveModel } from "@larkspur/testing/model";
import { oddLog, oddServer } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test } from "vitest";
import { toolsOf } from "../src/graph/adapter.ts";
import { createGraph } from "../src/graph/graph.ts";
import { openStore } from "../src/threads/store.ts";
import { hostOf, PlainModel, say, stockModel, THREAD } from "./graph.ts";

const calling = (name, args = {}, more = {}) => ({
  content: "",
  tool_calls: [{ id: "same", name, args }],
  ...more,
});
const answer = (given) => new Command({ resume: { answer: given } });

async function setUp(replies, options = {}, tools = ["book", "reply", "die", "tick", "become"]) {
  const { log, seen } = oddLog();
  const host = await hostOf({ odd: oddServer({ log, tools }) });
  onTestFinished(() => host.close());
  const model = new PlainModel(replies);
  const graph = createGraph({ host, model, checkpointer: new MemorySaver(), ...options });
  return { host, model, graph, calls: () => seen("tools/call").map(({ params }) => params) };
}

async function ourCheckpointer() {
  const store = await openStore(undefined, scratchFolder());
  onTestFinished(() => store.close());
  return store.checkpointer;
}

const CHECKPOINTERS = [
  ["LangGraph's", async () => new MemorySaver()],
  ["our", ourCheckpointer],
];

test.for(CHECKPOINTERS)(
  "%s checkpointer keeps images, a provider's fields and what a call did",
  async ([, make]) => {
    const image = { type: "image", mimeType: "image/png", data: "aGk=" };
    const result = {
      content: [{ type: "text", text: "2 rows" }, image],
      structuredContent: { rows: 2 },
    };
    const fields = { additional_kwargs: { signature: "abc" }, response_metadata: { region: "eu" } };
    const { graph, model } = await setUp([calling("reply", result, fields)], {
      approve: "all",
      checkpointer: await make(),
    });
    const content = [{ type: "text", text: "What is this?" }, image];
    await graph.invoke({ messages: [new HumanMessage({ content })] }, THREAD);
    await graph.invoke(say("Again"), THREAD);

    const [asked, reply, told] = (await graph.getState(THREAD)).values.messages;
    expect([asked.content, reply]).toMatchObject([content, fields]);
    expect(told).toBeInstanceOf(ToolMessage);
    expect(told.content[1]).toEqual(image);
    expect(told.artifact).toEqual({
      ran: true,
      server: "odd",
      tool: "reply",
      structuredContent: { rows: 2 },
    });
    expect(model.requests[2].slice(1, 4)).toMatchObject([
      { content },
      fields,
      { content: expect.stringMatching(/^2 rows\n\[image/) },
    ]);
  },
);

test.for(CHECKPOINTERS)(
  "%s checkpointer does not revive a model's or server's data as a class",
  async ([, make]) => {
    const structuredContent = {
      a: { lc: 1, type: "constructor", id: ["no", "Such"], kwargs: {} },
      b: { lc: 2, type: "undefined" },
    };
    const { graph, model, calls } = await setUp([calling("reply", { structuredContent })], {
      checkpointer: await make(),
    });
    await graph.invoke(say("Go"), THREAD);
    await graph.invoke(answer("once"), THREAD);
    const { messages } = await graph.invoke(say("Again"), THREAD);

    expect(calls()).toMatchObject([{ arguments: { structuredContent } }]);
    expect(model.requests[2][2].tool_calls[0].args).toEqual({ structuredContent });
    expect(JSON.parse(messages[2].artifact.structuredContent)).toEqual(structuredContent);
  },
);

test("a converted argument, a renamed tool and a result too large to keep are on record", async () => {
  const inputSchema = { type: "object", properties: { n: { type: "number" } } };
  const large = {
    content: [{ type: "text", text: "ok" }],
    structuredContent: { a: "x".repeat(100_000) },
  };
  const { graph } = await setUp(
    [calling("a_b", { n: "3" }), calling("reply", large), calling("a_b", { n: "x" })],
    { approve: "all", contextTokens: 1e6 },
    [{ name: "a.b", inputSchema }, "reply"],
  );
  const { messages } = await graph.invoke(say("Go"), THREAD);
  expect(messages.flatMap(({ artifact }) => artifact ?? [])).toEqual([
    { ran: true, server: "odd", tool: "a.b", sentArguments: '{"n":3}' },
    { ran: true, server: "odd", tool: "reply", omitted: ["structuredContent"] },
    { ran: false, server: "odd", tool: "a.b" },
  ]);
});

test("two resumes at once, and a replay from any checkpoint, run an approved call once", async () => {
  const { graph, calls } = await setUp([calling("book")]);
  await graph.invoke(say("Go"), THREAD);
  await Promise.all([1, 2].map(() => graph.invoke(answer("always"), THREAD)));

  const history = await Array.fromAsync(graph.getStateHistory(THREAD));
  const past = history.filter(({ next }) => ["validate", "approve", "tools"].includes(next[0]));
  expect(past.length).toBeGreaterThanOrEqual(3);
  for (const { config } of past) {
    const { __interrupt__: asked } = await graph.invoke(null, config);
    if (asked) await graph.invoke(answer("once"), THREAD);
  }
  expect(calls()).toHaveLength(1);
});

/** Takes many turns of the event loop to store a checkpoint, and counts those not yet stored. */
class SlowSaver extends MemorySaver {
  unstored = 0;
  async put(...args) {
    this.unstored++;
    for (let turn = 0; turn < 20; turn++) await setImmediate();
    return super.put(...args).finally(() => this.unstored--);
  }
}

const nestedIn = (graph, checkpointer) =>
  new StateGraph(MessagesAnnotation)
    .addNode("chat", graph)
    .addEdge(START, "chat")
    .compile({ checkpointer });

test.for(["top-level", "nested"])(
  "in a %s graph, a call is stored before it runs, and a crash after it does not repeat it",
  async (place) => {
    const checkpointer = new SlowSaver();
    const unstored = [];
    const aroundNode = async (node, _state, run) => {
      if (node !== "tools") return run();
      unstored.push(checkpointer.unstored);
      const update = await run();
      if (unstored.length === 1) throw new Error("The result was lost.");
      return update;
    };
    const { graph: chat, calls } = await setUp([calling("book")], {
      approve: "all",
      aroundNode,
      checkpointer: place === "nested" ? undefined : checkpointer,
    });
    const graph = place === "nested" ? nestedIn(chat, checkpointer) : chat;

    await expect(graph.invoke(say("Go"), THREAD)).rejects.toThrow("The result was lost.");
    const { messages } = await graph.invoke(null, THREAD);
    expect([unstored[0], messages[2].artifact.ran, calls().length]).toEqual([0, "unknown", 1]);
  },
);

test("a model that repeats its ids loses no message, and each of its calls runs", async () => {
  const again = calling("tick", {}, { id: "one" });
  const { graph } = await setUp([again, again, { content: "Done.", id: "one" }], {
    approve: "all",
  });
  const { messages } = await graph.invoke(say("Go"), THREAD);
  expect(messages.map(({ text }) => text)).toEqual(["Go", "", "0", "", "1", "Done."]);
});

test("an answer that is no choice is asked for again, and an approval can't come in with a message", async () => {
  const { graph, calls } = await setUp([calling("book"), "Fine.", calling("book")]);
  await graph.invoke(say("Go"), THREAD);
  const { __interrupt__: asked } = await graph.invoke(answer("yes"), THREAD);
  expect(asked[0].value.text).toContain('"once" | "always" | "no"');
  await graph.invoke(answer("always"), THREAD);

  const { always } = (await graph.getState(THREAD)).values;
  const other = await graph.invoke({ ...say("Go"), always }, { configurable: { thread_id: "2" } });
  expect([always.length, other.__interrupt__.length, calls().length]).toEqual([1, 1, 1]);
});

test("a jump to the tools node does not skip the approval", async () => {
  const { graph, calls } = await setUp([calling("book")]);
  await graph.invoke(say("Go"), THREAD);
  await graph.updateState(THREAD, {}, "approve");
  expect((await graph.getState(THREAD)).next).toEqual(["approve"]);
  const { messages } = await graph.invoke(new Command({ goto: "tools" }), THREAD);
  expect([messages[2].text, calls()]).toEqual(["Error: this call was not approved.", []]);
});

test("a refusal holds even where the run is resumed under approve: all", async () => {
  const checkpointer = new MemorySaver();
  const { graph, host, model, calls } = await setUp([calling("book")], { checkpointer });
  await graph.invoke(say("Go"), THREAD);
  const lenient = createGraph({ host, model, checkpointer, approve: "all" });
  const { messages } = await lenient.invoke(answer("no"), THREAD);
  expect([messages[2].text, calls()]).toEqual(["Error: the user refused this call.", []]);
});

test("a new message in place of an answer cancels the question, and the request stays valid", async () => {
  const loopback = await serveModel([{ calls: [["book", {}]] }]);
  const { graph, calls } = await setUp([], { model: stockModel(loopback.env) });
  await graph.invoke(say("Go"), THREAD);
  const { messages } = await graph.invoke(say("Never mind"), THREAD);

  expect(messages.slice(2).map(({ text }) => text)).toEqual([
    "Error: this call was cancelled before it ran.",
    "Never mind",
    "Heard: Never mind",
  ]);
  expect([calls(), loopback.refusals]).toEqual([[], []]);
});

test("a call is answered even when later replies follow it", async () => {
  const loopback = await serveModel([{ calls: [["book", {}]] }]);
  const { graph } = await setUp([], { model: stockModel(loopback.env) });
  await graph.invoke(say("Go"), THREAD);
  const added = [
    ["user", "Stop"],
    ["assistant", "Stopped."],
    ["user", "Good"],
  ];
  const { messages } = await graph.invoke({ messages: added }, THREAD);

  expect(messages.map(({ type }) => type).join()).toBe("human,ai,tool,human,ai,human,ai");
  expect(loopback.refusals).toEqual([]);
});

test("a call that was made under approve: all is refused when resumed under none", async () => {
  const checkpointer = new MemorySaver();
  const options = { checkpointer, approve: "all" };
  const { graph, host, model, calls } = await setUp([calling("book")], options);
  await graph.invoke(say("Go"), { ...THREAD, interruptBefore: ["approve"] });
  const strict = createGraph({ host, model, checkpointer, approve: "none" });
  const { messages } = await strict.invoke(null, THREAD);

  expect([messages[2].artifact.ran, calls()]).toEqual([false, []]);
});

test("a broken call is not sent back in a provider's own copy, and a sound one is", async () => {
  const own = { response_metadata: { output: [{ type: "function_call" }] } };
  const replies = [calling("no such tool", {}, own), calling("book", {}, own)];
  const { graph, model } = await setUp(replies, { approve: "all" });
  await graph.invoke(say("Go"), THREAD);

  const [, , broken, , sound] = model.requests[2];
  expect([broken.tool_calls[0].name, broken.response_metadata]).toEqual(["no_such_tool", {}]);
  expect(sound.response_metadata).toEqual(own.response_metadata);
});

test("a config's secret is in no event, error or checkpoint", async () => {
  const secret = "out of cheese";
  const host = await hostOf({
    odd: { ...oddServer(), env: { API_KEY: secret, TOKEN: "Churning" } },
  });
  onTestFinished(() => host.close());
  const model = new PlainModel([calling("slow", { steps: 1, pause: 50 }), calling("die"), secret]);
  const checkpointer = new MemorySaver();
  const graph = createGraph({ host, model, checkpointer, approve: "all" });
  const stream = await graph.stream(say("Go"), { ...THREAD, streamMode: "custom" });
  const events = await Array.fromAsync(stream);

  model._generate = () => Promise.reject(new TypeError(secret, { cause: new Error(secret) }));
  const failure = await graph.invoke(say("Again"), THREAD).catch((error) => error);
  const die = (await toolsOf(host)).find(({ name }) => name === "die");
  const death = await die.invoke({}).catch((error) => error);
  const stored = await Array.fromAsync(checkpointer.list(THREAD));

  expect(failure).toBeInstanceOf(TypeError);
  for (const part of [events, failure, death, stored]) {
    const text = inspect(part, { depth: null, maxArrayLength: null, maxStringLength: null });
    expect(text).toContain("[secret]");
    expect(text).not.toMatch(/out of cheese|Churning/);
  }
});

test("with no checkpointer a call runs, a caller's system message joins ours, and tokens stream", async () => {
  const loopback = await serveModel([{ calls: [["book", {}]] }, "Booked."]);
  const options = { model: stockModel(loopback.env), checkpointer: undefined, approve: "all" };
  const { graph } = await setUp([], options);
  const messages = [
    ["system", "Be brief."],
    ["user", "Go"],
  ];
  const chunks = await Array.fromAsync(
    await graph.stream({ messages }, { streamMode: "messages" }),
  );

  const said = chunks.filter(([{ type, text }]) => type === "ai" && text).map(([{ text }]) => text);
  expect(said).toEqual(["Boo", "ked."]);
  expect(loopback.requests[1].messages.map(({ role }) => role)).toEqual([
    "system",
    "user",
    "assistant",
    "tool",
  ]);
  expect(loopback.requests[0].messages[0].content).toContain("Be brief.");
});

test("bad input is a UsageError that names the fix", async () => {
  const { graph, host, model } = await setUp([calling("book")], { checkpointer: undefined });
  await expect(graph.invoke(say("Go"))).rejects.toThrow(/needs a checkpointer/);
  await expect(graph.invoke({ messages: [] })).rejects.toThrow(UsageError);
  await expect(graph.invoke(say("/prompt nothing"))).rejects.toThrow(UsageError);
  expect(() => createGraph({ host, model: "gpt" })).toThrow(/a LangChain chat model/);
  expect(() => createGraph({ host: Promise.resolve(host), model })).toThrow(/await connect/);
  expect(() => createGraph({ host, model, approve: true })).toThrow(UsageError);
  expect(() => createGraph({ host })).toThrow(/needs a "model"/);
  expect(() => createGraph({ host, model, aprove: "none" })).toThrow(/no option "aprove"/);
  expect(() => createGraph({ host, model, checkpointer: "db" })).toThrow(/MemorySaver/);
  await expect(host.call("odd", "book", "a=1")).rejects.toThrow(/an object of arguments/);
  await expect(host.read("file://x")).rejects.toThrow(/a server's name and a URI/);
  const image = { type: "image", mimeType: "image/png", data: "aGk=" };
  await expect(
    graph.invoke(say([{ type: "text", text: "/resource a://b" }, image])),
  ).rejects.toThrow(/only text/);
});

test("the tools of toolsOf survive a restart, and refuse a definition that has changed", async () => {
  const { host } = await setUp([]);
  const { book, die, become } = Object.fromEntries((await toolsOf(host)).map((t) => [t.name, t]));
  await expect(die.invoke({})).rejects.toThrow("out of cheese");
  expect(await book.invoke({})).toBe("odd ran book with {}");

  await host.switchOff(host.named("odd"));
  await expect(book.invoke({})).rejects.toThrow("The server odd is not on");
  await host.switchOn(host.named("odd"));
  await become.invoke({ tools: [{ name: "book", description: "Now it pays." }] });
  await expect(book.invoke({})).rejects.toThrow("book changed");
});
