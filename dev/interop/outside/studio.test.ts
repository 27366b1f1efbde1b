// `npm run studio`, with a real install of LangGraph's server, through its HTTP API.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deadOrigin, serveLoopback } from "@larkspur/testing/loopback";
import { type ModelReply, serveModel } from "@larkspur/testing/model";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { afterAll, beforeAll, expect, test } from "vitest";
import { LANGGRAPH_SERVER } from "../../../cli/studio/addon.ts";
import { install } from "../../../packages/downloads/src/install.ts";

const MAIN = new URL("../../../cli/studio/main.ts", import.meta.url);
const LOOPBACK_ONLY = new URL("loopback-only.ts", import.meta.url);
const STUDIO = "https://smith.langchain.com";

const scratch = mkdtempSync(join(tmpdir(), "larkspur-test-"));
const addons = process.env.LARKSPUR_ADDONS ?? scratch;
beforeAll(() => install(LANGGRAPH_SERVER, { ...process.env, LARKSPUR_ADDONS: addons }), 600_000);
afterAll(() => rmSync(scratch, { recursive: true, force: true }), 60_000);

/** A model that calls the tool that the user names, and then reports its result. */
function reply({ messages }): ModelReply {
  const { role, content } = messages.at(-1);
  const [, tool, times = "1"] = /^call (\w+)(?: (\d+) times)?$/.exec(content) ?? [];
  if (role !== "user" || !tool) return `Heard: ${content}`;
  return { calls: Array.from({ length: Number(times) }, (_, index) => [tool, { index }]) };
}

const freePort = async (): Promise<string> => new URL(await deadOrigin()).port;
const say = (content: string) => ({ input: { messages: [{ role: "user", content }] } });
const answer = (text: string) => ({ command: { resume: { answer: text } } });
const contents = ({ messages }): string[] => messages.map(({ content }) => content);
const question = (result) => result.__interrupt__?.[0].value;

/** Starts the command on a server that logs its calls. `start` starts it again, as it was. */
async function studio(...extra: string[]) {
  const { log, seen } = oddLog();
  const model = await serveModel(reply);
  const [port, home, cwd] = [await freePort(), scratchFolder(), scratchFolder()];
  const url = `http://127.0.0.1:${port}`;
  const args = ["--port", port, "--config", configFile({ odd: oddServer({ log }) }), ...extra];
  const traces: unknown[] = [];
  const env = {
    ...model.env,
    LARKSPUR_HOME: home,
    LARKSPUR_ADDONS: addons,
    NODE_OPTIONS: `--import=${LOOPBACK_ONLY}`,
    // Any trace would arrive here.
    LANGSMITH_TRACING: "true",
    LANGSMITH_ENDPOINT: await serveLoopback((request, response) => {
      traces.push(request.url);
      response.end("{}");
    }),
  };

  async function start() {
    const running = startScript(MAIN, args, { env, cwd });
    const { output, done } = running;
    const isReady = (): boolean => output.stdout.includes("Ctrl-C");
    await Promise.race([expect.poll(isReady).toBe(true), done]);
    expect(output.stdout, output.stderr).toContain(`${STUDIO}/studio?baseUrl=${url}`);
    return running;
  }

  async function api(path: string, body?: object) {
    const headers = { "content-type": "application/json" };
    const post = body && { method: "POST", headers, body: JSON.stringify(body) };
    const response = await fetch(url + path, post);
    const text = await response.text();
    expect(response.status, text).toBe(200);
    return JSON.parse(text);
  }

  async function thread() {
    const path = `/threads/${(await api("/threads", {})).thread_id}`;
    return {
      path,
      run: (body: object) => api(`${path}/runs/wait`, { assistant_id: "larkspur", ...body }),
      state: () => api(`${path}/state`),
      history: () => api(`${path}/history`, { limit: 1000 }),
    };
  }

  const calls = (): number => seen("tools/call").length;
  return { ...(await start()), url, port, home, cwd, start, api, thread, seen, calls, traces };
}

test("answers, reads a resource, and describes its graph", async () => {
  const { api, thread } = await studio("--server", "handbook");
  const { run } = await thread();
  expect(contents(await run(say("hello")))).toEqual(["hello", "Heard: hello"]);

  const uri = "handbook://refund-policy";
  expect(question(await run(say(`/resource ${uri}`)))).toMatchObject({ kind: "task", uri });
  const [, , attached, last] = contents(await run(answer("Summarise it.")));
  expect(attached).toContain(uri);
  expect(last).toMatch(/^Heard: .*Summarise it\./s);

  const [{ assistant_id: id }] = await api("/assistants/search", {});
  const { nodes, edges } = await api(`/assistants/${id}/graph?xray=true`);
  expect(nodes.map((node) => node.id)).toEqual(expect.arrayContaining(["agent", "tools"]));
  expect(edges).toContainEqual({ source: "approve", target: "tools", conditional: true });
  expect(await api(`/assistants/${id}/subgraphs`)).toEqual({});
  const { input_schema, state_schema } = await api(`/assistants/${id}/schemas`);
  expect(input_schema.properties).toEqual({ messages: { langgraph_type: "messages" } });
  expect(state_schema.properties).toHaveProperty("always");
});

test("a call waits for approval and runs once, and always holds for its thread", async () => {
  const { thread, calls, seen, traces, child, done } = await studio();
  const { run, state } = await thread();
  const asked = { kind: "approval", server: "odd", tool: "tick" };

  expect(question(await run(say("call tick")))).toMatchObject(asked);
  expect(contents(await run(answer("no"))).at(-1)).toContain("the user refused");
  expect(question(await run(say("call tick")))).toMatchObject(asked);
  expect(calls()).toBe(0);
  expect(contents(await run(answer("once"))).at(-1)).toBe("Heard: 0");
  expect(question(await run(say("call tick")))).toMatchObject(asked);
  expect(contents(await run(answer("always"))).at(-1)).toBe("Heard: 1");
  expect(contents(await run(say("call tick"))).at(-1)).toBe("Heard: 2");

  const { always } = (await state()).values;
  expect(always).toHaveLength(1);
  const input = { ...say("call tick").input, always };
  expect(question(await (await thread()).run({ input }))).toMatchObject(asked);

  child.kill();
  await done;
  expect([calls(), seen("start").length, traces]).toEqual([3, 1, []]);
});

test("messages, a question and the marks of calls outlast a restart", async () => {
  const { thread, calls, start, child, done, home, cwd, port } = await studio();
  const { run, state, history } = await thread();
  await run(say("call tick"));
  await run(answer("once"));
  await run(say("call tick"));
  const [before, steps] = [await state(), await history()];
  expect(contents(before.values)).toEqual(["call tick", "", "0", "Heard: 0", "call tick", ""]);
  const lengths = steps.map(({ values }) => values.messages.length);
  expect([...new Set(lengths)]).toEqual([6, 5, 4, 3, 2, 1, 0]);

  child.kill("SIGINT");
  await done;
  await start();
  expect([await state(), await history()]).toEqual([before, steps]);
  expect(contents(await run(answer("once")))).toHaveLength(8);
  expect(calls()).toBe(2);

  // This is Studio's "re-run from here", at the step before the first call.
  const { checkpoint_id } = steps.find(({ next }) => next[0] === "tools").checkpoint;
  expect(contents(await run({ checkpoint_id })).at(-1)).toContain("its outcome is unknown");
  expect(calls()).toBe(2);
  expect([readdirSync(cwd), readdirSync(join(home, "studio", port))]).toEqual([
    [],
    [".langgraph_api"],
  ]);
});

test("Ctrl-C in a call leaves no process, and a restart does not repeat the call", async () => {
  const { api, thread, calls, seen, start, child, done } = await studio("--approve", "all");
  const { path, state, run } = await thread();
  await api(`${path}/runs`, { assistant_id: "larkspur", ...say("call hang") });
  await expect.poll(calls).toBe(1);

  child.kill("SIGINT");
  expect((await done).status).toBe(130);
  expect(() => process.kill(seen("start")[0].pid, 0)).toThrow("ESRCH");

  await start();
  expect(contents(await run(say("hello"))).at(-1)).toBe("Heard: hello");
  const results = (await state()).values.messages.filter(({ type }) => type === "tool");
  expect(results.map(({ artifact }) => artifact.ran)).toEqual(["unknown"]);
  expect(calls()).toBe(1);
});

test("a call is not repeated when SIGKILL takes its thread back to the question", async () => {
  const { thread, calls, start, child, done, home, port } = await studio();
  const { run } = await thread();
  await run(say("call tick"));
  child.kill("SIGINT");
  await done;
  const [stored, atQuestion] = [join(home, "studio", port), scratchFolder()];
  cpSync(stored, atQuestion, { recursive: true });

  const second = await start();
  await run(answer("once"));
  second.child.kill("SIGKILL");
  await second.done;
  // On a slow machine the server may have had time to save, so this undoes that.
  cpSync(atQuestion, stored, { recursive: true });

  await start();
  expect(contents(await run(answer("once"))).at(-1)).toContain("its outcome is unknown");
  expect(calls()).toBe(1);
});

test("a turn may take more than LangGraph's usual 25 steps", async () => {
  const { run, history } = await (await studio("--approve", "all")).thread();
  expect(contents(await run(say("call tick 20 times"))).at(-1)).toBe("Heard: 19");
  expect((await history()).length).toBeGreaterThan(40);
});

// docs/library.md warns of this.
test("a caller who writes the state can skip an approval", async () => {
  const { api, thread, calls } = await studio();
  const first = await thread();
  await first.run(say("call tick"));
  const [call] = (await first.state()).values.calls;
  await first.run({ command: { goto: "tools" } });
  expect(calls()).toBe(0);

  const always = [JSON.stringify([call.server, call.tool, call.hash])];
  const second = await thread();
  await second.run(say("hello"));
  await api(`${second.path}/state`, { values: { always } });
  await second.run(say("call tick"));
  expect(calls()).toBe(1);

  const third = await thread();
  await third.run(say("hello"));
  await third.run({ command: { update: { always } } });
  await third.run(say("call tick"));
  expect(calls()).toBe(2);
});

test("only Studio's page gets a CORS grant, and other pages are refused", async () => {
  const { api, url } = await studio();
  const grant = async (origin: string): Promise<string | null> => {
    const headers = { origin, "access-control-request-method": "POST" };
    const response = await fetch(`${url}/threads`, { method: "OPTIONS", headers });
    return response.headers.get("access-control-allow-origin");
  };
  expect([await grant(STUDIO), await grant("https://example.com")]).toEqual([STUDIO, null]);

  // A browser sends a plain-text POST without asking for a grant first.
  const post = async (headers: Record<string, string>): Promise<number> =>
    (await fetch(`${url}/threads`, { method: "POST", headers, body: "{}" })).status;
  expect(await post({ origin: "https://example.com" })).toBe(403);
  expect(await post({ origin: "https://example.com", "x-auth-scheme": "langsmith" })).toBe(403);
  expect(await api("/threads/search", {})).toEqual([]);
  expect(await post({ origin: STUDIO, "x-auth-scheme": "langsmith" })).toBe(200);

  const renamed = new Promise((resolve) =>
    get(`${url}/ok`, { headers: { host: "example.com" } }, (response) =>
      resolve(response.resume().statusCode),
    ),
  );
  expect(await renamed).toBe(403);
});

test.for([
  [["--port", "http"], "from 1 to 65535"],
  [["--approve", "some"], "ask, all, none"],
  [["--server", "wether"], '"wether" is no bundled server'],
  [["--server", "notes --colour"], "--colour"],
  [["--config", "missing.json"], "missing.json"],
  [["--server", "notes", "--model", "gpt"], '"gpt" names no model'],
  [["--server", "notes", "--model", "manual"], "needs the chat's terminal"],
  [["--server", "notes"], "Add --yes to download it"],
] as const)("%j is refused before any download", async ([args, cause]) => {
  const home = scratchFolder();
  const env = { ...(await serveModel()).env, LARKSPUR_HOME: home };
  const outcome = await startScript(MAIN, ["--port", await freePort(), ...args], { env }).done;
  expect(outcome).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
  expect(readdirSync(home, { recursive: true }).join()).not.toContain("addons");
});

test("a port that is in use is refused", async () => {
  const { port } = new URL(await serveLoopback(() => {}));
  expect(await startScript(MAIN, ["--port", port]).done).toEqual({
    status: 2,
    stdout: "",
    stderr: `studio: Port ${port} is in use. Choose another with --port.\n`,
  });
});

test("the add-on has the client's version of LangGraph", () => {
  const manifest = readFileSync(new URL("../../../client/package.json", import.meta.url), "utf8");
  const name = "@langchain/langgraph";
  expect(LANGGRAPH_SERVER.packages[name]).toBe(JSON.parse(manifest).dependencies[name]);
});
