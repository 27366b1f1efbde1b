// The course's small projects as a learner gets them: copied by the installed package, then
// installed from the registry, tested and started with npm alone.
import { execFile } from "node:child_process";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { serveArxiv } from "@larkspur/testing/arxiv";
import { serveModel } from "@larkspur/testing/model";
import { larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { serveOpenMeteo } from "@larkspur/testing/weather";
import { beforeAll, expect, inject, test } from "vitest";
import { Project } from "./project.ts";
import { tarball } from "./tarball.ts";

const CALLS = [
  ["weather-prompt", "get_weather", { location: "Tokyo" }, '"temperature":28'],
  ["delivery-resource", "get_weather", { location: "San Diego" }, '"temperature":22'],
  ["notes-search", "search", { query: "depot" }, "Shipping review"],
  ["many-servers", "research_search_papers", { topic: "gravity" }, "Quantum Gravity in a Box"],
  ["handbook-retriever", "search_handbook", { query: "restocking" }, "[returns.md#3]"],
] as const;

let installed: Project;
beforeAll(async () => {
  installed = new Project(join(inject("runFolder"), "projects"));
  await installed.install(await tarball());
}, 600_000);

function contentsOf(cwd: string) {
  const files = globSync("**/*.*", { cwd }).sort();
  return files.map((file) => [file, readFileSync(join(cwd, file), "utf8")]);
}

test.for(CALLS)(
  "a copy of %s installs, passes and chats",
  { timeout: 600_000 },
  async ([name, tool, args, result]) => {
    const cwd = join(scratchFolder(), "my project");
    const command = "node_modules/larkspur/cli/launcher/larkspur.js";
    expect(await installed.node([command, "new", cwd, "--project", name])).toMatchObject({
      status: 0,
      stderr: "",
    });
    const fromClone = scratchFolder();
    await larkspur(["new", fromClone, "--project", name]);
    expect(contentsOf(cwd)).toEqual(contentsOf(fromClone));

    const run = promisify(execFile);
    await run("npm", ["install", "--no-audit", "--prefer-offline"], { cwd });
    expect((await run("npm", ["test"], { cwd })).stdout).toMatch(/pass [1-9]\d*\n.*fail 0\n/);

    // The config's other two servers would be downloaded.
    if (name === "many-servers") {
      const file = join(cwd, "server_config.json");
      const { research } = JSON.parse(readFileSync(file, "utf8")).mcpServers;
      writeFileSync(file, JSON.stringify({ mcpServers: { research } }));
    }
    const model = await serveModel([{ calls: [[tool, args]] }]);
    const services = { ...model.env, ...(await serveOpenMeteo()).env, ...(await serveArxiv()).env };
    const { PATH, HOME } = process.env;
    const chat = run("npm", ["start"], {
      cwd,
      env: { PATH, HOME, npm_config_update_notifier: "false", ...services },
    });
    chat.child.stdin.end("Look it up.\n");
    expect((await chat).stdout.split("Heard: ")[1]).toContain(result);
  },
);
