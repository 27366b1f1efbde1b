#!/usr/bin/env node
// The `larkspur` command. The launcher is plain JavaScript, so that an old Node gets far enough to
// find a newer one.
import { fileURLToPath } from "node:url";
import { isNewEnough } from "./version.js";

if (isNewEnough(process.versions.node)) {
  if (process.channel) (await import("./run.js")).followParent();

  const bundle = new URL("../dist/main.js", import.meta.url).href;
  await import(bundle).catch(async (error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    (await import("./run.js")).fail("not built yet. Run `npm run build` in the clone.");
  });
} else {
  const { suitableNode } = await import("./node.js");
  const { handOver } = await import("./run.js");
  handOver(suitableNode(), [fileURLToPath(import.meta.url), ...process.argv.slice(2)]);
}
