import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { sent, chat as spawnChat } from "@larkspur/testing/chat";
import { chat } from "@larkspur/testing/in-process";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { LARKSPUR, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

async function setUp(replies = []) {
  const model = await serveModel(replies);
  return { model, env: { ...model.env, LARKSPUR_HOME: scratchFolder() } };
}

test.for([
  ["with a task", ["/resource file://delivery_log", "Summarise"]],
  ["with an empty task", ["/resource file://delivery_log", ""]],
  ["by quitting at the question", ["/resource file://delivery_log", "quit"]],
  ["by ending input at the question", ["/resource file://delivery_log"]],
])("a new process still sends a resource that was left %s", { tags: "slow" }, async ([, lines]) => {
  const { model, env } = await setUp();
  const args = ["--server", "delivery-log", "--thread", "orders"];
  expect((await spawnChat(args, lines, env)).status).toBe(0);
  await spawnChat(args, ["Which went to San Diego?"], env);

  const messages = sent(model.requests.at(-1));
  expect(messages[0]).toEqual([
    "user",
    expect.stringContaining("Order #10583: Delivered to San Diego"),
  ]);
  expect(messages.at(-1)).toEqual(["user", "Which went to San Diego?"]);
});

test("threads are apart, and --continue takes the latest that has a turn", async () => {
  const { model, env } = await setUp();
  const config = ["--config", configFile({})];
  await chat([...config, "--thread", "a"], ["one"], env);
  await chat(config, ["two"], env);
  await chat(config, ["/prompt nope"], env);
  await chat([...config, "--continue"], ["three"], env);

  expect(sent(model.requests.at(-1))).toEqual([
    ["user", "two"],
    ["assistant", "Heard: two"],
    ["user", "three"],
  ]);
});

test.for([
  ["SIGINT", /^Error: the user cancelled this call/],
  ["SIGTERM", /^Error: the user cancelled this call/],
  ["SIGKILL", /^Error: .*outcome is unknown/],
])(
  "after %s in a call, it is on record, is not repeated, and the thread goes on",
  { tags: "slow" },
  async ([signal, record]) => {
    const { log, seen } = oddLog();
    const { model, env } = await setUp([
      {
        calls: [
          ["first", {}],
          ["hang", {}],
          ["last", {}],
        ],
      },
    ]);
    const config = configFile({ odd: oddServer({ log, tools: ["first", "hang", "last"] }) });
    const args = ["--config", config, "--approve", "all", "--thread", "t"];

    const { child, done } = startScript(LARKSPUR, args, { env });
    child.stdin.write("Go\n");
    await expect.poll(() => seen("tools/call")).toHaveLength(2);
    child.kill(signal);
    await done;

    expect((await spawnChat(args, ["Again"], env)).answer).toBe("Heard: Again");
    expect(sent(model.requests.at(-1)).slice(2, -1)).toEqual([
      ["tool", "odd ran first with {}"],
      ["tool", expect.stringMatching(record)],
      ["tool", "Error: this call was cancelled before it ran."],
    ]);
    expect(seen("tools/call")).toHaveLength(2);
  },
);

test("a long thread is whole, and its store is a small multiple of its text", {
  tags: "slow",
}, async () => {
  const { model, env } = await setUp(({ messages }) =>
    messages.at(-1).role === "user" ? { calls: [["note", {}]] } : "a".repeat(500),
  );
  const lines = Array.from({ length: 65 }, (_, turn) => `${turn} ${"q".repeat(500)}`);
  const args = [
    "--config",
    configFile({ odd: oddServer({ tools: ["note"] }) }),
    "--approve",
    "all",
    "--thread",
    "t",
  ];
  await spawnChat(args, lines.slice(0, 30), env);
  await spawnChat(args, lines.slice(30), env);

  expect(sent(model.requests.at(-1)).filter(([role]) => role === "user")).toEqual(
    lines.map((line) => ["user", line]),
  );
  const files = readdirSync(env.LARKSPUR_HOME).filter((name) => name.startsWith("threads.db"));
  const bytes = files.reduce((sum, name) => sum + statSync(join(env.LARKSPUR_HOME, name)).size, 0);
  // 20 KB a turn is the rate at which 500 turns fill 10 MB.
  expect(bytes).toBeLessThan(lines.length * 20_000);
});
