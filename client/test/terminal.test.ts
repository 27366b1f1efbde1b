// @module-tag slow

import { sent } from "@larkspur/testing/chat";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { openTerminal } from "@larkspur/testing/terminal";
import { expect, test } from "vitest";

const IDLE = /you>$/;
const APPROVAL = /\[n\] no >$/;

test("approval shows the arguments, and takes once, no and always", async (context) => {
  const { log, seen } = oddLog();
  const model = await serveModel([{ calls: [1, 2, 3, 4].map((n) => ["send", { n }]) }, "Sent."]);
  const terminal = openTerminal(
    context,
    ["--config", configFile({ mail: oddServer({ log, tools: ["send"] }) })],
    model.env,
  );

  await terminal.waitFor(IDLE);
  terminal.type("Go");
  for (const [n, answer] of [
    [1, "y"],
    [2, "n"],
    [3, "a"],
  ]) {
    await terminal.waitFor(
      new RegExp(`Allow mail to run send\\?\\n\\{\\n  "n": ${n}\\n\\}\\n.*no >$`),
    );
    terminal.type(answer);
  }
  await terminal.waitFor(/Sent\.\n\([\d,]+ tokens in, \d+ out\)\nyou>$/);

  expect(seen("tools/call").map(({ params }) => params.arguments.n)).toEqual([1, 3, 4]);
  expect(sent(model.requests[1])[3]).toEqual(["tool", "Error: the user refused this call."]);
});

test("a question that was left is asked again, and its call runs once", async (context) => {
  const { log, seen } = oddLog();
  const model = await serveModel([{ calls: [["send", { to: "all" }]] }, "Sent."]);
  const args = [
    "--config",
    configFile({ mail: oddServer({ log, tools: ["send"] }) }),
    "--thread",
    "t",
  ];
  const env = { ...model.env, LARKSPUR_HOME: scratchFolder() };

  const first = openTerminal(context, args, env);
  await first.waitFor(IDLE);
  first.type("Go");
  await first.waitFor(APPROVAL);
  first.press("C-d");
  await first.waitFor("[exit 0]");
  expect(seen("tools/call")).toEqual([]);

  const second = openTerminal(context, args, env);
  await second.waitFor(/"to": "all".*no >$/s);
  second.type("y");
  await second.waitFor("Sent.");
  expect(seen("tools/call")).toHaveLength(1);
});

test("Ctrl-C cancels a call, a question and a reply, and the chat goes on", async (context) => {
  const { log, seen } = oddLog();
  const model = await serveModel([{ calls: [["hang", {}]] }, { calls: [["hang", {}]] }, () => {}]);
  const terminal = openTerminal(
    context,
    ["--config", configFile({ odd: oddServer({ log }) })],
    model.env,
  );
  const cancel = async (line) => {
    terminal.press("C-c");
    await terminal.waitFor(/Cancelled\.\n(\(.*\)\n)?you>$/);
    terminal.type(line);
  };

  await terminal.waitFor(IDLE);
  terminal.type("one");
  await terminal.waitFor(APPROVAL);
  terminal.type("y");
  await expect.poll(() => seen("tools/call")).toHaveLength(1);
  await cancel("two");
  await terminal.waitFor(APPROVAL);
  await cancel("three");
  await expect.poll(() => model.requests).toHaveLength(3);
  await cancel("four");
  await terminal.waitFor("Heard: four");

  expect(
    [seen("start"), seen("tools/call"), seen("notifications/cancelled")].map(
      ({ length }) => length,
    ),
  ).toEqual([1, 1, 1]);
});

test("Tab completes, a paste is one message, and the next chat recalls a line", async (context) => {
  const model = await serveModel();
  const env = { ...model.env, LARKSPUR_HOME: scratchFolder() };
  const first = openTerminal(context, ["--server", "delivery-log"], env);

  await first.waitFor(IDLE);
  first.paste("line one\n\tline two");
  first.press("Enter");
  await first.waitFor(/Heard: line one.*you>$/s);
  expect(model.requests.map(sent)).toEqual([[["user", "line one\n\tline two"]]]);

  first.press("/resource f", "Tab");
  await first.waitFor(/you> \/resource file:\/\/delivery_log\/$/);
  first.type(" Count");
  await first.waitFor(/TASK: Count\n.*\nyou>$/);
  first.press("C-d");
  await first.waitFor("[exit 0]");

  const second = openTerminal(context, ["--server", "delivery-log"], env);
  await second.waitFor(IDLE);
  second.press("Up");
  await second.waitFor(/you> \/resource file:\/\/delivery_log\/ Count$/);
});

test("Tab completes a template's variable, a prompt's arguments and a tool's choices", async (context) => {
  const terminal = openTerminal(context, ["--server", "notes", "--server", "team"]);
  await terminal.waitFor(IDLE);
  for (const [typed, completed] of [
    ["/resource note:///Support/La", "/resource note:///Support/Late%20deliveries"],
    ["/prompt code_review Typ", "/prompt code_review TypeScript"],
    ["/prompt code_review go c", "/prompt code_review go code="],
    ["/call search mode=t", "/call search mode=title"],
  ]) {
    terminal.press("C-u", typed, "Tab");
    await terminal.waitFor(new RegExp(`you> ${completed}$`, "i"));
  }
});

test("typing ahead neither erases an answer nor approves a call", async (context) => {
  const { log, seen } = oddLog();
  const chunk = (delta) => `data: ${JSON.stringify({ choices: [{ delta }] })}\n\n`;
  let reply;
  const model = await serveModel([
    (response) => {
      reply = response;
      response.write(chunk({ content: "Let me see." }));
    },
  ]);
  const terminal = openTerminal(
    context,
    ["--config", configFile({ mail: oddServer({ log, tools: ["send"] }) })],
    model.env,
  );

  await terminal.waitFor(IDLE);
  terminal.type("Go");
  await terminal.waitFor("Let me see.");
  terminal.press("y", "Enter", "draftx", "BSpace");
  await new Promise((resolve) => setTimeout(resolve, 300));
  reply.end(
    `${chunk({ tool_calls: [{ id: "1", function: { name: "send", arguments: "{}" } }] })}data: [DONE]\n\n`,
  );

  await terminal.waitFor(/^Let me see\.\n→ mail: send.*no >$/ms);
  terminal.type("n");
  await terminal.waitFor(/Heard: y\n.*\nyou> draft$/);
  expect(seen("tools/call")).toEqual([]);
});

test("the keyboard works after Ctrl-Z", async (context) => {
  const terminal = openTerminal(context, ["--config", configFile({})]);
  await terminal.waitFor(IDLE);
  terminal.press("/he", "C-z");
  terminal.type("lp");
  await terminal.waitFor("Show this list");
});

test("a config's password is asked for without being shown", async (context) => {
  const servers = { odd: { ...oddServer(), env: { VALUE: "${input:key}" } } };
  const folder = scratchFolder({
    "mcp.json": JSON.stringify({
      inputs: [{ id: "key", description: "Your key", password: true }],
      servers,
    }),
  });
  const terminal = openTerminal(context, ["--config", `${folder}/mcp.json`]);
  await terminal.waitFor("Your key:");
  terminal.type("hunter22");
  await terminal.waitFor(IDLE);
  terminal.type("/call env");
  await terminal.waitFor('"VALUE":"[secret]"');
  expect(terminal.screen()).not.toContain("hunter22");
});

test.for([
  [[], [/weather in/, /^\/resource file:/, /Todo/]],
  [
    ["--server", "handbook"],
    [/overnight/, /handbook say/, /^\/tools$/],
  ],
  [
    ["--server", "notes --dir ."],
    [/^Search my notes/, /^\/tools$/, /^\/resources$/],
  ],
])(
  "the greeting for %j suggests three lines that suit the servers",
  async ([args, lines], context) => {
    const terminal = openTerminal(context, args);
    await terminal.waitFor(/you>$/);
    const suggested = Array.from(terminal.screen().matchAll(/^ {2}(.*)$/gm), ([, line]) => line);
    expect(suggested).toEqual(lines.map((line) => expect.stringMatching(line)));
  },
);
