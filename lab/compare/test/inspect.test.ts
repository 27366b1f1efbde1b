import { filesystemServer } from "@larkspur/testing/chat";
import { larkspur } from "@larkspur/testing/in-process";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { larkspur as spawnLarkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { BUNDLED } from "../../../cli/src/bundled.ts";

async function inspect(...args) {
  const { status, stdout } = await larkspur(["inspect", "--json", ...args]);
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

test("our own defaults have no findings", async () => {
  const { servers, findings } = await inspect(...Object.keys(BUNDLED));
  expect(servers.map(({ name, ok }) => ok && name)).toEqual(Object.keys(BUNDLED));
  expect(findings).toEqual([]);
});

test("the lesson's five servers: 32 definitions for 18 names under last-wins, and 32 by default", {
  tags: "slow",
}, async () => {
  const config = configFile({
    work: filesystemServer(scratchFolder()),
    research: { command: "larkspur", args: ["serve", "research"] },
    fetch: oddServer({ tools: ["fetch"] }),
    handbook: { command: "larkspur", args: ["serve", "handbook"] },
    home: filesystemServer(scratchFolder()),
  });
  const lastWins = await inspect("--config", config, "--collisions", "last-wins");
  expect(lastWins).toMatchObject({
    totals: { definitions: 32, names: 18 },
    routes: { read_file: "home", fetch: "fetch" },
  });
  expect(lastWins.servers[0]).toMatchObject({ characters: 8071, tokens: 1693 });
  expect(lastWins.collisions).toHaveLength(14);

  const prefixed = await inspect("--config", config);
  expect(prefixed).toMatchObject({ totals: { names: 32 }, routes: { work__read_file: "work" } });
  expect(prefixed.servers[0].tools[0]).toMatchObject({
    name: "read_file",
    exposedAs: "work__read_file",
  });
});

test("a server that is noisy, dead or misconfigured is reported, and no tool is called", async () => {
  const { log, seen } = oddLog();
  const config = configFile({
    noisy: { ...oddServer({ log, banner: "Key hunter22\n" }), env: { API_KEY: "hunter22" } },
    dead: oddServer({ exitWith: 5 }),
    unset: { command: "${NOPE}" },
  });
  const { servers, findings } = await inspect("--config", config);
  expect(servers).toMatchObject([
    { ok: true },
    { ok: false, error: expect.stringContaining("status 5"), tools: [] },
    { ok: false, error: expect.stringContaining("NOPE is not set") },
  ]);
  expect(findings[0]).toMatchObject({
    rule: "stdout-noise",
    message: expect.stringMatching(/Key \[secret\].*Log to stderr/),
  });
  expect(seen("tools/call")).toEqual([]);
});

test.each([
  ["needs the tasks extension", { name: "left", execution: { taskSupport: "required" } }, [], 1],
  ["shares its name under --collisions error", "left", ["left"], 2],
])("a tool that %s is not in the table of what is sent", async (_, tool, others, unsent) => {
  const config = configFile({
    odd: oddServer({ tools: ["kept", tool] }),
    other: oddServer({ tools: others }),
  });
  const { stdout } = await larkspur(["inspect", "--config", config, "--collisions", "error"]);
  expect(stdout).toMatch(/^odd, 1 tool .*\n {2}kept .*\nTotal, 1 tool /m);
  expect(stdout).toContain(`Not sent, and not counted here: ${unsent} definition`);
});

test("a server's words stay text", async () => {
  const tools = [{ name: "__proto__", description: "\u001b[2JHello\u200b" }, "a\u001b[31m\nb"];
  const config = configFile({ odd: oddServer({ tools }) });
  const { stdout } = await spawnLarkspur(["inspect", "--config", config]);
  expect(stdout).toContain(String.raw`\u001b[2JHello\u200b`);
  expect(stdout).toMatch(/^__proto__ +odd +odd$/m);
  expect(stdout).not.toContain("\u001b");
});
