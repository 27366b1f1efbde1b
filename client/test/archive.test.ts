// A thread that is longer than its chain of checkpoints.
import { copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { AIMessage, HumanMessage, RemoveMessage } from "@langchain/core/messages";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import { MemorySaver } from "@langchain/langgraph";
import { oddServer } from "@larkspur/testing/odd";
import { startPostgres } from "@larkspur/testing/postgres";
import { scratchFolder } from "@larkspur/testing/scratch";
import Database from "better-sqlite3";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createGraph } from "../src/graph/graph.ts";
import { chainConfig } from "../src/threads/chains.ts";
import { readThread } from "../src/threads/manage.ts";
import { openStore } from "../src/threads/store.ts";
import { Thread } from "../src/threads/thread.ts";
import { callingAll, hostOf, PlainModel, say, THREAD } from "./graph.ts";

const textsOf = (messages) => messages.map(({ text }) => text);
const questions = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => `Question ${first + index}`);
const answered = (lines) => lines.flatMap((line) => [line, "Yes."]);

async function graphOptions() {
  return { host: await hostOf({}), model: new FakeListChatModel({ responses: ["Yes."] }) };
}

async function open(place) {
  const store = await openStore(place, scratchFolder());
  onTestFinished(() => store.close());
  const turn = { ...(await graphOptions()), onEvent() {} };
  /** Opens the thread, sends each line, does something more, and closes it. */
  async function chat(name, lines, then = async () => {}) {
    const thread = await Thread.open(store, name);
    for (const line of lines) await thread.send(line, turn);
    await then(thread);
    await thread.close();
  }
  return { store, chat, stored: async (name) => textsOf(await readThread(store, name)) };
}

describe.for(["sqlite", "postgres"])("in %s", (kind) => {
  const placeFor = async (context) =>
    kind === "postgres" ? (await startPostgres(context)).url : undefined;

  test("old turns move to the archive, and can still be read, undone and deleted", {
    tags: "slow",
  }, async (context) => {
    const { store, chat, stored } = await open(await placeFor(context));
    const lines = ["NUL \u0000, half \ud83d and {braces}", ...questions(2, 23)];
    await chat("other", questions(1, 11));
    await chat("t", lines.slice(0, 15));
    await chat("t", lines.slice(15));
    expect(await stored("t")).toEqual(answered(lines));
    expect(textsOf(await store.readArchive("t"))).toEqual(answered(lines.slice(0, 20)));

    await chat("t", [], (thread) => thread.replace(thread.messages.slice(0, 14)));
    await chat("t", ["Instead"]);
    expect(await stored("t")).toEqual(answered([...lines.slice(0, 7), "Instead"]));

    await chat("t", [], (thread) => thread.replace(thread.messages.with(1, new AIMessage("No."))));
    expect(await stored("t")).toEqual(answered([...lines.slice(0, 7), "Instead"]).with(1, "No."));

    await chat("t", [], (thread) => thread.replace([]));
    expect(await store.readArchive("t")).toEqual([]);
    expect(await stored("other")).toEqual(answered(questions(1, 11)));
  });

  test("a snapshot that LangGraph takes after a kill neither repeats nor loses a message", async (context) => {
    const { store, chat, stored } = await open(await placeFor(context));
    await chat("t", questions(1, 11));

    // A kill just after a line's first write leaves that write with no checkpoint to follow it.
    const config = chainConfig("t", (await store.find("t")).chain);
    const latest = await store.checkpointer.getTuple(config);
    const write = ["messages", [new HumanMessage({ id: "lost", content: "Never acknowledged" })]];
    await store.checkpointer.putWrites(latest.config, [write], crypto.randomUUID());
    await chat("t", ["Question 12"]);

    const checkpoints = await Array.fromAsync(store.checkpointer.list(config));
    expect(checkpoints.some(({ checkpoint }) => checkpoint.channel_values.messages)).toBe(true);
    expect(await stored("t")).toEqual(answered(questions(1, 12)));
    await chat("t", questions(13, 22));
    expect(await stored("t")).toEqual(answered(questions(1, 22)));
  });
});

// Never regenerate this file: it stands for what users have stored.
test("a thread stored in format 2 opens whole, and goes on", async () => {
  const file = join(scratchFolder(), "threads.db");
  copyFileSync(new URL("fixtures/threads-format-2.db", import.meta.url), file);
  const { store, chat, stored } = await open(file);
  const old = [
    ...["Question 1", "", expect.stringContaining("AQI is 42"), "Answer 1"],
    ...questions(2, 12).flatMap((line) => [line, line.replace("Question", "Answer")]),
  ];
  expect(await stored("stored")).toEqual(old);

  await chat("stored", ["More"]);
  expect(await stored("stored")).toEqual([...old, "More", "Yes."]);
  expect(textsOf(await store.readArchive("stored"))).toEqual(old);
});

test("a caller's plain messages get ids, by which they can be replaced and removed", async () => {
  const graph = createGraph({ ...(await graphOptions()), checkpointer: new MemorySaver() });
  await graph.invoke(say("one"), THREAD);
  const { messages } = await graph.invoke(say("two"), THREAD);
  const updated = async (message) => {
    await graph.updateState(THREAD, { messages: [message] });
    return textsOf((await graph.getState(THREAD)).values.messages);
  };

  const replacement = { role: "user", content: "2", id: messages[2].id };
  expect(await updated(replacement)).toEqual(["one", "Yes.", "2", "Yes."]);
  expect(await updated(new RemoveMessage({ id: messages[0].id }))).toEqual(["Yes.", "2", "Yes."]);
});

test.for(["new", "old"])(
  "the %s SQLite store shrinks, though another chat has it open",
  async (age) => {
    const file = join(scratchFolder(), "threads.db");
    if (age === "old")
      copyFileSync(join(import.meta.dirname, "fixtures/threads-format-2.db"), file);
    const [{ chat, stored }, other] = [await open(file), await open(file)];
    const megabytes = () => (statSync(file).size + statSync(`${file}-wal`).size) / 2 ** 20;
    const large = [1, 2].map(
      (id) => new HumanMessage({ id: `${id}`, content: "x".repeat(2 ** 21) }),
    );
    await chat("kept", ["Hi"]);
    await chat("t", [], (thread) => thread.replace(large));
    expect(megabytes()).toBeGreaterThan(4);

    await chat("t", [], (thread) => thread.replace(thread.messages.slice(0, 1)));
    expect(megabytes()).toBeLessThan(2.5);
    await chat("t", [], (thread) => thread.replace([]));
    expect(megabytes()).toBeLessThan(0.5);
    await other.chat("kept", ["Again"]);
    expect(await stored("kept")).toEqual(answered(["Hi", "Again"]));
    const db = new Database(file);
    expect(db.pragma("integrity_check", { simple: true })).toBe("ok");
    db.close();
  },
);

test("no turn is lost when the clock is set back, between two chats or within one", async () => {
  const { chat, stored } = await open();
  const turn = { ...(await graphOptions()), onEvent() {} };
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const setBack = () => vi.setSystemTime(Date.now() - 60_000);

  await chat("t", questions(1, 1));
  setBack();
  await chat("t", questions(2, 2), async (thread) => {
    setBack();
    await thread.send("Question 3", turn);
  });
  expect(await stored("t")).toEqual(answered(questions(1, 3)));
});

test("no answer is lost when the clock is set back while an approval waits", async () => {
  const { chat, stored } = await open();
  const host = await hostOf({ odd: oddServer({ tools: ["add"] }) });
  onTestFinished(() => host.close());
  const turn = { host, model: new PlainModel([callingAll(["add"])]), onEvent() {} };
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());

  await chat("t", [], (thread) => thread.send("Go", turn));
  vi.setSystemTime(Date.now() - 60_000);
  await chat("t", [], (thread) => thread.answer("once", turn));
  expect(await stored("t")).toEqual(["Go", "", "odd ran add with {}", "Done."]);
});
