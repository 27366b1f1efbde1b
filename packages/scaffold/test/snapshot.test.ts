// The check that a new project's workflow runs, on a server that lists tickets.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { larkspur } from "@larkspur/testing/in-process";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { linkPackages, read } from "./project.ts";

const serverWith = (length) => `
import { McpServer } from "@modelcontextprotocol/server";
const tickets = Array.from({ length: ${length} }, (_, n) => ({ id: "T-" + n }));
const text = (words) => [{ type: "text", text: words }];
export function createServer() {
  const server = new McpServer({ name: "tickets", version: "1" });
  server.registerTool("data", {}, () => ({ content: text("Done"), structuredContent: { tickets } }));
  server.registerTool("json", {}, () => ({ content: text(JSON.stringify(tickets)) }));
  server.registerTool("prose", {}, () => ({ content: text("Found " + tickets.length + " tickets") }));
  return server;
}`;

test("snapshot:check fails when a list of 25 tickets comes back empty", {
  tags: "slow",
}, async () => {
  const cwd = join(scratchFolder(), "tickets");
  await larkspur(["new", cwd]);
  linkPackages(cwd);
  const { scripts } = JSON.parse(read(cwd, "package.json"));
  const run = (script, ...more) => {
    const [, ...words] = scripts[script].match(/"[^"]*"|\S+/g);
    return larkspur([...words.map((word) => word.replaceAll('"', "")), ...more], { cwd });
  };
  const check = async (length, ...more) => {
    writeFileSync(join(cwd, "src/server.ts"), serverWith(length));
    const { status, stdout } = await run("snapshot:check", "--json", ...more);
    return [status, JSON.parse(stdout).calls.map(({ hurts, miss }) => hurts ?? miss)];
  };
  expect(await run("snapshot")).toMatchObject({ status: 0 });

  const calls = [
    { tool: "data" },
    { tool: "json" },
    { tool: "prose", expect: { contains: "Found 2" } },
  ];
  writeFileSync(join(cwd, "calls.json"), JSON.stringify(calls));
  writeFileSync(join(cwd, "src/server.ts"), serverWith(25));
  expect(await run("snapshot")).toMatchObject({ status: 0 });

  expect(await check(24)).toEqual([0, [undefined, undefined, undefined]]);
  const [data, json, prose] = [
    "structuredContent.tickets had 25 items, and is empty",
    "text had 25 items, and is empty",
    'lacks "Found 2"',
  ].map((words) => expect.stringContaining(words));
  expect(await check(0)).toEqual([1, [data, json, prose]]);
  expect(await check(0, "--ignore", "structuredContent.tickets")).toEqual([
    1,
    [undefined, json, prose],
  ]);
});
