import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { node20 } from "@larkspur/testing/old-node";
import { isolatedEnv } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { describe, expect, test } from "vitest";
import { targetOfCommand } from "../launcher/build.js";
import { isNewEnough } from "../launcher/version.js";
import { DEFAULT_SERVERS } from "../src/bundled.ts";

test.for([
  ["20.20.2", false],
  ["22.17.1", false],
  ["v22.19.0", true],
  ["23.11.0", false],
  ["24.0.0", true],
  ["26.1.0", true],
  ["", false],
])("Node %j is new enough: %s", ([version, expected]) => {
  expect(isNewEnough(version)).toBe(expected);
});

test("on Node 20, an installed clone that Finder has opened hands over to the newer Node", {
  tags: "slow",
}, (context) => {
  const files = [
    "node_modules/.modules.yaml",
    "package.json",
    "servers/.DS_Store",
    "lab/.DS_Store",
  ];
  const clone = scratchFolder(Object.fromEntries(files.map((file) => [file, '{"type":"module"}'])));
  cpSync(new URL("../launcher", import.meta.url), join(clone, "cli/launcher"), { recursive: true });
  writeFileSync(join(clone, "node_modules/.larkspur-install"), "");

  const args = [join(clone, "cli/launcher/clone.js"), "tool", "-p", "process.version"];
  const env = { LARKSPUR_NODE: process.execPath };
  expect(String(execFileSync(node20(context), args, { env })).trim()).toBe(process.version);
});

test.for([
  [[], "chat"],
  [["chat", "--model", "manual"], "chat"],
  [["--model", "lab"], "chat"],
  [["--server=team"], "commands"],
  [["chat", "--config", "mine.json"], "commands"],
  [["serve", "research"], "commands"],
  [["lab"], "programs"],
  [["exercise", "next"], "programs"],
])("npm start -- %j builds the %s", ([args, target]) => {
  expect(targetOfCommand(args)).toBe(target);
});

describe("when the -- is lost, as PowerShell loses it", { tags: "slow" }, () => {
  function npmStart(line, npmrc = "") {
    const home = scratchFolder({ ".npmrc": npmrc });
    return spawnSync(`npm start ${line}`, {
      cwd: new URL("../..", import.meta.url),
      env: isolatedEnv({
        npm_config_userconfig: join(home, ".npmrc"),
        npm_config_update_notifier: "false",
      }),
      shell: true,
      encoding: "utf8",
    });
  }

  test.for([
    ["call notes search query=van --json", "--json"],
    ["call notes search query=van --timeout=5", "--timeout"],
    ["inspect notes --config mine.json", "--config"],
    ["compare notes notes --calls mine.json", "--calls"],
    ["compare notes notes --ignore title", "--ignore"],
  ])("npm start %s stops, with the form that works", ([line, option]) => {
    expect(npmStart(line)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(`npm kept .*${option}.* npm start "--"`),
    });
  });

  test("that form works, and a setting in an .npmrc is not taken for an option", () => {
    const line = '"--" call notes search query=van --json';
    const { stdout } = npmStart(line, "timeout=60000\nignore-scripts=true\n");
    expect(JSON.parse(stdout)).toHaveProperty("content");
  });
});

test("the chat's build has the default servers", () => {
  const config = readFileSync(new URL("../../turbo.json", import.meta.url), "utf8");
  const { tasks } = JSON.parse(config.replace(/^ *\/\/.*/gm, ""));
  const servers = DEFAULT_SERVERS.map((name) => `@larkspur/${name}#build`);
  expect(tasks["@larkspur/cli#chat"].dependsOn).toEqual(["build", ...servers]);
});
