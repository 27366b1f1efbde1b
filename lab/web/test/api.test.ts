// `larkspur lab` without a browser: its guards, its recordings and its life as a process.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { serveLoopback } from "@larkspur/testing/loopback";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { openLab } from "./open-lab.ts";

test("the API needs this launch's token, its own host and origin, and a small body", async () => {
  const [{ url, authorization }, other] = await Promise.all([openLab(), openLab(["--port", "0"])]);
  const status = async (headers, path = "/api/servers", method = "POST") => {
    const sent = request(url, { path, method, headers, agent: false });
    const [response] = await once(sent.end(method === "POST" ? "{}" : undefined), "response");
    sent.destroy();
    return response.statusCode;
  };

  expect(await status({ authorization, origin: url.origin })).toBe(200);
  expect(await status({ authorization, host: `localhost:${url.port}` })).toBe(200);
  for (const route of [
    "servers",
    "status",
    "sign-in",
    "calls/send",
    "chat/send",
    "chat/view",
    "servers/add",
    "evals/open",
  ])
    expect(await status({}, `/api/${route}`)).toBe(401);
  expect(await status({ authorization: other.authorization })).toBe(401);
  expect(await status({ authorization, host: `localhost.example:${url.port}` })).toBe(403);
  expect(await status({ host: "lab.example" }, "/", "GET")).toBe(403);
  for (const origin of [other.url.origin, "null"])
    expect(await status({ authorization, origin })).toBe(403);
  expect(await status({ authorization, "transfer-encoding": "chunked" })).toBe(200);
  // Refused by its stated length, though the body never comes.
  expect(await status({ authorization, "content-length": 5 * 2 ** 20 })).toBe(413);
  expect(await status({}, "/../package.json", "GET")).toBe(404);

  const policy = (await fetch(url)).headers.get("content-security-policy");
  expect(policy).toMatch(/^default-src 'none'/);
  // The only other origin is the sandbox of Apps.
  expect(policy.replace(/frame-src http:\/\/127\.0\.0\.1:\d+;/, "")).not.toMatch(/unsafe|http|\*/);
});

test("only an id names a server, and a recording can't be called", async () => {
  const { ask } = await openLab();
  const call = async (body) => (await ask("call", { request: { tool: "x" }, ...body })).error;
  expect(await call({ ids: ["node server.js"] })).toContain("no server with this id");
  expect(await call({ ids: ["notes"], command: "node" })).toContain('Unrecognized key: "command"');
  expect(await call({ ids: ["notes", "notes"] })).toContain("named twice");
  expect(await call({ ids: ["filesystem"] })).toContain("is a recording");
});

test("the recordings have the pinned versions, and the filesystem's equals the live one", {
  tags: "slow",
}, async () => {
  const { ask } = await openLab();
  const pins = readFileSync(new URL("../../../server_config.json", import.meta.url), "utf8");
  const recorded = (await ask("servers")).servers.flatMap((server) => server.recordedFrom ?? []);
  expect(recorded).toHaveLength(3);
  for (const from of recorded) expect(pins).toMatch(new RegExp(from.replace(" ", "(@|==)")));

  expect(await ask("start", { id: "filesystem" })).toEqual({
    id: "filesystem",
    recorded: false,
    state: "live",
  });
  const ids = ["filesystem", "filesystem-2"];
  expect(await ask("menu", { ids })).toMatchObject({
    statuses: [{ recorded: false }, { recorded: true }],
  });
  expect((await ask("contrast", { ids })).differences).toEqual([]);
  const [live, recording] = (await ask("report", { ids, policy: "last-wins" })).servers;
  expect([recording.tools.length, recording.characters]).toEqual([14, 8071]);
  expect([live.tools.length, live.characters]).toEqual([14, 8071]);

  const request = { tool: "read_text_file", arguments: { path: "plan.txt" } };
  const { answers } = await ask("call", { ids: ["filesystem"], request });
  expect(answers[0].forModel).toContain("Ship on Friday.");
});

test("a config's servers are on and lazy, keep their secrets, and end with the lab", {
  tags: "slow",
}, async () => {
  const { log, seen } = oddLog();
  const secret = "hush-hush-4711";
  const config = configFile({
    notes: { ...oddServer({ log, stubborn: true }), env: { API_KEY: secret } },
    resting: { ...oddServer(), disabled: true },
  });
  const trace = join(scratchFolder(), "trace.jsonl");
  const lab = await openLab(["--config", config, "--trace", trace, "--protocol", "legacy"]);

  const { on, servers } = await lab.ask("servers");
  expect(on).toEqual([servers[0].id]);
  expect(servers.map(({ name }) => name)).toEqual(expect.arrayContaining(["notes", "notes-lab"]));
  expect(seen("start")).toEqual([]);

  const { answers } = await lab.ask("call", { ids: on, request: { tool: "env" } });
  expect(answers[0].forModel).toContain('"API_KEY":"[secret]"');
  expect(answers[0].wire.map(({ direction }) => direction)).toEqual(["sent", "received"]);
  expect(JSON.stringify([servers, answers])).not.toContain(secret);
  expect(readFileSync(trace, "utf8")).toMatch(/"initialize".*"tools\/call"/s);

  const [{ pid }] = seen("start");
  lab.child.kill("SIGTERM");
  expect((await lab.done).status).toBe(143);
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("a save restarts only a server that names the file, once its calls have ended or a read hangs", {
  tags: "slow",
}, async () => {
  const { log, seen } = oddLog();
  const {
    command,
    args: [script, oddities],
  } = oddServer({ log, tools: ["slow", { name: "hang", annotations: { readOnlyHint: true } }] });
  const source = `process.argv[2] = ${JSON.stringify(oddities)}; await import("${pathToFileURL(script)}");`;
  const cwd = scratchFolder({ "s.mjs": source });
  const config = configFile({
    named: { command, cwd, args: ["s.mjs"] },
    unnamed: { command, cwd, args: ["--input-type=module", "-e", source] },
  });
  const { ask } = await openLab(["--config", config], { cwd });
  const ids = ["config-1", "config-2"];
  const states = async () => (await ask("status")).statuses.slice(0, 2).map(({ state }) => state);
  await ask("menu", { ids });
  const send = (key, name, values = {}) =>
    ask("calls/send", { key, ids: [ids[0]], action: { kind: "tool", name }, values });
  await send("k", "slow", { steps: 1, pause: 60_000 });
  await expect.poll(() => seen("tools/call")).toHaveLength(1);

  // This call may write, so it is not cut off, however long it is silent.
  writeFileSync(join(cwd, "other.js"), "");
  await sleep(3500);
  expect(await states()).toEqual(["live", "live"]);
  await ask("calls/cancel", { key: "k" });
  await expect.poll(states).toEqual(["stopped", "live"]);

  await send("h", "hang");
  await expect.poll(() => seen("tools/call")).toHaveLength(2);
  writeFileSync(join(cwd, "other.js"), "// Saved again.");
  await expect.poll(states).toEqual(["stopped", "live"]);
});

test.for(["/prompt plan", "/resource memo://plan Read it"])(
  "a 401 at %s in a chat asks for a sign-in",
  { tags: "slow" },
  async (line) => {
    const origin = await serveLoopback(async (request, response) => {
      if (request.method !== "POST") return response.writeHead(405).end();
      const { id, method, params } = await json(request);
      if (id === undefined) return response.writeHead(202).end();
      if (/\/(get|read)$/.test(method)) return response.writeHead(401).end();
      const result = {
        initialize: {
          protocolVersion: params?.protocolVersion,
          capabilities: { prompts: {}, resources: {} },
          serverInfo: { name: "remote", version: "1" },
        },
        "prompts/list": { prompts: [{ name: "plan" }] },
        "resources/list": { resources: [{ name: "plan", uri: "memo://plan" }] },
      }[method];
      const error = result ? undefined : { code: -32601, message: "No such method" };
      response.writeHead(200, { "content-type": "application/json" });
      response.end(JSON.stringify({ jsonrpc: "2.0", id, result, error }));
    });
    const { ask } = await openLab(["--config", configFile({ remote: { url: `${origin}/mcp` } })]);
    await ask("chat/send", { sides: [{ thread: "t", ids: ["config-1"] }], line, model: "manual" });
    await expect.poll(async () => (await ask("status")).statuses[0].needsSignIn).toBe(true);
  },
);

test("a call that holds a secret can be repeated", async () => {
  const { log, seen } = oddLog();
  const values = { token: "hush-hush-4711" };
  const odd = { ...oddServer({ log, tools: ["send"] }), env: { API_KEY: values.token } };
  const { ask } = await openLab(["--config", configFile({ odd })]);
  await ask("calls/send", {
    key: "a",
    ids: ["config-1"],
    action: { kind: "tool", name: "send" },
    values,
  });
  await ask("calls/repeat", { key: "b", of: "a" });
  await expect
    .poll(() => seen("tools/call").map(({ params }) => params.arguments))
    .toEqual([values, values]);
  expect((await ask("calls/get", { key: "b" })).values).toEqual({ token: "[secret]" });
});

test("side by side, each thread has a copy of the scratch data, which Reset clears", {
  tags: "slow",
}, async () => {
  const { ask } = await openLab([], { env: { LARKSPUR_HOME: scratchFolder() } });
  const ids = ["filesystem"];
  const sides = ["a", "b"].map((thread) => ({ thread, ids }));
  const run = async (line) => {
    await ask("chat/send", { sides, line, model: "manual" });
    for (const { thread } of sides)
      await expect.poll(async () => (await ask("chat/view", { thread })).isBusy).toBe(false);
    return JSON.stringify(await ask("chat/entries", { thread: "a", turns: 1 }));
  };
  await ask("start", { id: ids[0] });
  await run("/call write_file path=plan.txt content=Changed");
  expect(await run("/call read_text_file path=plan.txt")).toContain("Changed");
  const request = { tool: "read_text_file", arguments: { path: "plan.txt" } };
  expect((await ask("call", { ids, request })).answers[0].forModel).toContain("Ship on Friday.");
  await ask("reset", { id: ids[0] });
  expect(await run("/call read_text_file path=plan.txt")).toContain("Ship on Friday.");
});

test("a completion is sent with the other arguments", async () => {
  const trace = join(scratchFolder(), "trace.jsonl");
  const { ask } = await openLab(["--trace", trace]);
  const [id, uri] = ["delivery-log", "delivery://orders/{id}"];
  await ask("start", { id });
  const action = { kind: "resource", name: uri, uri };
  await ask("complete", { id, action, name: "id", value: "1058", others: { city: "Rome" } });
  expect(readFileSync(trace, "utf8")).toContain('"context":{"arguments":{"city":"Rome"}}');
});

test("every variant has an example that it and its default can be sent", {
  tags: "slow",
}, async () => {
  const { ask } = await openLab();
  const { pairs } = await ask("servers");
  expect(pairs).toContainEqual(["weather", "weather:errors-as-data"]);
  for (const ids of pairs)
    expect((await ask("menu", { ids })).actions[0].examples, ids[1]).not.toEqual([]);
});

test("a port that is in use, or is no port, is bad usage", { tags: "slow" }, async () => {
  const { url } = await openLab();
  expect(await larkspur(["lab", "--port", url.port])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(`Port ${url.port} is in use`),
  });
  expect((await larkspur(["lab", "--port", "70000"])).status).toBe(2);
});
