// All that comes before a local model runs. dev/interop/outside has the tests that run one.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addonFolder } from "@larkspur/downloads/addon";
import { chat as spawnChat } from "@larkspur/testing/chat";
import { chat, larkspur } from "@larkspur/testing/in-process";
import { deadOrigin, serveLoopback } from "@larkspur/testing/loopback";
import { configFile } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { openTerminal } from "@larkspur/testing/terminal";
import { expect, test } from "vitest";
import { runtimeFor } from "../src/runtime.ts";

const noServers = () => ["--config", configFile({})];
const WEIGHTS = Buffer.from("GGUF".repeat(500_000));

/** A hub with one repository, `own/model`. A download of it stalls half-way if `stalls` is set. */
async function serveHub(files: string[], { stalls = false } = {}) {
  const requests: string[] = [];
  const origin = await serveLoopback(({ method, url, headers: { range } }, response) => {
    requests.push([method, url, range].filter(Boolean).join(" "));
    if (url.startsWith("/api/models/own/model/tree/"))
      return response.end(JSON.stringify(files.map((path) => ({ type: "file", path }))));
    if (!files.some((path) => url === `/own/model/resolve/main/${path}`))
      return response.writeHead(404).end();

    const rest = WEIGHTS.subarray(Number(/\d+/.exec(range ?? "0")));
    const etag = createHash("sha256").update(WEIGHTS).digest("hex");
    response.writeHead(range ? 206 : 200, { etag, "content-length": rest.length });
    const isStalled = stalls && method === "GET" && !range;
    return isStalled ? response.write(rest.subarray(0, 1e6)) : response.end(rest);
  });
  const env = {
    HF_ENDPOINT: origin,
    LARKSPUR_HOME: scratchFolder(),
    LARKSPUR_MODEL: "",
    npm_config_registry: origin,
  };
  return { requests, env };
}

/** Installs a runtime that loads no model. Unless `loads` is set, its own native part fails too. */
function skipRuntime(env, { loads = true } = {}): void {
  const folder = addonFolder(runtimeFor(), env);
  const source = `
    const fail = async (text) => { throw new Error(text); };
    const llama = { loadModel: () => fail("Not a model") };
    export default () => ({ getLlama: async () => ${loads} ? llama : fail("NoBinaryFoundError") });`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "load.mjs"), source);
}

test.for([
  [[], /Qwen3-1\.7B-Q8_0\.gguf \(1\.8 GB\).*runtime \(\d+ MB\)/],
  [["--model", "local:own/model"], /own\/model/],
])("with no terminal, %j fails with the choices and contacts no host", async ([args, named]) => {
  const { env, requests } = await serveHub(["m.gguf"]);
  const { status, stdout, stderr } = await larkspur([...noServers(), ...args], {
    env,
    input: "y\n",
  });
  expect(stderr).toMatch(named);
  expect(stderr).toMatch(/--yes.*OPENAI_API_KEY.*ollama:NAME.*manual/);
  expect([status, stdout, requests]).toEqual([2, "", []]);
});

test("declined, it contacts no host and the chat goes on in manual", {
  tags: "slow",
}, async (context) => {
  const { env, requests } = await serveHub([]);
  const terminal = openTerminal(context, noServers(), env);
  await terminal.waitFor(/1\.8 GB.*Download\? \[y\/N\]$/s);
  terminal.type("");
  await terminal.waitFor(/declined.*Model +manual \(you play the model\).*you>$/s);
  expect(requests).toEqual([]);
});

test("a model that can't be had is manual in a terminal, and a failure in a script", {
  tags: "slow",
}, async (context) => {
  const env = { HF_ENDPOINT: await deadOrigin(), LARKSPUR_MODEL: "" };
  const terminal = openTerminal(context, [...noServers(), "--yes"], env);
  await terminal.waitFor(/Can't reach 127.*Model +manual.*you>$/s);

  const { status, stderr, answer } = await chat([...noServers(), "--yes"], ["Hi", "Hello"], env);
  expect([status, answer]).toEqual([2, ""]);
  expect(stderr).toMatch(/Can't reach 127.*--model manual/s);
});

test("a download that is cancelled goes on from there, and is then found offline", {
  tags: "slow",
}, async (context) => {
  const { env, requests } = await serveHub(["m.gguf"], { stalls: true });
  skipRuntime(env);
  const args = [...noServers(), "--model", "local:own/model"];
  const terminal = openTerminal(context, args, env);
  await terminal.waitFor(/m\.gguf \(2 MB\) from own\/model.*\[y\/N\]$/s);
  terminal.type("y");
  await terminal.waitFor("50%");
  terminal.press("C-c");
  await terminal.waitFor(/Cancelled.*Model +manual.*you>$/s);

  await spawnChat([...args, "--yes"], [], env);
  expect(requests.at(-1)).toMatch(/^GET .* bytes=[1-9]\d*-$/);
  const file = join(env.LARKSPUR_HOME, "cache/models/own/model/m.gguf");
  expect(readFileSync(file).equals(WEIGHTS)).toBe(true);

  requests.length = 0;
  expect((await spawnChat(args, [], env)).notices).toEqual(["Loading m.gguf…"]);
  expect(requests).toEqual([]);
});

test.for(["own/model", "m.gguf"])(
  "with a runtime that can't load, %s is not downloaded or blamed",
  async (name) => {
    const { env, requests } = await serveHub(["m.gguf"]);
    skipRuntime(env, { loads: false });
    const args = [...noServers(), "--yes", `--model=local:${name}`];
    const { stderr } = await larkspur(args, { env, cwd: scratchFolder({ "m.gguf": "GGUF" }) });
    expect(stderr).toMatch(/runtime for local models can't load.* It needs .*--model manual/s);
    expect(stderr).not.toContain("Can't load");
    expect(requests.filter((request) => /^GET .*\.gguf/.test(request))).toEqual([]);
  },
);

const MANY = ["mmproj-Q4_K_M.gguf", "m-BF16.gguf", "m-F16.gguf", "m.q4_k_m.gguf", "x/m-IQ2_S.gguf"];

test.for([
  ["own/model", MANY, "Loading m.q4_k_m.gguf"],
  ["own/model:f16", MANY, "Loading m-F16.gguf"],
  ["own/model:x/m-IQ2_S.gguf", MANY, "Loading m-IQ2_S.gguf"],
  ["own/model:Q5", MANY, /has no Q5.*m-BF16\.gguf, m-F16/],
  ["own/model", ["a.gguf", "b.gguf"], /several models.*a\.gguf, b\.gguf/],
  ["own/model", ["m-00001-of-00002.gguf", "m-00002-of-00002.gguf"], "one part of several"],
  ["own/model", ["model.safetensors"], /no GGUF file.*convert_hf_to_gguf/],
  ["own/other", MANY, /HTTP 404.*Check the name/],
])("local:%s among %j", async ([name, files, expected]) => {
  const { env } = await serveHub(files);
  skipRuntime(env);
  const { stderr } = await larkspur([...noServers(), "--yes", `--model=local:${name}`], { env });
  expect(stderr).toMatch(expected);
});

test.for([
  ["raw", /raw has no GGUF file.*convert_hf_to_gguf/],
  ["raw/model.safetensors", /is not a GGUF file.*convert_hf_to_gguf/],
  ["raw/missing.gguf", "it does not exist"],
  ["good", /needs a download: its runtime \(\d+ MB\)\. Add --yes/],
])("the path %s is checked before anything is installed", async ([path, expected]) => {
  const { env, requests } = await serveHub([]);
  const cwd = scratchFolder({ "raw/model.safetensors": "{}", "good/my model.gguf": "GGUF" });
  const outcome = await larkspur([...noServers(), `--model=local:${path}`], { env, cwd });
  expect(outcome.stderr).toMatch(expected);
  expect([outcome.status, requests]).toEqual([2, []]);
});

test("the runtime takes one build, and none for a GPU that the machine may lack", () => {
  const builds = (machine) => Object.keys(runtimeFor(machine).packages).slice(1);
  expect(["linux-x64", "darwin-arm64"].map(builds)).toEqual([
    ["@node-llama-cpp/linux-x64"],
    ["@node-llama-cpp/mac-arm64-metal"],
  ]);
  expect(() => runtimeFor("aix-ppc64")).toThrow("no build for aix-ppc64");
});

test.for([
  ["manual", "you play the model"],
  ["script:s.json", "a replay, not a model"],
])("%s is labelled wherever its replies appear", async ([model, label]) => {
  const cwd = scratchFolder({ "s.json": '[{"text": "Hello"}]' });
  const env = { LARKSPUR_HOME: scratchFolder() };
  const args = [...noServers(), "--model", model, "--thread", "t", "--trace", "trace.jsonl"];
  const { notices, events } = await chat(args, ["Hi", "Hello"], env, cwd);
  const trace = readFileSync(join(cwd, "trace.jsonl"), "utf8").split("\n");
  const threads = async (action) => (await larkspur(["threads", action, "t"], { env })).stdout;

  expect([
    notices[0],
    events.find(({ type }) => type === "turn_end").model,
    trace.find((line) => line.includes("model_reply")),
    await threads("show"),
    await threads("export"),
  ]).toEqual(Array(5).fill(expect.stringContaining(label)));
});
