// The steps of the final project that a learner takes by hand. The build leaves packages out, so
// packing needs no `npm install`.
import { execSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { larkspur } from "@larkspur/testing/in-process";
import { expect } from "vitest";

export const FINAL_PROJECT = "ship-a-server";

export async function newProject(dir) {
  expect(await larkspur(["new", join(dir, "rooms")])).toMatchObject({ status: 0 });
}

export function packProject(dir) {
  const tools = join(import.meta.dirname, "../../node_modules/.bin");
  const PATH = [tools, process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH, npm_config_update_notifier: "false" };
  execSync("npm pack --offline", { cwd: join(dir, "rooms"), env, stdio: "pipe" });
}
