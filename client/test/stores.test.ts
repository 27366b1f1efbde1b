import { copyFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sent, chat as spawnChat } from "@larkspur/testing/chat";
import { chat, larkspur } from "@larkspur/testing/in-process";
import { deadOrigin } from "@larkspur/testing/loopback";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { startPostgres } from "@larkspur/testing/postgres";
import { LARKSPUR, larkspur as spawnLarkspur, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import Database from "better-sqlite3";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";

const KILL_ROUNDS = Number(process.env.LARKSPUR_KILL_ROUNDS ?? 6);

const STORES = {
  async sqlite() {
    const file = join(scratchFolder(), "threads.db");
    return {
      store: ["--store", file],
      makeNewer: () => new Database(file).exec("PRAGMA user_version = 99").close(),
    };
  },
  async postgres(context) {
    const { url, sql } = await startPostgres(context);
    return {
      store: ["--store", url],
      makeNewer: () => sql("UPDATE larkspur.format SET version = 99"),
    };
  },
};

describe.for(Object.keys(STORES))("in %s", (kind) => {
  const tags = kind === "postgres" ? ["slow"] : [];

  test("threads are listed, shown, forked, undone, exported and deleted", {
    tags,
  }, async (context) => {
    const { store, makeNewer } = await STORES[kind](context);
    const model = await serveModel([
      { calls: [["reply", { content: [{ type: "text", text: "```\n<b>\u0000" }] }]] },
      "First.",
    ]);
    const talk = (name, lines) =>
      chat(
        [
          ...store,
          "--config",
          configFile({ odd: oddServer() }),
          "--approve",
          "all",
          "--thread",
          name,
        ],
        lines,
        model.env,
      );
    const threads = (...args) => larkspur(["threads", ...args, ...store]);
    const asked = () =>
      sent(model.requests.at(-1))
        .filter(([role]) => role === "user")
        .map(([, text]) => text);

    await talk("a'; --", ["one", "two", "wrong", "/undo", "three"]);
    expect(asked()).toEqual(["one", "two", "three"]);

    await threads("fork", "a'; --", "b", "--turn", "2");
    const { errors } = await talk("b", [
      "other",
      "/fork c 1",
      "last",
      "/new b",
      "/fork d 9",
      "/new e",
      "/threads b",
      "end",
    ]);
    expect(asked()).toEqual(["one", "two", "other", "end"]);
    expect(errors).toEqual([
      expect.stringContaining("already a thread named b"),
      expect.stringContaining("from 1 to 2"),
    ]);
    expect(JSON.parse((await threads("list", "--json")).stdout)).toMatchObject([
      { name: "b", turns: 4, title: "one" },
      { name: "c", turns: 2 },
      { name: "a'; --", turns: 3 },
    ]);

    expect((await threads("show", "c")).stdout).toMatch(
      /^Turn 1\nuser: one\nassistant: calls reply.*Turn 2\nuser: last\nassistant: Heard: last\n$/s,
    );
    expect((await threads("export", "c")).stdout).toContain(
      "**Tool result**\n\n````text\n```\n<b>\\u0000\n````\n\n**Assistant**\n\n> First.",
    );

    await threads("delete", "b");
    expect(await threads("show", "b")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no thread named b"),
    });
    await talk("b", ["anew"]);
    expect(asked()).toEqual(["anew"]);

    makeNewer();
    expect(await threads("list")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("newer Larkspur (format 99"),
    });
  });

  test("a thread that is open can be read, but not written or deleted, by another process", {
    tags,
  }, async (context) => {
    const { store } = await STORES[kind](context);
    const model = await serveModel();
    const args = [...store, "--config", configFile({}), "--thread", "t"];
    const first = startScript(LARKSPUR, ["--json", ...args], { env: model.env });
    first.child.stdin.write("one\n");
    await expect.poll(() => first.output.stdout).toContain("turn_end");

    const refusal = {
      status: 2,
      stderr: expect.stringContaining("The thread t is open in another chat"),
    };
    expect(await spawnChat(args, ["intruder"], model.env)).toMatchObject(refusal);
    expect(await spawnLarkspur(["threads", "delete", "t", ...store])).toMatchObject(refusal);
    expect((await spawnLarkspur(["threads", "show", "t", ...store])).stdout).toBe(
      "Turn 1\nuser: one\nassistant: Heard: one\n",
    );
  });

  test(`after each of ${KILL_ROUNDS} kills it opens, holds every finished turn, and no call has run twice`, {
    tags: "slow",
    timeout: 60_000 + KILL_ROUNDS * 30_000,
  }, async (context) => {
    const { store } = await STORES[kind](context);
    const { log, seen } = oddLog();
    // Each call is known by its turn, so one that ran twice shows in the server's log.
    const model = await serveModel(({ messages }) => {
      const turn = messages.findLast(({ role }) => role === "user").content;
      return messages.at(-1).role === "user"
        ? { calls: [1, 2].map((call) => ["pay", { turn, call }]) }
        : `Paid ${turn}`;
    });
    const args = [
      ...store,
      "--json",
      "--config",
      configFile({ bank: oddServer({ log, tools: ["pay"] }) }),
      "--approve",
      "all",
      "--thread",
      "t",
    ];
    const finished = [];

    const moments = await fc.sample(
      fc.noBias(fc.record({ events: fc.nat(60), milliseconds: fc.nat(40) })),
      { seed: 9, numRuns: KILL_ROUNDS },
    );
    for (const [round, { events, milliseconds }] of moments.entries()) {
      const lines = Array.from({ length: 40 }, (_, turn) => `${round}.${turn}`);
      const { child, output, done } = startScript(LARKSPUR, args, { env: model.env });
      child.stdin.write(`${lines.join("\n")}\n`);
      await expect
        .poll(() => output.stdout.split("\n").length, { interval: 2 })
        .toBeGreaterThan(events + 1);
      await sleep(milliseconds);
      child.kill("SIGKILL");
      await done;

      expect(output.stdout).not.toMatch(/"type":"error"/);
      finished.push(...lines.slice(0, output.stdout.match(/"turn_end"/g)?.length ?? 0));
      const shown = await spawnLarkspur(["threads", "show", "t", ...store]);
      const answers = Array.from(
        shown.stdout.matchAll(/^assistant: Paid (.*)$/gm),
        ([, turn]) => turn,
      );
      expect(answers.filter((turn) => finished.includes(turn))).toEqual(finished);
    }

    expect((await spawnChat(args, ["last"], model.env)).answer).toBe("Paid last");
    const calls = seen("tools/call").map(({ params }) => JSON.stringify(params.arguments));
    expect(calls).toEqual([...new Set(calls)]);
    expect([model.refusals, finished.length > 0]).toEqual([[], true]);

    // A call that the server received is never on record as one that did not run.
    const { turns } = JSON.parse(
      (await spawnLarkspur(["threads", "show", "t", "--json", ...store])).stdout,
    );
    const notRun = turns.flatMap(([asked, , ...results]) =>
      results.flatMap(({ text }, index) =>
        text.includes("before it ran") ? JSON.stringify({ turn: asked.text, call: index + 1 }) : [],
      ),
    );
    expect(calls.filter((call) => notRun.includes(call))).toEqual([]);
  });
});

test("a PostgreSQL that is down or refuses the password is named, and the password is not", {
  tags: "slow",
}, async (context) => {
  const { url } = await startPostgres(context);
  const wrong = url.replace(/:[\w-]+@/, ":hunter22@");
  const down = wrong.replace(new URL(url).host, new URL(await deadOrigin()).host);

  for (const [store, cause] of [
    [wrong, "password authentication failed"],
    [down, "ECONNREFUSED"],
  ]) {
    const { status, stderr } = await spawnLarkspur(["threads", "list", "--store", store]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(stderr).not.toContain("hunter22");
  }
});

test("a chat that loses PostgreSQL, and so its lock, stops writing", {
  tags: "slow",
}, async (context) => {
  const { url, sql } = await startPostgres(context);
  const model = await serveModel();
  const { child, output, done } = startScript(
    LARKSPUR,
    ["--json", "--store", url, "--config", configFile({})],
    { env: model.env },
  );
  child.stdin.write("one\n");
  await expect.poll(() => output.stdout).toContain("turn_end");

  sql("SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE locktype = 'advisory'");
  child.stdin.end("two\n");
  expect(await done).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Start the chat again"),
  });
  expect(model.requests).toHaveLength(1);
});

test("another program's SQLite file is refused and left alone", async () => {
  const file = join(scratchFolder(), "other.db");
  const db = new Database(file).exec("CREATE TABLE mine (a)");
  expect(await larkspur(["threads", "list", "--store", file])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("another program's"),
  });
  expect(db.prepare("SELECT name FROM sqlite_schema").pluck().all()).toEqual(["mine"]);
  db.close();
});

// Never regenerate this file: it stands for what users have stored. A new format adds another.
test("a thread stored in format 1 opens whole, and goes on", async () => {
  const file = join(scratchFolder(), "threads.db");
  copyFileSync(new URL("fixtures/threads-format-1.db", import.meta.url), file);
  const model = await serveModel();
  await chat(["--store", file, "--config", configFile({}), "--continue"], ["More"], model.env);

  expect(sent(model.requests[0])).toEqual([
    ["user", expect.stringMatching(/^CONTEXT from file:.*#10591.*TASK: Keep these$/s)],
    ["assistant", "Noted."],
    ["user", "How is the air?"],
    ["assistant", ""],
    ["tool", expect.stringContaining("AQI is 42")],
    ["assistant", "The air is good."],
    ...[3, 4, 5, 6, 7, 8, 9, 10, 11, 12].flatMap((n) => [
      ["user", `Question ${n}`],
      ["assistant", `Answer ${n}`],
    ]),
    // The thread was left while this resource waited for its task.
    ["user", expect.stringContaining("CONTEXT from delivery://orders/10583")],
    ["user", "More"],
  ]);
});

test("a fork keeps the whole of a cut result when its source is deleted", async () => {
  const model = await serveModel([{ calls: [["large", { bytes: 200_000 }]] }]);
  const env = { ...model.env, LARKSPUR_HOME: scratchFolder() };
  const config = configFile({ odd: oddServer() });
  await chat(["--config", config, "--approve", "all", "--thread", "a"], ["Go", "/fork b"], env);
  await larkspur(["threads", "delete", "a"], { env });

  const { stdout } = await larkspur(["threads", "show", "b"], { env });
  expect(statSync(/The whole is in (.*?)\]/.exec(stdout)[1]).size).toBe(200_000);
});

test("a mistyped store is named, and not made", async () => {
  const cwd = scratchFolder();
  const { status, stderr } = await larkspur(["threads", "list", "--store", "typo.db"], { cwd });
  expect([status, stderr, readdirSync(cwd)]).toEqual([
    2,
    expect.stringContaining("no store at"),
    [],
  ]);
});
