// The official conformance suite. The scenarios that are not here need its own fixture server.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connectOverHttp } from "@larkspur/testing/http";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect } from "vitest";
import { LISTS } from "../src/survey.ts";
import { runTool } from "./tool.ts";

type Capability = (typeof LISTS)[number];

interface Check {
  id: string;
  status: "SUCCESS" | "FAILURE" | "WARNING" | "SKIPPED" | "INFO";
  errorMessage?: string;
}

/** Each scenario, with what a server must declare for it to apply. */
const ON_BOTH: [scenario: string, needs?: Capability | "subscribe"][] = [
  ["tools-list", "tools"],
  ["resources-list", "resources"],
  ["prompts-list", "prompts"],
  ["dns-rebinding-protection"],
];

interface Suite {
  suite: string;
  /** An extension's scenarios belong to no version. */
  spec?: string;
  scenarios: typeof ON_BOTH;
}

export const SUITES: Suite[] = [
  {
    suite: "conformance-stable",
    spec: "2025-11-25",
    scenarios: [
      ["server-initialize"],
      ["ping"],
      ["resources-subscribe", "subscribe"],
      ["resources-unsubscribe", "subscribe"],
      ...ON_BOTH,
    ],
  },
  {
    suite: "conformance-next",
    spec: "2026-07-28",
    scenarios: [
      ["server-stateless"],
      ["caching"],
      ["http-header-validation"],
      // The stable suite runs this one only on a server with sessions.
      ["server-sse-multiple-streams", "tools"],
      ["sep-2164-resource-not-found", "resources"],
      ...ON_BOTH,
    ],
  },
];

/** A check can't pass without the suite's fixtures, or on a list that the server does not declare. */
function doesNotApply({ errorMessage = "" }: Check, undeclared: Capability[]): boolean {
  return (
    errorMessage.startsWith("Not testable: server does not list the diagnostic tool 'test_") ||
    undeclared.some((kind) =>
      new RegExp(`^(Not testable: )?${kind}(/templates)?/list `).test(errorMessage),
    )
  );
}

export async function expectConformance(
  url: URL,
  { suite, spec, scenarios }: Suite,
): Promise<void> {
  const program = new URL(`./node_modules/${suite}/dist/index.js`, import.meta.url);
  const declared = (await connectOverHttp(url)).getServerCapabilities();
  const undeclared = LISTS.filter((kind) => !declared?.[kind]);

  for (const [scenario, needs] of scenarios) {
    const offered = { ...declared, subscribe: declared?.resources?.subscribe };
    if (needs && !offered[needs]) continue;
    const results = scratchFolder();
    const { status, stdout, stderr } = await runTool(program, [
      ...["server", "--url", url.href, "--scenario", scenario],
      ...(spec ? ["--spec-version", spec] : []),
      ...["--output-dir", results],
    ]);
    // It exits 1 for a check that does not apply, too.
    expect([0, 1], stderr).toContain(status);
    const [file] = globSync("*/checks.json", { cwd: results });
    expect(file, stdout + stderr).toBeDefined();

    const checks: Check[] = JSON.parse(readFileSync(join(results, file), "utf8"));
    const failed = checks.filter(
      (check) => check.status === "FAILURE" && !doesNotApply(check, undeclared),
    );
    expect.soft(failed, scenario).toEqual([]);
    expect.soft(checks, scenario).toContainEqual(expect.objectContaining({ status: "SUCCESS" }));
  }
}
