// Makes a release's fixtures from a built clone of it. README.md says when to run this.
import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { startVitest } from "vitest/node";

const [given, version = ""] = process.argv.slice(2);
if (!given || !existsSync(join(given, "cli/dist")) || !/^\d+\.\d+\.\d+$/.test(version))
  throw new Error("Give the path of a built clone of the release, and its number, such as 0.3.0.");
const clone = resolve(given);
const folder = join(import.meta.dirname, version);
if (existsSync(folder))
  throw new Error(`${folder} exists. It stands for what users have, so it is never made again.`);

// The recipes run under Vitest, because the loopback services and the terminal need a test to live in.
await startVitest("test", [], {
  root: resolve(import.meta.dirname, "../../.."),
  include: ["dev/test/released/recipes.ts"],
  env: { RELEASED_CLONE: clone, RELEASED_VERSION: version },
  testTimeout: 600_000,
  watch: false,
});
if (process.exitCode) rmSync(folder, { recursive: true, force: true });
