// The conformance suite's client scenarios for 2026-07-28, through our own commands.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { browserAs } from "@larkspur/testing/sign-in/guarded";
import { expect, test } from "vitest";
import { runTool } from "./tool.ts";

const SUITE = new URL("./node_modules/conformance-next/", import.meta.url);
const requirements = readFileSync(new URL("requirements/2026-07-28.yaml", SUITE), "utf8");
const [, list] = /^client:\n((?: {2}- .*\n)+)/m.exec(requirements);
const SCENARIOS = list.match(/(?<=- )\S+/g);

test("there are 32", () => expect(SCENARIOS).toHaveLength(32));

test.for(SCENARIOS)("%s", async (scenario) => {
  const results = scratchFolder();
  const command = `"${process.execPath}" "${join(import.meta.dirname, "conformance-client.ts")}"`;
  const { status, stdout, stderr } = await runTool(
    new URL("dist/index.js", SUITE),
    [
      "client",
      "--command",
      command,
      "--scenario",
      scenario,
      "--spec-version",
      "2026-07-28",
      "--timeout",
      "100000",
      "--output-dir",
      results,
    ],
    { BROWSER: browserAs("admin") },
  );
  const [file] = globSync("**/checks.json", { cwd: results });
  expect(file, stdout + stderr).toBeDefined();
  const checks = JSON.parse(readFileSync(join(results, file), "utf8"));
  expect(
    checks.filter((check) => ["FAILURE", "WARNING"].includes(check.status)),
    stderr.slice(0, 1500),
  ).toEqual([]);
  expect(checks).toContainEqual(expect.objectContaining({ status: "SUCCESS" }));
  expect(status, stderr.slice(0, 1500)).toBe(0);
});
