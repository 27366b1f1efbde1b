import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import type { TestContext } from "vitest";

/** The path of a Node 20, as some learners have. Skips the test where PATH has none. */
export function node20({ skip }: Pick<TestContext, "skip">): string {
  const node = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "node"))
    .find((path) => `${spawnSync(path, ["--version"]).stdout}`.startsWith("v20."));
  return node ?? skip("no Node 20 is on PATH");
}
