// Each test fails if LangGraph changes a private name that `langgraph-internals.ts` relies on.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  DeltaValue,
  MemorySaver,
  messagesDeltaReducer,
  START,
  StateGraph,
  StateSchema,
} from "@langchain/langgraph";
import { expect, test } from "vitest";
import * as z from "zod";
import { checkpointerOf, mapSnapshot, withMessageIds } from "../src/graph/langgraph-internals.ts";
import { MessagesOnly } from "../src/graph/state.ts";
import { say, THREAD } from "./graph.ts";

const graphOf = (state, node = () => ({})) =>
  new StateGraph(state).addNode("only", node).addEdge(START, "only");

function stateWith(reducer, snapshotFrequency = 1000) {
  const list = z.custom().default(() => []);
  return new StateSchema({
    messages: new DeltaValue(list, { inputSchema: z.custom(), reducer, snapshotFrequency }),
  });
}

test("a node finds the checkpointer of its graph, of a parent graph, or of a server", async () => {
  const found = [];
  const graph = graphOf(MessagesOnly, (_state, config) => {
    found.push(checkpointerOf(config));
    return {};
  });
  const [own, parents, servers] = [new MemorySaver(), new MemorySaver(), new MemorySaver()];

  await graph.compile().invoke(say("Go"));
  await graph.compile({ checkpointer: own }).invoke(say("Go"), THREAD);
  await graphOf(MessagesOnly, graph.compile())
    .compile({ checkpointer: parents })
    .invoke(say("Go"), THREAD);
  // LangGraph's server sets this property on the graph that it is given.
  await Object.assign(graph.compile(), { checkpointer: servers }).invoke(say("Go"), THREAD);

  expect(found.map((each) => [undefined, own, parents, servers].indexOf(each))).toEqual([
    0, 1, 2, 3,
  ]);
});

test("a plain message gets a lasting id, but only with withMessageIds", async () => {
  const idsUnder = async (state) => {
    const graph = graphOf(state).compile({ checkpointer: new MemorySaver() });
    const returned = await graph.invoke(say("Go"), THREAD);
    const stored = (await graph.getState(THREAD)).values;
    return [returned, stored].map(({ messages }) => messages[0].id);
  };
  const newReducer = () => (thread, writes) => messagesDeltaReducer(thread, writes);

  for (const state of [stateWith(withMessageIds(newReducer())), MessagesOnly]) {
    const [returned, stored] = await idsUnder(state);
    expect([returned, stored]).toEqual([expect.any(String), returned]);
  }
  // If this fails, LangGraph gives ids under any reducer, and `withMessageIds` can go.
  expect(await idsUnder(stateWith(newReducer()))).toEqual([undefined, undefined]);
});

test("a checkpoint's snapshot is recognised, and is still one after it is mapped", async () => {
  const checkpointer = new MemorySaver();
  const graph = graphOf(stateWith(messagesDeltaReducer, 1)).compile({ checkpointer });
  await graph.invoke(say("Go"), THREAD);
  const snapshot = (await Array.fromAsync(checkpointer.list(THREAD)))
    .map(({ checkpoint }) => checkpoint.channel_values.messages)
    .find(Boolean);

  const mapped = mapSnapshot(snapshot, (messages) => messages.map(({ text }) => text));
  expect(mapped).toBeInstanceOf(snapshot.constructor);
  expect(mapped.value).toEqual(["Go"]);
});

test("no other file of the client uses LangGraph's private names", () => {
  const cwd = join(import.meta.dirname, "../src");
  const users = globSync("**/*.ts", { cwd }).filter((file) =>
    /__pregel|\blg_[a-z]/.test(readFileSync(join(cwd, file), "utf8")),
  );
  expect(users).toEqual([join("graph", "langgraph-internals.ts")]);
});
