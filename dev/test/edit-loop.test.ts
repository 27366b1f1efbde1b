// `--watch`, `--logs`, `--env`, `--header` and `inspect --strict`.
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { larkspur } from "@larkspur/testing/in-process";
import { serveLoopback } from "@larkspur/testing/loopback";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { LARKSPUR, larkspur as spawnLarkspur, startScript } from "@larkspur/testing/program";
import { authorsFolder, TODO } from "@larkspur/testing/todo";
import { expect, test } from "vitest";

const TARGET = `${process.execPath} ${TODO}`;
const KEY = "hunter2-of-mine";

function watched(args) {
  const folder = authorsFolder();
  const save = (change) =>
    folder.write(
      "server.mjs",
      `process.env.CHANGE = "${change}"; await import("${pathToFileURL(TODO)}");`,
    );
  save("");
  const { child, output } = startScript(
    LARKSPUR,
    [...args, "--watch", "--env", "WRITES=writes.txt"],
    folder,
  );
  let runs = 0;
  const ran = () =>
    expect.poll(() => output.stderr.split("Watching for a save").length - 1).toBe(++runs);
  return { ...folder, save, child, output, ran };
}

const SERVER = `${process.execPath} server.mjs`;

test("call --watch shows why a server fails to start, goes on, and repeats a write only at Enter", {
  tags: "slow",
}, async () => {
  const { save, write, read, child, output, ran } = watched([
    "call",
    SERVER,
    "add_todo",
    "title=Tea",
  ]);
  await ran();
  write("server.mjs", "this is not JavaScript");
  await ran();
  expect(output.stderr).toMatch(/did not start.*SyntaxError/s);
  save("dice");
  await ran();
  expect([read("writes.txt"), output.stderr]).toEqual([
    "Tea\n",
    expect.stringContaining("press Enter"),
  ]);
  child.stdin.write("\n");
  await ran();
  expect([read("writes.txt"), output.stdout]).toEqual([
    "Tea\nTea\n",
    expect.stringContaining("roll"),
  ]);
});

test("compare --watch follows the source and the calls file, and holds back the writes", {
  tags: "slow",
}, async () => {
  const { save, write, read, output, ran } = watched([
    "compare",
    TARGET,
    SERVER,
    "--calls",
    "calls.json",
    "--json",
  ]);
  const last = () => JSON.parse(output.stdout.trim().split("\n").at(-1));
  await ran();
  expect(last().same).toBe(true);
  save("optional");
  await ran();
  expect(last()).toMatchObject({
    definitions: [{ name: "add_todo" }],
    calls: [{ outcomes: { b: { status: "not sent" } } }, {}],
  });
  write("calls.json", [{ tool: "list_todos", ignore: ["structuredContent.todos.*.id"] }]);
  await ran();
  expect([last().calls, read("writes.txt")]).toMatchObject([
    [{ same: true }],
    "Buy tea\nBuy tea\n",
  ]);
});

/** Source that makes the to-do server hang: as it starts, or when it is sent a call. */
const HANGS = {
  start: 'console.error("hanging"); setInterval(() => {}, 1000);',
  call: `
    const emit = process.stdin.emit.bind(process.stdin);
    process.stdin.emit = (event, data) =>
      String(data).includes("tools/call") ? console.error("hanging") : emit(event, data);
    await import("${pathToFileURL(TODO)}");`,
};

test.for([
  ["call", "start", ["call", "slow", "list_todos"], ""],
  ["call", "call", ["call", "slow", "list_todos"], ""],
  ["compare", "call", ["compare", "slow", TARGET, "--calls", "reads.json"], ""],
  ["chat", "start", ["chat", "--model", "manual"], ""],
  ["chat", "call", ["chat", "--model", "manual"], "/call list_todos\n"],
])(
  "%s --watch starts again at a save while the server hangs in a %s",
  { tags: "slow" },
  async ([command, when, args, input]) => {
    const { cwd, env, write } = authorsFolder();
    // With this limit, only the save can end the wait.
    const slow = { command: process.execPath, args: ["server.mjs"], timeout: 600_000 };
    write("mcp.json", { mcpServers: { slow } });
    write("reads.json", [{ tool: "list_todos" }]);
    write("server.mjs", HANGS[when]);
    const flags = ["--config", "mcp.json", "--watch", "--logs"];
    const { child, output } = startScript(LARKSPUR, [...args, ...flags], { cwd, env });
    child.stdin.write(input);
    await expect.poll(() => output.stderr).toContain("hanging");

    write("server.mjs", `await import("${pathToFileURL(TODO)}");`);
    const done = command === "chat" ? "was restarted with" : "Watching for a save";
    await expect.poll(() => output.stderr).toContain(done);
    if (command === "chat") return;
    // The run that was stopped prints no verdict.
    expect(output.stderr).not.toContain("larkspur:");
    expect(output.stdout).toMatch(/^(?!.*no answer).+/s);
  },
);

/** Source that holds each call back until the file `go` exists. */
const SLOW = `
  import { existsSync } from "node:fs";
  const emit = process.stdin.emit.bind(process.stdin);
  const later = (data) => (existsSync("go") ? emit("data", data) : setTimeout(later, 20, data));
  process.stdin.emit = (event, data) =>
    String(data).includes("tools/call") ? later(data, console.error("holding")) : emit(event, data);
  await import("${pathToFileURL(TODO)}");`;

test("call --watch gives a call that writes longer to end", { tags: "slow" }, async () => {
  const { cwd, env, write, read } = authorsFolder();
  write("server.mjs", SLOW);
  const args = ["call", SERVER, "add_todo", "title=Tea", "--env", "WRITES=writes.txt"];
  const { output } = startScript(LARKSPUR, [...args, "--watch", "--logs"], { cwd, env });
  await expect.poll(() => output.stderr).toContain("holding");
  write("server.mjs", `${SLOW} // Saved.`);
  await sleep(1000);
  write("go", "");
  await expect.poll(() => output.stderr).toContain("press Enter");
  expect(read("writes.txt")).toBe("Tea\n");
});

test("chat --watch lets a slow call that writes end before it restarts", {
  tags: "slow",
}, async () => {
  const { cwd, env, write, read } = authorsFolder();
  write("server.mjs", SLOW);
  const flags = ["--server", SERVER, "--env", "WRITES=writes.txt", "--watch", "--logs"];
  const { child, output } = startScript(LARKSPUR, ["chat", "--model", "manual", ...flags], {
    cwd,
    env,
  });
  child.stdin.write("/call add_todo title=Tea\n");
  await expect.poll(() => output.stderr).toContain("holding");
  write("server.mjs", `${SLOW} // Saved.`);
  await expect.poll(() => output.stderr).toContain("restarts after its call, which may write");
  write("go", "");
  await expect.poll(() => output.stderr).toContain("was restarted with");
  expect(read("writes.txt")).toBe("Tea\n");
});

test("chat --watch restarts a server between lines", async () => {
  const { save, write, child, output } = watched(["chat", "--model", "manual", "--server", SERVER]);
  child.stdin.write("/prompts\n");
  await expect.poll(() => output.stdout).toContain("plan");
  write("server.mjs", "this is not JavaScript");
  await expect.poll(() => output.stderr).toContain("SyntaxError");
  save("renamed");
  child.stdin.write("/prompts\n");
  await expect.poll(() => output.stdout).toContain("review");
});

test.for(["modern", "legacy"])(
  "--logs and --trace have stderr and log messages, with no secret: %s",
  async (protocol) => {
    const { run, read } = authorsFolder();
    const args = [
      "call",
      TARGET,
      "add_todo",
      "title=Tea",
      "--env",
      `API_KEY=${KEY}`,
      "--protocol",
      protocol,
    ];
    // On a busy machine there is also a notice that the server is slow to start.
    const logged = ({ stderr }) => stderr.match(/^\[.*/gm)?.sort() ?? [];
    expect(logged(await run([...args, "--logs"]))).toEqual([
      "[todo-server] adding Tea",
      "[todo-server] debug: stored with [secret]",
    ]);

    expect(logged(await run([...args, "--trace", "trace.jsonl"]))).toEqual([]);
    expect(read("trace.jsonl")).toContain(
      '"type":"stderr","server":"todo-server","text":"adding Tea"',
    );
    expect(read("trace.jsonl")).toContain("stored with [secret]");
  },
);

test("--logs shows a last line that has no end, and no control character", async () => {
  const config = configFile({ odd: oddServer({ stderr: "one\n\u001b[2Jtwo" }) });
  expect((await larkspur(["inspect", "--config", config, "--logs"])).stderr).toBe(
    "[odd] one\n[odd] \\u001b[2Jtwo\n",
  );
});

test("--header reaches a URL, and stays out of its error", async () => {
  const seen = [];
  const origin = await serveLoopback((request, response) => {
    seen.push([request.headers.authorization, request.headers["x-team"]]);
    response.writeHead(403).end(`Not for ${request.headers.authorization}`);
  });
  const url = `${origin}/mcp`;
  const { status, stderr } = await larkspur([
    "call",
    url,
    "x",
    "--header",
    `Authorization: Bearer ${KEY}`,
    "--header",
    "X-Team:a: b",
  ]);
  expect([status, seen[0]]).toEqual([3, [`Bearer ${KEY}`, "a: b"]]);
  expect(stderr).toContain("HTTP 403");
  expect(stderr).not.toContain(KEY);
});

test.for([
  [
    ["compare", "http://127.0.0.1:1/a", "http://127.0.0.1:2/a", "--header", `Key: ${KEY}`],
    "different origins",
  ],
  [["call", "notes", "x", "--header", `Key: ${KEY}`], "is for a URL"],
  [["call", "http://127.0.0.1:1/a", "x", "--header", `Bearer ${KEY}`], '"NAME: VALUE"'],
  [["call", "http://127.0.0.1:1/a", "x", "--header", `Key: ${KEY}\r\nOther: x`], "on one line"],
  [["call", "notes", "x", "--env", KEY], "NAME=VALUE"],
  [["inspect", "--env", `KEY=${KEY}`], "named as a target"],
])("%j is refused, and its value is not shown", async ([args, message]) => {
  const { status, stderr } = await larkspur(args);
  expect([status, stderr.includes(KEY), stderr]).toEqual([
    2,
    false,
    expect.stringContaining(message),
  ]);
});

test("inspect --strict fails for a finding, and for a server that does not start", {
  tags: "slow",
}, async () => {
  const outcomes = ["notes", "restaurant:vague", "no-such-program x"].map((target) =>
    spawnLarkspur(["inspect", "--strict", target]),
  );
  expect((await Promise.all(outcomes)).map(({ status }) => status)).toEqual([0, 1, 1]);
});
