import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test } from "vitest";
import { Targets } from "../src/targets.ts";

const HERE = "harbour";

test.for([
  ["npx -y @scope/server-memory@1", "server-memory"],
  ["npx @scope/cli", "scope"],
  ["node tide/dist/index.js", "tide"],
  ["node /srv/tide/start.js --http 0", "tide"],
  ["node tide/bin/cli.mjs", "tide"],
  ["node tide/restart.js", "restart"],
  ["python -m tide", "tide"],
  ["node start.js", HERE],
  ["node dist/main.js", HERE],
  ["npm start --silent", HERE],
])("the server of `%s` is called %s", async ([target, name]) => {
  const before = process.cwd();
  process.chdir(join(scratchFolder({ [`${HERE}/start.js`]: "" }), HERE));
  onTestFinished(() => process.chdir(before));
  const targets = new Targets({ launcher: "", servers: {}, defaults: [] }, {});
  expect((await targets.one(target)).name).toBe(name);
});

test.for([
  ["notes", true],
  ["notes:protocol-errors --dir vault", true],
  ["larkspur serve notes", true],
  ["old.snapshot.json", true],
  ['larkspur serve "node theirs.js"', false],
  ['larkspur serve "notes:x theirs.js"', false],
  ["larkspur serve http://127.0.0.1:1/mcp", false],
  ["larkspur serve notes --config theirs.json", false],
  ["larkspur serve old.snapshot.json --config=theirs.json", false],
])("whether `%s` is trusted as one of our own is %s", async ([target, bundled]) => {
  const targets = new Targets({ launcher: "", servers: { notes: [] }, defaults: [] }, {});
  expect((await targets.one(target)).bundled).toBe(bundled);
});
