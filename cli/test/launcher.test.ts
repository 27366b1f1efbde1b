import { execFileSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { node20 } from "@larkspur/testing/old-node";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { isNewEnough } from "../launcher/version.js";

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

test("on Node 20, a built clone that Finder has opened hands over to the newer Node", {
  tags: "slow",
}, (context) => {
  const built = [
    "node_modules/.modules.yaml",
    "lab/web/dist/index.html",
    "exercises/dist/client.json",
  ];
  const files = [...built, "package.json", "servers/.DS_Store", "packages/.DS_Store"];
  const clone = scratchFolder(Object.fromEntries(files.map((file) => [file, '{"type":"module"}'])));
  cpSync(new URL("../launcher", import.meta.url), join(clone, "cli/launcher"), { recursive: true });
  for (const step of ["install", "build"])
    writeFileSync(join(clone, `node_modules/.larkspur-${step}`), "");

  const args = [join(clone, "cli/launcher/clone.js"), "node", "-p", "process.version"];
  const env = { LARKSPUR_NODE: process.execPath };
  expect(String(execFileSync(node20(context), args, { env })).trim()).toBe(process.version);
});
