// The static checks. For each `--tests REPORT --status N`, the last line also counts a run of
// Vitest, from its JSON report and exit status.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";

const CHECKS = {
  "lint and format": "biome ci --error-on-warnings",
  "direction of imports": "node dev/scripts/imports.ts",
  "platforms in the lockfiles": "node dev/scripts/platforms.ts",
  types: "tsc",
  "types of the lab's page": "tsc --project lab/web/page",
  "unused code": "knip --no-progress",
};

const FAILURE_CHARACTERS = 600;

const count = { passed: 0, failed: 0 };

for (const [name, command] of Object.entries(CHECKS)) {
  const passed = spawnSync(command, { shell: true, stdio: "inherit" }).status === 0;
  console.log(`${passed ? "ok" : "FAILED"}: ${name}`);
  count[passed ? "passed" : "failed"]++;
}

const { values } = parseArgs({
  options: {
    tests: { type: "string", multiple: true, default: [] },
    status: { type: "string", multiple: true, default: [] },
  },
});
// Each of `npm test` and `npm run test:slow` skips the other's tests, so a test counts as
// skipped only if no run ran it.
const [listed, ran] = [new Set<string>(), new Set<string>()];
for (const [run, file] of values.tests.entries()) {
  const report = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  count.passed += report.numPassedTests ?? 0;
  for (const { name, message, assertionResults } of report.testResults ?? []) {
    // Failures are named again here, since a CI service may show only the end of the log.
    if (message) console.log(`FAILED: ${name}\n${message.slice(0, FAILURE_CHARACTERS)}`);
    for (const [index, { status, fullName, failureMessages }] of assertionResults.entries()) {
      if (status === "failed")
        console.log(`FAILED: ${fullName}\n${failureMessages.join().slice(0, FAILURE_CHARACTERS)}`);
      listed.add(`${name} ${index}`);
      if (status === "passed" || status === "failed") ran.add(`${name} ${index}`);
    }
  }
  // A run can fail with no failed test: a file that does not load, or a crash.
  count.failed += report.numFailedTests || (report.success && values.status[run] === "0" ? 0 : 1);
}

if (listed.size > ran.size) console.log(`Skipped: ${listed.size - ran.size}`);
console.log(`${count.passed} passed, ${count.failed} failed`);
process.exitCode = count.failed > 0 ? 1 : 0;
