// What goes through `larkspur serve` unchanged.
import { UNCHECKED } from "@larkspur/host/connections/whole-results";
import { filesystemServer } from "@larkspur/testing/chat";
import { serveOverHttp } from "@larkspur/testing/http";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { LARKSPUR, larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { browserAs, serveWithIssuer } from "@larkspur/testing/sign-in/guarded";
import { expect, test } from "vitest";
import { behind, callerOf, ERAS, overHttp, serving, transportTo } from "./served.ts";

const WAYS = ["stdio", "http"].flatMap((wire) =>
  ERAS.flatMap((caller) => ERAS.map((server) => [wire, caller, server])),
);

test.for(WAYS)(
  "over %s, a %s caller has all of a %s server",
  { tags: "slow" },
  async ([wire, era, serverEra]) => {
    const { args, seen } = behind(serverEra);
    const { client, call, heard, asked } = await callerOf(await transportTo(args, wire), era);

    expect(client.getServerVersion()).toEqual({
      name: "behind",
      title: "Behind",
      version: "1.2.3",
    });
    expect(client.getInstructions()).toBe(" Be brief.\n");
    expect(client.getServerCapabilities()).toMatchObject({ resources: { subscribe: true } });
    expect((await client.listTools()).tools).toHaveLength(7);
    expect((await client.listResources()).resources).toEqual([{ uri: "note://one", name: "one" }]);
    expect((await client.listResourceTemplates()).resourceTemplates).toHaveLength(1);
    expect((await client.readResource({ uri: "note://two" })).contents).toEqual([
      { uri: "note://two", text: "A note." },
    ]);
    expect(
      (await client.getPrompt({ name: "greet", arguments: { who: "you" } })).messages,
    ).toMatchObject([{ content: { text: "Hi you" } }]);
    const partial = {
      ref: { type: "ref/prompt", name: "greet" },
      argument: { name: "who", value: "A" },
    };
    expect((await client.complete(partial)).completion.values).toEqual(["Ada"]);
    await expect(call("fail")).rejects.toMatchObject({
      code: 4711,
      message: "No tea.",
      data: { left: 0 },
    });

    expect(JSON.parse(await call("ask", { message: "Who?" }))).toEqual({
      action: "accept",
      content: { name: "Ada" },
    });
    expect(asked).toEqual(["Who?"]);

    if (era === "legacy") await client.subscribeResource({ uri: "note://one" });
    else
      await client.listen({
        toolsListChanged: true,
        promptsListChanged: true,
        resourcesListChanged: true,
        resourceSubscriptions: ["note://one"],
      });
    await call("change");
    await expect
      .poll(() => heard)
      .toEqual([
        "tools/list_changed",
        "prompts/list_changed",
        "resources/list_changed",
        "resources/updated note://one",
      ]);

    const progress = [];
    const _meta = { "io.modelcontextprotocol/logLevel": "info" };
    await client.callTool(
      { name: "count", arguments: { label: "mine" }, _meta },
      { onprogress: (each) => progress.push(each) },
    );
    expect(progress).toEqual([1, 2].map((step) => ({ progress: step, message: "mine" })));
    expect(heard.slice(4)).toEqual(wire === "stdio" ? ["message mine", "message mine"] : []);

    const cancel = new AbortController();
    const held = call("hold", {}, { signal: cancel.signal }).catch(() => "cancelled");
    await expect.poll(() => seen("hold")).toHaveLength(1);
    cancel.abort();
    await expect.poll(() => seen("cancelled")).toHaveLength(1);
    expect([await held, await call("peek")]).toEqual(["cancelled", "peeked"]);
  },
);

test("an update of a part of a resource reaches the resource's subscriber", async () => {
  const transport = await transportTo(behind("legacy").args, "stdio");
  const { client, call, heard } = await callerOf(transport, "legacy");
  for (const uri of ["note://one", "note://all/"]) await client.subscribeResource({ uri });
  await call("change", { uris: ["note://ones", "note://one/a", "note://all/b"] });
  await expect
    .poll(() => heard.slice(3))
    .toEqual(["resources/updated note://one/a", "resources/updated note://all/b"]);
});

/** A server with no SDK, which would round or rewrite these. A call gives back the line that it came in. */
const RAW = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const reply = {
    initialize: '"result":{"protocolVersion":"2025-11-25","capabilities":{"tools":{},"resources":{},"tasks":{"list":{}}},"serverInfo":{"name":"raw","version":"1"}}',
    "tools/list": '"result":{"tools":[{"name":"echo","inputSchema":{"type":"object"},"execution":{"taskSupport":"optional"},"odd":1}]}',
    "tools/call": params?.task ? '"result":{"task":{"taskId":"t1"}}' : '"result":{"content":[{"type":"text","text":"","odd":2}],"odd":3,"structuredContent":' + line + "}",
    "tasks/list": '"result":{"tasks":[{"taskId":"t1"}]}',
    "tasks/get": '"result":{"taskId":"t1"}',
    "resources/read": '"error":{"code":-32002,"message":"Gone.","data":{"uri":"a://b","odd":4}}',
  }[method] ?? '"error":{"code":-32601,"message":"No."}';
  if (id !== undefined) console.log('{"jsonrpc":"2.0","id":' + JSON.stringify(id) + "," + reply + "}");
})`;
const raw = { command: process.execPath, args: ["-e", RAW] };

test.for(["stdio", "http"])(
  "over %s, long integers and unknown fields arrive whole, and compare sees no difference",
  async (wire) => {
    const args = serving(raw);
    const served =
      wire === "http"
        ? { url: (await serveOverHttp(LARKSPUR, args)).url.href }
        : { command: process.execPath, args: [LARKSPUR.pathname, ...args] };
    const config = ["--config", configFile({ raw, served })];
    const { stdout } = await larkspur([
      "call",
      "served",
      "echo",
      '{"id": 9007199254740993}',
      "--json",
      ...config,
    ]);
    expect(stdout).toMatch(/"id": ?9007199254740993/);
    expect(JSON.parse(stdout)).toMatchObject({ content: [{ odd: 2 }], odd: 3 });
    const compared = await larkspur(["compare", "raw", "served", "--json", ...config]);
    expect(JSON.parse(compared.stdout).definitions).toEqual([]);
  },
);

test("piped requests are answered, and an error keeps its code and data", async () => {
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "resources/read", params: { uri: "a://b" } })}\n`;
  const { status, stdout } = await larkspur(serving(raw), { input });
  expect([status, JSON.parse(stdout).error]).toEqual([
    0,
    { code: -32002, message: "Gone.", data: { uri: "a://b", odd: 4 } },
  ]);
});

test("a task is seen only by the caller that started it", async () => {
  const { url } = await serveOverHttp(LARKSPUR, serving(raw));
  const [mine, other] = await Promise.all([1, 2].map(() => callerOf(overHttp(url), "legacy")));
  const send = ({ client }, method, params) => client.request({ method, params }, UNCHECKED);
  await send(mine, "tools/call", { name: "echo", task: {} });
  expect(await send(mine, "tasks/get", { taskId: "t1" })).toEqual({ taskId: "t1" });
  await expect(send(other, "tasks/get", { taskId: "t1" })).rejects.toThrow("no task");
  expect([await send(mine, "tasks/list"), await send(other, "tasks/list")]).toEqual([
    { tasks: [{ taskId: "t1" }] },
    { tasks: [] },
  ]);
});

test("a URL becomes a stdio server, which sends --header", async () => {
  const cwd = scratchFolder({ "tokens.json": '{"sesame-1234": "admin"}' });
  const guarded = [...serving(oddServer({ tools: ["hello"] })), "--tokens", "tokens.json"];
  const { url } = await serveOverHttp(LARKSPUR, guarded, { cwd });
  const args = ["serve", url.href, "--header", "Authorization: Bearer sesame-1234"];
  const { call } = await callerOf(await transportTo(args, "stdio"), "legacy");
  expect(await call("hello")).toBe("odd ran hello with {}");
});

test("a stored sign-in is used for a URL", { tags: "slow" }, async () => {
  const { url } = await serveWithIssuer("notes");
  const env = { LARKSPUR_HOME: scratchFolder(), BROWSER: browserAs("admin") };
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" })}\n`;
  expect((await larkspur(["serve", url], { env, input })).status).toBe(3);
  await larkspur(["login", url], { env });
  const { stdout } = await larkspur(["serve", url], { env, input });
  expect(JSON.parse(stdout).result.tools).toHaveLength(4);
});

test("server-filesystem does not differ from its served self", { tags: "slow" }, async () => {
  const calls = [
    { tool: "read_text_file", arguments: { path: "plan.txt" } },
    { tool: "list_directory", arguments: { path: "." } },
    { tool: "read_text_file", arguments: { path: "none.txt" }, isError: true },
  ];
  const cwd = scratchFolder({ "plan.txt": "Ship on Friday.", "calls.json": JSON.stringify(calls) });
  const direct = filesystemServer(cwd);
  const { url } = await serveOverHttp(LARKSPUR, serving(direct));
  const config = configFile({ direct, served: { url: url.href } });
  const args = [
    "compare",
    "direct",
    "served",
    "--config",
    config,
    "--calls",
    "calls.json",
    "--json",
  ];
  const { status, stdout } = await larkspur(args, { cwd });
  expect([status, JSON.parse(stdout)]).toMatchObject([
    0,
    { definitions: [], calls: calls.map(() => ({ same: true })) },
  ]);
});
