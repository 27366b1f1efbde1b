// @module-tag slow
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { serveModel } from "@larkspur/testing/model";
import { builtServer } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test } from "vitest";
import { Channel } from "../src/channel.ts";
import { Session } from "../src/session.ts";
import { openStore } from "../src/threads/store.ts";
import { Thread } from "../src/threads/thread.ts";
import { hostOf, stockModel } from "./graph.ts";

const ATTACH = "/resource file://delivery_log Look";

async function openChat(file, home = scratchFolder()) {
  const { env, requests } = await serveModel(() => "Yes.");
  const args = [fileURLToPath(builtServer("delivery-log")), "--file", file];
  const [notices, updates] = [[], []];
  const trace = ({ message }) => message?.method?.endsWith("/updated") && updates.push(message);
  const host = await hostOf({ log: { command: process.execPath, args } }, { trace });
  const store = await openStore(undefined, home);
  const session = new Session({
    ...{ host, home, store, model: stockModel(env), thread: await Thread.open(store, "t") },
    user: new Channel({ present: true }),
    onEvent: ({ text }) => notices.push(text),
  });
  let closed: Promise<unknown> | undefined;
  const close = () =>
    (closed ??= Promise.all([host.close(), session.chat.thread.close(), store.close()]));
  onTestFinished(close);

  async function send(line) {
    const events = await Array.fromAsync(session.send(line));
    expect(events.filter(({ type }) => type === "error")).toEqual([]);
  }
  const isModelTold = async (line = "And now?") => {
    await send(line);
    return JSON.stringify(requests.at(-1).messages[0]).includes("changed after being attached");
  };
  return { session, host, home, notices, updates, send, isModelTold, close };
}

test("a change is told to the user and the model, in the threads that hold the old text", async () => {
  const file = join(scratchFolder({ log: "a\n" }), "log");
  const { notices, send, isModelTold, home, close } = await openChat(file);
  expect([await isModelTold(ATTACH), await isModelTold(), notices]).toEqual([false, false, []]);

  writeFileSync(file, "b\n");
  await expect
    .poll(() => notices)
    .toEqual([expect.stringContaining("/resource log file://delivery_log/")]);
  expect(await isModelTold()).toBe(true);
  expect(await isModelTold(ATTACH)).toBe(false);
  await send("/undo");
  expect(await isModelTold()).toBe(true);
  await send("/fork copy");
  expect(await isModelTold()).toBe(true);
  await send("/new other");
  expect(await isModelTold()).toBe(false);
  await close();

  rmSync(file);
  const resumed = await openChat(file, home);
  expect(await resumed.isModelTold()).toBe(true);
  expect(resumed.notices).toEqual([expect.stringContaining("can no longer be read")]);
});

test("a server that is switched off stays off, and is followed again once it is on", async () => {
  const file = join(scratchFolder({ log: "a\n" }), "log");
  const { host, notices, send } = await openChat(file);
  for (const line of [ATTACH, "Hi", "/servers off log"]) await send(line);
  writeFileSync(file, "b\n");
  await sleep(800);
  expect([host.named("log").isRunning, notices]).toEqual([false, []]);
  await send("/servers on log");
  await expect.poll(() => notices).toHaveLength(1);
});

test("many updates make one notice, and add nothing to the thread", async () => {
  const file = join(scratchFolder({ log: "a\n" }), "log");
  const { session, notices, updates, send, isModelTold, home } = await openChat(file);
  for (const line of [ATTACH, "Hi"]) await send(line);
  const sizes = () =>
    readdirSync(home, { recursive: true }).map((name) => statSync(join(home, name)).size);
  const before = sizes();

  for (let update = 1; update <= 8; update++) {
    writeFileSync(file, `${update}\n`);
    await expect.poll(() => updates.length).toBeGreaterThanOrEqual(update);
  }
  expect([notices.length, sizes()]).toEqual([1, before]);
  expect(await isModelTold()).toBe(true);
  expect(session.chat.thread.messages.slice(4).map(({ text }) => text)).toEqual([
    "And now?",
    "Yes.",
  ]);
});
