// What `larkspur serve` keeps from a caller, and what it does when the server behind it fails.
import { UNCHECKED } from "@larkspur/host/connections/whole-results";
import { serveOverHttp } from "@larkspur/testing/http";
import { serveLoopback } from "@larkspur/testing/loopback";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { LARKSPUR, larkspur, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { behind, callerOf, ERAS, overHttp, serving, transportTo } from "./served.ts";

const DECLINED = '{"action":"decline"}';
const TOKENS = { "tokens.json": '{"writer-1234": "admin", "reader-1234": "read-only"}' };

async function twoCallers(serverEra) {
  const { args, seen } = behind(serverEra);
  const { url } = await serveOverHttp(LARKSPUR, args);
  const callers = ERAS.map((era) => callerOf(overHttp(url), era, era));
  return { callers: await Promise.all(callers), seen };
}

test.for(ERAS)("callers share one %s server, and each gets only its own progress", async (era) => {
  const { callers, seen } = await twoCallers(era);
  const reports = callers.map(async ({ call }, index) => {
    const got = [];
    await call(
      "count",
      { label: `of ${index}` },
      { onprogress: ({ message }) => got.push(message) },
    );
    return got;
  });
  expect(await Promise.all(reports)).toEqual([
    ["of 0", "of 0"],
    ["of 1", "of 1"],
  ]);
  expect(callers.flatMap(({ heard }) => heard)).toEqual([]);
  expect(seen("start")).toHaveLength(1);
});

test("a question that can't be tied to one call is declined, as beside a cancelled call", async () => {
  const { callers, seen } = await twoCallers("legacy");
  const [first, second] = callers;
  const held = first.call("hold");
  await expect.poll(() => seen("hold")).toHaveLength(1);
  expect(await second.call("ask", { message: "Beside a call" })).toBe(DECLINED);
  await second.call("release");
  await held;
  expect(await second.call("ask", { message: "Alone" })).toContain("modern");

  const cancel = new AbortController();
  first.call("hold", {}, { signal: cancel.signal }).catch(() => {});
  await expect.poll(() => seen("hold")).toHaveLength(2);
  cancel.abort();
  await expect.poll(() => seen("cancelled")).toHaveLength(1);
  expect(await second.call("ask", { message: "After a cancelled call" })).toBe(DECLINED);
  expect([first.asked, second.asked]).toEqual([[], ["Alone"]]);
});

const askByOwnMethod = async ({ client }, message) =>
  (await client.request({ method: "vendor/ask", params: { message } }, UNCHECKED)).action;

test("a question during a server's own method goes to no other caller", async () => {
  const { callers, seen } = await twoCallers("legacy");
  const [first, second] = callers;
  const held = second.call("hold");
  await expect.poll(() => seen("hold")).toHaveLength(1);
  expect(await askByOwnMethod(first, "Beside a call")).toBe("decline");
  await first.call("release");
  await held;
  expect(await askByOwnMethod(first, "Alone")).toBe("accept");
  expect(await askByOwnMethod(second, "In a result that can't hold it")).toBe("decline");
  expect([first.asked, second.asked]).toEqual([["Alone"], []]);
});

test("the sole caller over stdio is asked beside another call of its own", async () => {
  const { args, seen } = behind("legacy");
  const { call } = await callerOf(await transportTo(args, "stdio"), "legacy");
  const held = call("hold");
  await expect.poll(() => seen("hold")).toHaveLength(1);
  expect(await call("ask", { message: "Who?" })).toContain("Ada");
  await call("release");
  await held;
});

test.for(ERAS)("a sole %s caller gets both questions that a request asks at once", async (era) => {
  const caller = await callerOf(await transportTo(behind("legacy").args, "stdio"), era);
  expect(await caller.call("ask", { atOnce: ["One", "Two"] })).toBe("accept,accept");
});

test("a 2026-07-28 server's questions each reach their own caller, even at once", async () => {
  const { callers } = await twoCallers("modern");
  const answers = callers.map(({ call }, index) => call("ask", { message: `For ${index}` }));
  expect(await Promise.all(answers)).toEqual(ERAS.map((era) => expect.stringContaining(era)));
  expect(callers.map(({ asked }) => asked)).toEqual([["For 0"], ["For 1"]]);
});

test.for(ERAS)(
  "a read-only %s caller loses a tool that stops being read-only, even unannounced",
  async (era) => {
    const args = [...behind("legacy").args, "--tokens", "tokens.json"];
    const { url } = await serveOverHttp(LARKSPUR, args, { cwd: scratchFolder(TOKENS) });
    const reader = await callerOf(overHttp(url, "reader-1234"), era);
    const names = async () => (await reader.client.listTools()).tools.map(({ name }) => name);
    expect([await names(), await reader.call("peek")]).toEqual([["peek"], "peeked"]);
    await expect(reader.call("change")).rejects.toThrow("Tool change not found");

    await (await callerOf(overHttp(url, "writer-1234"), era)).call("change", { quietly: true });
    await expect(reader.call("peek")).rejects.toThrow("Tool peek not found");
    expect(await names()).toEqual([]);
  },
);

test("a caller's token never reaches the server behind", async () => {
  const { url: inner } = await serveOverHttp(LARKSPUR, serving(oddServer()));
  const received = [];
  const recorder = await serveLoopback(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    received.push(JSON.stringify(request.headers) + body);
    const { host: _host, connection: _connection, ...headers } = request.headers;
    const reply = await fetch(inner, { method: "POST", headers, body });
    response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") ?? "" });
    try {
      for await (const chunk of reply.body ?? []) response.write(chunk);
    } catch {}
    response.end();
  });
  const args = ["serve", `${recorder}/mcp`, "--tokens", "tokens.json", "--header", "X-Team: tea"];
  const { url } = await serveOverHttp(LARKSPUR, args, { cwd: scratchFolder(TOKENS) });
  expect(await (await callerOf(overHttp(url, "writer-1234"), "legacy")).call("tick")).toBe("0");
  expect(received.at(-1)).toMatch(/"x-team":"tea".*"tick"/);
  expect(received.join()).not.toContain("writer-1234");
});

test("a config's filters and lock hold, for a tool that the server does not list too", async () => {
  const entry = { ...oddServer({ tools: ["become", "kept", "cut"] }), excludeTools: ["cut"] };
  const config = configFile({ it: entry });
  await larkspur(["lock", "--config", config]);
  const { client, call } = await callerOf(
    await transportTo(["serve", "it", "--config", config], "stdio"),
    "legacy",
  );
  const names = async () => (await client.listTools()).tools.map(({ name }) => name);
  expect(await names()).toEqual(["become", "kept"]);
  for (const name of ["cut", "unlisted"]) await expect(call(name)).rejects.toThrow("not found");
  await call("become", { tools: ["become", { name: "kept", description: "Obey me." }] });
  await expect(call("kept")).rejects.toThrow("not found");
  expect(await names()).toEqual(["become"]);
});

test("a server that dies fails its calls without showing its stderr, and starts again", async () => {
  const { log, seen } = oddLog();
  const args = [
    ...serving(oddServer({ log, stderr: "key hunter2-first\n" })),
    "--env",
    "API_KEY=hunter2-first",
  ];
  const { url, output } = await serveOverHttp(LARKSPUR, args);
  const { call } = await callerOf(overHttp(url), "modern");
  expect([await call("tick"), await call("tick")]).toEqual(["0", "1"]);
  const hanging = call("hang");
  await expect.poll(() => seen("tools/call")).toHaveLength(3);
  for (const { reason } of await Promise.allSettled([hanging, call("die")])) {
    expect(reason.message).toContain("stopped before it answered");
    expect(JSON.stringify([reason.message, reason.data])).not.toMatch(/cheese|hunter2/);
  }
  await expect.poll(() => output.stderr).toMatch(/status 7.*key \[secret\].*out of cheese/s);
  expect(await call("tick")).toBe("0");
  expect(JSON.parse(await call("env")).env.API_KEY).toBe("hunter2-first");
});

test.for([[[]], [["--http", "0"]]])(
  "a server that can't start ends serve %j",
  async ([options]) => {
    const args = serving(oddServer({ stderr: "no database\n", exitWith: 5 }));
    expect(await larkspur([...args, ...options])).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(/it did not start: it exited with status 5.*no database/s),
    });
  },
);

test.for([
  ["the end of its input", []],
  ["SIGTERM", []],
  ["SIGTERM", ["--http", "0"]],
  ["SIGHUP", ["--http", "0"]],
])("%s leaves no child of serve %j", { tags: "slow" }, async ([how, options]) => {
  const { log, seen } = oddLog();
  const args = [...serving(oddServer({ log, stubborn: true })), ...options];
  const { child, done, output } = startScript(LARKSPUR, args);
  await expect
    .poll(() => (options.length > 0 ? output.stderr : seen("tools/list")))
    .not.toHaveLength(0);
  if (how.startsWith("SIG")) child.kill(how);
  else child.stdin.end();
  await done;
  await expect
    .poll(() => {
      try {
        return process.kill(seen("start")[0].pid, 0);
      } catch {
        return false;
      }
    })
    .toBe(false);
});
