import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { node20 } from "@larkspur/testing/old-node";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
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

test("the chat's build has the default servers", () => {
  const config = readFileSync(new URL("../../turbo.json", import.meta.url), "utf8");
  const { tasks } = JSON.parse(config.replace(/^ *\/\/.*/gm, ""));
  const servers = DEFAULT_SERVERS.map((name) => `@larkspur/${name}#build`);
  expect(tasks["@larkspur/cli#chat"].dependsOn).toEqual(["build", ...servers]);
});
