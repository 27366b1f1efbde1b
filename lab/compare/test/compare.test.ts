import { readdirSync } from "node:fs";
import { filesystemServer } from "@larkspur/testing/chat";
import { larkspur } from "@larkspur/testing/in-process";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { larkspur as spawnLarkspur } from "@larkspur/testing/program";
import { unicodeForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

async function compare(args, calls = undefined) {
  const text = Array.isArray(calls) ? JSON.stringify(calls) : calls;
  const cwd = scratchFolder(text ? { "calls.json": text } : {});
  const all = ["compare", "--json", ...args, ...(text ? ["--calls", "calls.json"] : [])];
  const { stdout, ...outcome } = await larkspur(all, { cwd });
  return { ...outcome, ...JSON.parse(stdout || "{}") };
}

test.for([
  ["weather:errors-as-data", /isError: true.*success.*An error is returned as a success/s],
  ["weather:app", /get_forecast: _meta was not set.*Views only in B: get_forecast/s],
  ["weather:sdk-v1", /Protocol +2026-07-28 +2025-/],
  ["delivery-log:per-line", /A sends 1 text\/plain block, and B sends 9/],
  ["notes:protocol-errors", /-32601.*-32602.*-32603/s],
  ["restaurant:granular", /only in B: list_restaurants, check_availability, create_booking/],
  ["restaurant:vague", /The description is vague: process_request/],
])(
  "%s teaches its lesson on one screen, and leaves the user's data alone",
  { tags: "slow" },
  async ([variant, lesson]) => {
    const env = { LARKSPUR_HOME: scratchFolder(), TMPDIR: scratchFolder() };
    const { status, stdout } = await spawnLarkspur(["compare", variant.split(":")[0], variant], {
      env,
    });
    expect([status, stdout]).toEqual([1, expect.stringMatching(lesson)]);
    expect(stdout.split("\n").length).toBeLessThan(35);
    expect(readdirSync(env.LARKSPUR_HOME)).toEqual([]);
    expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith("larkspur"))).toEqual([]);
  },
);

test("the JSON holds each side's reply, and flags only the side that hides its error", async () => {
  const { calls, findings, same } = await compare(["weather", "weather:errors-as-data"]);
  expect(calls).toMatchObject([
    { request: { tool: "get_weather" }, a: { isError: true }, b: { isError: false }, same: false },
    { same: true },
  ]);
  expect(findings.filter(({ rule }) => rule === "error-as-success")).toMatchObject([
    { server: "weather:errors-as-data", tool: "get_weather" },
  ]);
  expect(same).toBe(false);
});

test("a server is the same as itself, even when its calls write", async () => {
  expect(await compare(["restaurant", "restaurant"])).toMatchObject({
    status: 0,
    same: true,
    definitions: [],
    calls: { length: 4 },
  });
});

test("filesystem 2.3.0 adds two tools to 2.0.1, and tokens", { tags: "slow" }, async () => {
  const folder = scratchFolder();
  const config = configFile({
    old: filesystemServer(folder),
    new: filesystemServer(folder, "server-filesystem-2.3"),
  });
  const { stdout } = await larkspur(["compare", "old", "new", "--config", config]);
  expect(stdout).toContain("Tools only in B: append_file, copy_file");
  expect(stdout).toContain("B costs 1,233 more tokens (73%)");
});

test("it calls only what it was given, and a server that dies is an outcome", async () => {
  const { log, seen } = oddLog();
  const sides = ["a", "b", "--config", configFile({ a: oddServer({ log }), b: oddServer() })];
  expect(await compare(sides)).toMatchObject({ status: 0, calls: [] });
  expect((await compare(["notes", "notes:protocol-errors --dir ."])).calls).toEqual([]);
  expect(seen("tools/call")).toEqual([]);

  const { calls } = await compare(sides, [
    { tool: "die" },
    { tool: "reply" },
    { resource: "a://b" },
  ]);
  expect(calls).toMatchObject([
    { same: false, a: { error: { message: expect.stringContaining("status 7") } } },
    { same: true },
    { same: true, a: { error: { code: -32601 } } },
  ]);
  expect(seen("tools/call").map(({ params }) => params.name)).toEqual(["die", "reply"]);
});

test("a calls file gives one result however it was saved", { tags: "slow" }, async () => {
  const text = '// Mine\n[{"tool": "reply", "arguments": {"note": "un café, s’il vous plaît"}},]\n';
  const config = configFile({ odd: oddServer() });
  for (const [, bytes] of unicodeForms(text)) {
    const { calls } = await compare(["odd", "odd", "--config", config], bytes);
    expect(calls).toMatchObject([{ a: { note: "un café, s’il vous plaît" } }]);
  }
});

test.for([
  [
    ["notes", "notes"],
    '[\n{"tool": "search", "args": {}}]',
    2,
    "calls.json:2: call 1 is not valid",
  ],
  [["notes", "notes"], "{}", 2, "expected a JSON array"],
  [["notes", "notes:nope"], undefined, 2, "protocol-errors"],
  [["notes", "no-such-program --flag"], undefined, 3, "was not found"],
])("%j with %j exits with %i", async ([args, calls, status, message]) => {
  expect(await compare(args, calls)).toEqual({ status, stderr: expect.stringContaining(message) });
});
