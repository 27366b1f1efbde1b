// Each server on its own, started as its README says. The Inspector command is in ../outside.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test } from "vitest";
import { codeBlocks, inThisClone } from "../src/markdown.ts";
import { offlineEnv, ROOT, SERVERS, serverFile } from "../src/servers.ts";
import { listSteps, takeSteps, withStdioClient } from "../src/survey.ts";

test.for(SERVERS)("the snippets for Claude Desktop and VS Code start %s", async (name) => {
  const [, section = ""] = serverFile(name, "README.md").split("## Use it in another host");
  const snippets = codeBlocks(section, "json").map((code) => JSON.parse(code));

  for (const key of ["mcpServers", "servers"]) {
    const entry = snippets.find((snippet) => key in snippet)?.[key][name];
    expect(entry, `the snippet with ${key}`).toBeDefined();
    const launch = {
      command: entry.command,
      args: entry.args.map(inThisClone),
      env: { ...entry.env, ...(await offlineEnv()) },
      cwd: scratchFolder(),
    };
    await withStdioClient(launch, async (client) => {
      expect(client.getServerVersion()?.name).toBe(name);
      expect(await takeSteps(client, listSteps(client))).not.toEqual([]);
    });
  }
});

test.for(SERVERS)(
  "pnpm start in its folder serves %s, with only MCP on stdout",
  { tags: "slow" },
  async (name) => {
    const pnpm = spawn(join(ROOT, "node_modules/.bin/pnpm"), ["start"], {
      cwd: join(ROOT, "servers", name),
      env: { ...process.env, ...(await offlineEnv()), npm_config_loglevel: undefined },
      shell: process.platform === "win32",
    });
    onTestFinished(() => void pnpm.kill());
    const output = { stdout: "", stderr: "" };
    pnpm.stderr.on("data", (text) => {
      output.stderr += text;
    });
    pnpm.stdout.on("data", (text) => {
      output.stdout += text;
      pnpm.stdin.end();
    });

    const clientInfo = { name: "test", version: "1.0.0" };
    const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo };
    pnpm.stdin.write(
      `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`,
    );

    const [status] = await once(pnpm, "close");
    expect(status, output.stderr).toBe(0);
    expect(JSON.parse(output.stdout)).toMatchObject({ id: 1, result: { serverInfo: { name } } });
  },
);
