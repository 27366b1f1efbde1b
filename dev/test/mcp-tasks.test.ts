// Calls that become tasks, in both forms of the protocol, through each command that makes calls.
// @module-tag slow
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Connection } from "@larkspur/host/connections/connection";
import { UNCHECKED } from "@larkspur/host/connections/whole-results";
import { chat, everythingServer } from "@larkspur/testing/chat";
import { serveOverHttp } from "@larkspur/testing/http";
import { serveModel } from "@larkspur/testing/model";
import { configFile } from "@larkspur/testing/odd";
import { startPostgres } from "@larkspur/testing/postgres";
import { LARKSPUR, larkspur, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";

const FIXTURE = join(import.meta.dirname, "../../servers/restaurant/test/fixtures/task-server.ts");
const RESEARCH = "simulate-research-query";
const WISH = { restaurant: "Kumo", date: "2099-03-13", time: "19:00", party_size: 4 };

const shown = ({ output }, text) =>
  vi.waitFor(() => expect(output.stdout + output.stderr).toContain(text), { timeout: 30_000 });

const wishOf = (guest_name) => JSON.stringify({ ...WISH, guest_name });

/** A home in which the only table for four is taken. */
async function fullRestaurant() {
  const env = { LARKSPUR_HOME: scratchFolder() };
  const call = (...args) => larkspur(["call", "restaurant:waitlist", ...args], { env });
  await call("book_restaurant", wishOf("Ann"));
  return { env, call, free: () => call("cancel_booking", "confirmation_code=KUMO-101") };
}

function fixtureEntry() {
  return { command: process.execPath, args: [FIXTURE], env: { LARKSPUR_HOME: scratchFolder() } };
}

/** A connection that answers every question with one name, and keeps what it sent. */
function connectionTo(transport, { timeout, onCall, ...options } = {}) {
  const [sent, asked] = [[], []];
  const connection = new Connection(
    { name: "it", transport, timeout },
    {
      redact: (text) => text,
      notify: () => {},
      trace: ({ direction, message }) => {
        if (direction === "sent") sent.push(message.method);
        if (message?.method === "tools/call") onCall?.();
      },
      elicit: async (_server, { message }) => {
        asked.push(message);
        return { action: "accept", content: { name: "Ada" } };
      },
      ...options,
    },
  );
  onTestFinished(() => connection.close());
  const count = (method) => sent.filter((each) => each === method).length;
  return { connection, asked, count };
}

test("each ending of a task is that of an ordinary call, and its questions are asked once", async () => {
  const { connection, asked, count } = connectionTo({ type: "stdio", ...fixtureEntry() });
  const call = (name, options) => connection.callTool(name, {}, options);

  expect(await call("failing_job")).toEqual({
    isError: true,
    content: [{ type: "text", text: "The job failed." }],
  });
  await expect(call("protocol_error_job")).rejects.toMatchObject({
    code: -32603,
    message: "It broke.",
  });
  expect(await call("called_off")).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/cancelled this task.*Closing time/) }],
  });
  await expect(call("garbled")).rejects.toThrow("Invalid result of a task");
  await expect(call("greet", { taskId: "none" })).rejects.toThrow("its outcome is unknown");
  expect(count("tasks/cancel")).toBe(0);
  await expect(call("wants_roots")).rejects.toThrow("roots/list, which Larkspur does not offer");
  expect(count("tasks/cancel")).toBe(1);

  expect((await call("test_tool_with_task")).content[0].text).toBe("Hello, Ada!");
  expect(Object.keys(JSON.parse((await call("multi_input")).content[0].text))).toHaveLength(2);
  expect(asked).toEqual(["Your name?", "Your first?", "Your second?"]);
});

test("a call that is cancelled just before its task's id comes leaves no task running", async () => {
  const entry = { type: "stdio", ...fixtureEntry() };
  const slowly = { delay: 200, seconds: 600 };
  const cancelled = async ({ connection }, tool, args) => {
    const { promise: sent, resolve } = Promise.withResolvers();
    const cancel = new AbortController();
    onCall = resolve;
    const call = connection.callTool(tool, args, cancel);
    await sent;
    cancel.abort();
    await expect(call).rejects.toThrow();
  };
  let onCall = () => {};
  const watched = (transport) => connectionTo(transport, { onCall: () => onCall() });

  const [newer, older] = [watched(entry), watched({ type: "stdio", ...everythingServer() })];
  await cancelled(newer, "slow_compute", slowly);
  await cancelled(older, RESEARCH, { topic: "tea" });
  expect([newer, older].map(({ count }) => count("tasks/cancel"))).toEqual([1, 1]);

  // An answer to this call's question would have it sent again.
  await cancelled(newer, "test_tool_with_task", slowly);
  expect(newer.count("tools/call")).toBe(2);

  // The command's Ctrl-C closes the connection.
  onCall = () => queueMicrotask(() => newer.connection.close());
  await expect(newer.connection.callTool("slow_compute", slowly)).rejects.toThrow("was stopped");
  await newer.connection.close();
  await expect(newer.connection.callTool("test_tool_with_task", slowly)).rejects.toThrow();
  expect([newer.count("tasks/cancel"), newer.count("tools/call")]).toEqual([2, 4]);
});

test("a task outlasts the call's deadline and its server's process, but not a limit on tasks", async () => {
  const { connection, count } = connectionTo({ type: "stdio", ...fixtureEntry() });
  const client = await connection.start();
  connection.entry = { ...connection.entry, timeout: 1000 };
  const statuses = [];
  const onprogress = ({ message }) => statuses.push(message);
  const result = await connection.callTool("slow_compute", { seconds: 2 }, { onprogress });
  expect([result.content[0].text, statuses]).toEqual(["Computed.", ["Computing"]]);
  // The server asks to be polled each millisecond.
  expect(count("tasks/get")).toBeLessThan(25);

  connection.entry = { ...connection.entry, timeout: undefined };
  const restart = { onprogress: () => void client.close() };
  expect((await connection.callTool("slow_compute", { seconds: 1 }, restart)).isError).toBeFalsy();
  // The server was started again, which may take more than one probe on a busy machine.
  expect(count("server/discover")).toBeGreaterThan(1);
  expect(count("tools/call")).toBe(2);

  const limited = connectionTo({ type: "stdio", ...fixtureEntry() }, { taskTimeout: 300 });
  await expect(limited.connection.callTool("slow_compute", { seconds: 600 })).rejects.toThrow(
    "did not end within 0.3 s",
  );
  expect(limited.count("tasks/cancel")).toBe(1);
});

test("the waitlist works on a released store, and keeps its bookings and its format", async () => {
  const dir = scratchFolder();
  const file = join(dir, "bookings.sqlite");
  const released = readFileSync(join(import.meta.dirname, "released/0.2.0/bookings.sqlite.gz"));
  writeFileSync(file, gunzipSync(released));
  const store = new Sqlite(file);
  onTestFinished(() => void store.close());
  const bookings = () => store.prepare("SELECT * FROM bookings ORDER BY number").all();
  const before = bookings();

  const args = [LARKSPUR.pathname, "serve", "restaurant:waitlist", "--dir", dir];
  const { connection } = connectionTo({
    type: "stdio",
    command: process.execPath,
    args,
    env: { LARKSPUR_HOME: dir },
  });
  await connection.callTool("join_waitlist", { ...WISH, date: "2098-03-13", guest_name: "Bo" });
  expect(bookings()).toEqual([...before, expect.objectContaining({ guest_name: "Bo" })]);
  expect(store.pragma("user_version", { simple: true })).toBe(1);
});

test("Ctrl-C cancels a task at the server", async () => {
  const { env, call, free } = await fullRestaurant();
  const args = ["call", "restaurant:waitlist", "join_waitlist", wishOf("Bo")];
  const waiting = startScript(LARKSPUR, args, { env });
  await shown(waiting, "join_waitlist: On the waitlist.");
  waiting.child.kill("SIGINT");
  expect((await waiting.done).status).toBe(130);
  await free();
  // Had Bo still been waiting, the table would have been Bo's.
  expect((await call("join_waitlist", wishOf("Cy"))).stdout).toMatch(/^Booked: .* name of Cy/);
});

test.for([
  ["remembers", "SQLite", /^Booked: .* name of Bo/],
  ["remembers", "PostgreSQL", /^Booked: .* name of Bo/],
  ["has forgotten", "SQLite", /^Error: .*outcome is unknown/],
])(
  "a killed chat does not call again, when the server %s the task: %s",
  async ([memory, kind, outcome], context) => {
    const store = kind === "SQLite" ? [] : ["--store", (await startPostgres(context)).url];
    const { env: home, free } = await fullRestaurant();
    const model = await serveModel([{ calls: [["join_waitlist", wishOf("Bo")]] }, "Done."]);
    const env = { ...home, ...model.env };
    const args = [
      "--server",
      "restaurant:waitlist",
      "--thread",
      "dinner",
      "--approve",
      "all",
      ...store,
    ];
    const killed = startScript(LARKSPUR, ["--json", ...args], { env });
    killed.child.stdin.write("Wait for a table.\n");
    await shown(killed, "On the waitlist.");
    killed.child.kill("SIGKILL");
    await killed.done;

    // Looking at the thread must not end its turn.
    expect((await larkspur(["threads", "show", "dinner", ...store], { env })).status).toBe(0);
    if (memory === "remembers") await free();
    else rmSync(join(env.LARKSPUR_HOME, "restaurant"), { recursive: true });
    const trace = join(scratchFolder(), "trace.jsonl");
    const { results, answer } = await chat([...args, "--trace", trace], [], env);
    expect([results, answer]).toEqual([[expect.stringMatching(outcome)], "Done."]);
    expect(readFileSync(trace, "utf8")).toContain("tasks/get");
    expect(readFileSync(trace, "utf8")).not.toContain("tools/call");
    expect((await chat(args, [], env)).results).toEqual([]);
  },
);

test("server-everything's task runs in call and the chat, and through serve", async () => {
  const config = configFile({ everything: everythingServer() });
  const { url } = await serveOverHttp(LARKSPUR, ["serve", "everything", "--config", config]);
  const ask = [
    RESEARCH,
    "topic=python",
    "ambiguous=true",
    "--answers",
    '{"interpretation": "snake"}',
  ];
  const model = await serveModel([{ calls: [[RESEARCH, { topic: "tea" }]] }]);
  const [{ results, notices }, ...calls] = await Promise.all([
    chat(["--config", config, "--approve", "all"], ["Go"], model.env),
    larkspur(["call", "everything", ...ask, "--config", config, "--json"]),
    larkspur(["call", url.href, ...ask, "--protocol", "modern"]),
    larkspur(["call", url.href, ...ask, "--protocol", "legacy"]),
  ]);
  expect(results).toEqual([expect.stringContaining("Research Report: tea")]);
  expect(notices).toContainEqual(expect.stringMatching(`^${RESEARCH}: \\w+ing \\w+\\.\\.\\.$`));
  // The id differs at each call, so it would make two equal results differ.
  expect(calls[0].stdout).not.toContain("taskId");
  for (const outcome of calls)
    expect(outcome).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Research Report: python (snake)"),
      stderr: expect.stringMatching(`${RESEARCH}: \\w+ing`),
    });
});

test("a task of the older form is cancelled, and a forgotten one is unknown", async () => {
  const { connection } = connectionTo({ type: "stdio", ...everythingServer() });
  const cancel = new AbortController();
  const { promise: made, resolve: onTask } = Promise.withResolvers();
  const options = { onTask, signal: cancel.signal, onprogress: () => cancel.abort() };
  await expect(connection.callTool(RESEARCH, { topic: "tea" }, options)).rejects.toThrow("aborted");
  const again = async (taskId) => connection.callTool(RESEARCH, {}, { taskId });
  expect((await again(await made)).content[0].text).toContain("cancelled this task");
  await expect(again("none")).rejects.toThrow("its outcome is unknown");
});

test("a snapshot records a task's outcome, which compare finds again", async () => {
  const calls = [{ tool: "slow_compute", arguments: {} }];
  const cwd = scratchFolder({ "calls.json": JSON.stringify(calls) });
  const config = ["--config", configFile({ it: fixtureEntry() })];
  const run = (...args) => larkspur([...args, ...config], { cwd });
  await run("snapshot", "it", "--calls", "calls.json", "--out", "it.snapshot.json");
  const recorded = readFileSync(join(cwd, "it.snapshot.json"), "utf8");
  expect(recorded).toContain("Computed.");
  expect(recorded).not.toContain("taskId");
  const compared = await run("compare", "it.snapshot.json", "it", "--json");
  expect(JSON.parse(compared.stdout)).toMatchObject({ same: true, calls: [{}] });
});

test("serve passes a 2026-07-28 task through, to its own caller alone", async () => {
  const cwd = scratchFolder({ "tokens.json": '{"token-of-ann": "admin", "token-of-bo": "admin"}' });
  const serve = ["serve", "it", "--config", configFile({ it: fixtureEntry() })];
  const { url } = await serveOverHttp(LARKSPUR, [...serve, "--tokens", "tokens.json"], { cwd });
  const [ann, bo] = ["ann", "bo"].map((name) =>
    connectionTo({
      type: "http",
      url: url.href,
      headers: { authorization: `Bearer token-of-${name}` },
    }),
  );
  const send = ({ connection }, method, taskId) =>
    connection.request((client) => client.request({ method, params: { taskId } }, UNCHECKED));

  expect((await ann.connection.callTool("multi_input", {})).content[0].text).toContain("Ada");
  expect([ann.count("tasks/update"), ann.asked.length]).toEqual([2, 2]);

  const { promise: made, resolve: onTask } = Promise.withResolvers();
  const waiting = ann.connection.callTool("slow_compute", { seconds: 600 }, { onTask });
  const id = await made;
  for (const method of ["tasks/get", "tasks/cancel"])
    for (const guess of [id, id.split(".")[0]])
      await expect(send(bo, method, guess)).rejects.toThrow("You started no task");
  expect(await send(ann, "tasks/get", id)).toMatchObject({ taskId: id, status: "working" });
  await send(ann, "tasks/cancel", id);
  expect((await waiting).content[0].text).toContain("cancelled this task");

  // Over stdio the one caller can come back to its task through a new process.
  const entry = { type: "stdio", command: process.execPath, args: [LARKSPUR.pathname, ...serve] };
  const [first, second] = [1, 2].map(() => connectionTo({ ...entry, env: { LARKSPUR_HOME: cwd } }));
  let taskId = "";
  await first.connection.callTool(
    "slow_compute",
    {},
    {
      onTask: (given) => {
        taskId = given;
      },
    },
  );
  const again = await second.connection.callTool("slow_compute", {}, { taskId });
  expect([again.content[0].text, second.count("tools/call")]).toEqual(["Computed.", 0]);
});
