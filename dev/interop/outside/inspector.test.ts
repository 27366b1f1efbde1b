import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { codeBlocks, inThisClone } from "../src/markdown.ts";
import { type Address, offlineEnv, overStdio, SERVERS, serverFile } from "../src/servers.ts";
import {
  essentials,
  expectSameAnswers,
  listSteps,
  type Step,
  takeSteps,
  withStdioClient,
} from "../src/survey.ts";
import { runTool } from "./tool.ts";

// In two steps, or knip would look for Inspector among the workspace's dependencies.
const PROGRAMS = new URL("./node_modules/.bin/", import.meta.url);
const INSPECTOR = new URL("mcp-inspector", PROGRAMS);
const TOOL_FAILED = 5;

function flagsOf(step: Step): string[] {
  if ("list" in step) return ["--method", `${step.list}/list`];
  if ("resource" in step) return ["--method", "resources/read", "--uri", step.resource];
  if ("tool" in step) {
    const json = JSON.stringify(step.arguments);
    return ["--method", "tools/call", "--tool-name", step.tool, "--tool-args-json", json];
  }
  const pairs = Object.entries(step.arguments).flatMap((pair) => ["--prompt-args", pair.join("=")]);
  return ["--method", "prompts/get", "--prompt-name", step.prompt, ...pairs];
}

function targetOf(address: Address): string[] {
  if ("url" in address) return [address.url, "--header", `Authorization: Bearer ${address.token}`];
  // On the command line, Inspector would take the server's options for its own.
  const config = JSON.stringify({ mcpServers: { server: address } });
  const file = join(scratchFolder({ "mcp.json": config }), "mcp.json");
  return ["--config", file, "--server", "server"];
}

async function inspect(target: string[], step: Step): Promise<unknown> {
  const args = ["--cli", ...target, ...flagsOf(step)];
  const { status, stdout, stderr } = await runTool(INSPECTOR, args);
  expect([0, TOOL_FAILED], stderr).toContain(status);
  return JSON.parse(stdout);
}

test.for(SERVERS)("Inspector lists and uses %s", (name) =>
  expectSameAnswers(name, async (address, steps) => {
    const answers = [];
    for (const step of steps) answers.push(await inspect(targetOf(address), step));
    return answers;
  }),
);

test.for(SERVERS)("the README's Inspector command starts %s", async (name) => {
  const line = codeBlocks(serverFile(name, "README.md"), "sh")
    .join("")
    .match(/^npx @modelcontextprotocol\/inspector (.+)/m)?.[1];
  expect(line).toBeDefined();
  const command = line.split(" ").map(inThisClone);
  const env = Object.entries(await offlineEnv()).flatMap((pair) => ["-e", pair.join("=")]);

  await withStdioClient(await overStdio(name), async (client) => {
    const [step] = listSteps(client);
    expect(essentials([await inspect([...command, ...env], step)])).toEqual(
      essentials(await takeSteps(client, [step])),
    );
  });
});
