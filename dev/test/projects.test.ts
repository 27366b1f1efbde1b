// The course's small projects, run where they are. dev/interop/outside installs and runs copies of them.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { isBuiltin } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { serveArxiv } from "@larkspur/testing/arxiv";
import { deadOrigin, serveLoopback } from "@larkspur/testing/loopback";
import { serveModel } from "@larkspur/testing/model";
import { node20 } from "@larkspur/testing/old-node";
import { larkspur, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { openTerminal } from "@larkspur/testing/terminal";
import { serveOpenMeteo } from "@larkspur/testing/weather";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const CLONE = new URL("../../cli/launcher/clone.js", import.meta.url);
const NAMES = [
  "delivery-resource",
  "handbook-retriever",
  "many-servers",
  "notes-search",
  "weather-prompt",
];

const fileOf = (name, file = "") => join(ROOT, "projects", name, file);
const read = (name, file) => fs.readFileSync(fileOf(name, file), "utf8");
const sourcesOf = (name) => fs.globSync("*.ts", { cwd: fileOf(name) });
const onNode20 = (context) => [dirname(node20(context)), process.env.PATH].join(delimiter);

/** Pipes the lines through a chat, from some other folder. No default leads past loopback. */
async function chat(name, lines, env) {
  const safe = { OPEN_METEO_URL: await deadOrigin(), SERVER_CONFIG: "none", NOTES_DIR: "none" };
  const { child, done } = startScript(pathToFileURL(fileOf(name, "chat.ts")), [], {
    env: { ...safe, ...env },
  });
  child.stdin.end(lines.join("\n"));
  return done;
}

const sent = (model) => model.requests.at(-1).messages.map(({ content }) => content);

test.for(NAMES)("%s passes its own tests", { tags: "slow" }, async (name) => {
  const { status, stdout } = await startScript(CLONE, ["project", name, "test"]).done;
  expect(stdout).toMatch(/pass [1-9]\d*\n.*fail 0\n/);
  expect(status).toBe(0);
});

test.for(NAMES)("%s is short, and stands alone", (name) => {
  const code = sourcesOf(name)
    .filter((file) => !file.endsWith(".test.ts"))
    .map((file) => read(name, file));
  expect(code.join("").match(/\n/g).length).toBeLessThanOrEqual(300);

  const { dependencies, devDependencies } = JSON.parse(read(name, "package.json"));
  for (const [used, range] of Object.entries({ ...dependencies, ...devDependencies })) {
    expect(`${used} ${range}`).toMatch(
      /^(@langchain\/(core|langgraph|mcp-adapters|openai)|@modelcontextprotocol\/sdk|zod|@types\/node) \^\d/,
    );
  }
  const imports = sourcesOf(name).flatMap((file) =>
    Array.from(read(name, file).matchAll(/\b(?:from|import)[ (]"(.+?)"/g), ([, path]) => path),
  );
  const isOwn = (path) =>
    isBuiltin(path) ||
    /^\.\/[\w-]+\.ts$/.test(path) ||
    /^(@[^/]+\/)?[^/]+/.exec(path)[0] in dependencies;
  expect(imports).toContain("zod");
  expect(imports.filter((path) => !isOwn(path))).toEqual([]);
});

test.for(["check-node.js", "model.ts", "offline.ts", "terminal.ts", "text.ts", "weather.ts"])(
  "a fix to %s reaches every project that has it",
  (file) => {
    const copies = NAMES.filter((name) => fs.existsSync(fileOf(name, file)));
    expect(new Set(copies.map((name) => read(name, file))).size).toBe(1);
  },
);

test("many-servers pins the versions that the clone's own config does", () => {
  const pins = (text) => text.match(/[\w-]+(@|==)\d[\d.]+/g);
  const ours = pins(fs.readFileSync(join(ROOT, "server_config.json"), "utf8"));
  expect(ours).toHaveLength(2);
  expect(pins(read("many-servers", "server_config.json"))).toEqual(ours);
});

test.for([[], ["wether"], ["../cli"], ["notes-search", "tests"]])(
  "npm run project lists the names after a slip (%#)",
  async (args) => {
    const { status, stderr } = await startScript(CLONE, ["project", ...args]).done;
    expect([status, stderr]).toEqual([2, expect.stringContaining(`are ${NAMES.join(", ")}.`)]);
  },
);

test("on Node 20, a project names the Node that it needs, and the clone runs it anyway", {
  tags: "slow",
}, (context) => {
  const env = {
    PATH: onNode20(context),
    HOME: process.env.HOME,
    LARKSPUR_NODE: process.execPath,
    npm_config_update_notifier: "false",
  };
  const npm = (cwd, ...args) =>
    spawnSync("npm", ["--silent", ...args], { cwd, env, encoding: "utf8" });

  for (const script of ["start", "test"]) {
    expect(npm(fileOf("weather-prompt"), script)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^This project needs Node .*22\.18.* v20\..*\n$/),
    });
  }
  expect(npm(ROOT, "run", "project", "--", "weather-prompt")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^.*OPENAI_API_KEY.*larkspur model.*\n.*OPENAI_BASE_URL=.*\n$/),
  });
});

test("weather-prompt routes /prompt, and goes on after each kind of failure", async () => {
  const model = await serveModel([
    { status: 400, message: "Bad key sk-loopback-0123456789abcdef\u001b[2J" },
    { calls: [["get_weather", "{not JSON"]] },
    {
      calls: [
        ["get_weather", { location: "New York" }],
        ["get_weather", { location: "Atlantis" }],
      ],
    },
    "New York is mild.",
  ]);
  const prompt = "/prompt compare_weather_prompt";
  const lines = [
    "/prompt",
    `${prompt} New York Paris`,
    `${prompt} "New York`,
    "one",
    "two",
    "",
    `${prompt} "New York" Atlantis`,
    "Thanks",
  ];
  const { status, stdout, stderr } = await chat("weather-prompt", lines, {
    ...model.env,
    ...(await serveOpenMeteo()).env,
  });

  expect(stdout.split("\n").slice(1)).toEqual([
    "Error: Name a prompt: compare_weather_prompt",
    expect.stringContaining(`Error: Type ${prompt} location_a location_b`),
    expect.stringContaining(`Error: Type ${prompt} location_a location_b`),
    expect.stringMatching(/^Error: .*Bad key \[key\]\[2J$/),
    expect.stringContaining("OPENAI_BASE_URL"),
    expect.stringContaining("garbled a call"),
    expect.stringContaining('weather in "New York" and "Atlantis"'),
    '  calling get_weather {"location":"New York"}',
    '  calling get_weather {"location":"Atlantis"}',
    expect.stringMatching(/get_weather returned: .*"temperature":21.*"wind_speed":5/),
    expect.stringContaining('get_weather failed: No place matches "Atlantis"'),
    "New York is mild.",
    "Heard: Thanks",
    "",
  ]);
  expect(sent(model)).toHaveLength(6);
  expect(sent(model)[0]).toMatch(/^Compare the current weather/);
  expect(stderr).not.toContain(model.env.OPENAI_API_KEY);
  expect(status).toBe(0);
});

test.for(["weather-prompt", "delivery-resource"])(
  "%s offline gives weather that says that it is made up",
  { tags: "slow" },
  async (name) => {
    const calls = ["new york", "Paris, Texas"].map((location) => ["get_weather", { location }]);
    const model = await serveModel([{ calls }]);
    const env = { ...model.env, OPEN_METEO_URL: await deadOrigin() };
    const { child, done } = startScript(CLONE, ["project", name, "offline"], { env });
    child.stdin.end("Weather?");
    const { status, stdout } = await done;

    expect(stdout).toMatch(/returned: .*"New York \(made-up figures\)".*"temperature":21/);
    expect(stdout).toContain("failed: Offline, the only places are Denver, New York, Paris.");
    expect(stdout).not.toContain("Open-Meteo");
    expect(status).toBe(0);
  },
);

test("the word offline is never passed over", async () => {
  const misspelt = startScript(pathToFileURL(fileOf("weather-prompt", "offline.ts")), ["ofline"]);
  expect((await misspelt.done).stderr).toContain('The only option is offline, not "ofline".');
  const misplaced = startScript(CLONE, ["project", "notes-search", "server", "offline"]);
  expect((await misplaced.done).stderr).toContain("leave out the word offline");
});

test("delivery-resource keeps the log, and forgets a turn that never ended", {
  tags: "slow",
}, async () => {
  const model = await serveModel(({ messages }) =>
    messages.some(({ content }) => content === "Loop")
      ? { calls: [["get_weather", { location: "Denver" }]] }
      : "Done.",
  );
  const lines = [
    "Loop",
    "/resource",
    "/resource file://nope",
    "/resource file://delivery_log",
    "Loop",
    "Which is late?",
    "Why?",
  ];
  // For this name, ChatOpenAI would choose the Responses API.
  const { status, stdout } = await chat("delivery-resource", lines, {
    ...model.env,
    OPENAI_MODEL: "gpt-5.6",
  });

  expect(stdout).toMatch(
    /Open-Meteo did not answer.*Recursion limit.*Give just a URI.*not found.*Recursion limit/s,
  );
  expect(sent(model)).toEqual([
    expect.stringContaining("Order #10586: Delayed by snow in Denver"),
    "What shall I do with it?",
    "Which is late?",
    "Done.",
    "Why?",
  ]);
  expect([status, model.refusals]).toEqual([0, []]);
});

test("handbook-retriever attaches the policy, and passes on a missing index", {
  tags: "slow",
}, async () => {
  const model = await serveModel(["One.", { calls: [["search_handbook", { query: "refund" }]] }]);
  const HANDBOOK_DIR = scratchFolder({ "refund-policy.md": "" });
  const lines = [
    "/help",
    "/resource handbook://nope",
    "/resource handbook://refund-policy Sum up.",
    '/prompt answer_with_citations "Who pays?"',
  ];
  const { stdout } = await chat("handbook-retriever", lines, { ...model.env, HANDBOOK_DIR });

  expect(stdout).toMatch(/Error: Type \/prompt.*\nError: .*not found/);
  expect(sent(model)[0]).toMatch(/^handbook:\/\/refund-policy:\s+Sum up\.$/);
  expect(sent(model)[2]).toMatch(/Question: Who pays\?$/);
  expect(stdout).toContain("search_handbook failed: index not loaded");
});

test("a base URL needs no key, and a long input loses no line", { tags: "slow" }, async () => {
  const origin = await serveLoopback((_, response) => {
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices: [{ message: { role: "assistant", content: "Hi." } }] }));
  });
  const lines = ["Hello", ...Array(3000).fill(""), "Bye"];
  const { status, stdout } = await chat("notes-search", lines, { OPENAI_BASE_URL: `${origin}/v1` });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/\nHi\.\nHi\.\n$/)]);
});

test("many-servers reports a failed server, and gives the others no key", {
  tags: "slow",
}, async () => {
  const research = { command: process.execPath, args: [fileOf("many-servers", "server.ts")] };
  const nosy = {
    command: process.execPath,
    args: ["-e", "console.error(Object.keys(process.env))"],
  };
  const config = `\uFEFF${JSON.stringify({ mcpServers: { nosy, research } })}`;
  const SERVER_CONFIG = join(scratchFolder({ "c.json": config }), "c.json");
  const model = await serveModel([
    { calls: [["research_search_papers", { topic: "quantum computing" }]] },
  ]);
  const env = { ...model.env, ...(await serveArxiv()).env, SERVER_CONFIG };
  const { status, stdout, stderr } = await chat("many-servers", ["Find papers"], env);

  expect(stdout).toContain("Going on without nosy.");
  expect(JSON.parse(sent(model).at(-1)).papers.map(({ id }) => id)).toEqual([
    "2401.00001v2",
    "quant-ph/0201001v1",
  ]);
  expect(stderr).toContain("ARXIV_URL");
  expect(stderr).not.toContain("OPENAI");
  expect(status).toBe(0);
});

test("npm run project hands the terminal to the chat", { tags: "slow" }, async (context) => {
  const model = await serveModel([{ calls: [["delete", { title: "Old" }]] }]);
  const NOTES_DIR = scratchFolder({ "Old.md": "Gone soon." });
  const terminal = openTerminal(
    context,
    ["project", "notes-search"],
    { ...model.env, NOTES_DIR },
    CLONE,
  );
  await terminal.waitFor(/\n>$/);
  terminal.type("Delete Old");
  await terminal.waitFor(/Heard: deleted: Old\n>$/);
  terminal.press("C-d");
  await terminal.waitFor(/\[exit 0\]/);
  expect(fs.readdirSync(NOTES_DIR)).toEqual([".trash"]);
});

test("new --project lends its Node to a terminal that has only Node 20", {
  tags: "slow",
}, async (context) => {
  const args = ["new", "my notes", "--project", "notes-search"];
  const cwd = scratchFolder();
  const PATH = onNode20(context);
  const { stdout } = await larkspur(args, { cwd, env: { PATH } });
  const steps = stdout.match(/^ {2}(cd|export) .*/gm);
  const script = [...steps, "node check-node.js && pwd"].join("\n");
  expect(spawnSync("sh", ["-c", script], { env: { PATH }, encoding: "utf8" }).stdout).toBe(
    `${join(cwd, "my notes")}\n`,
  );
});
