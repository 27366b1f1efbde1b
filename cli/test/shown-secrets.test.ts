import { join } from "node:path";
import { progressReporter } from "@larkspur/host/requests/progress";
import { redactor } from "@larkspur/host/secrets";
import { larkspur } from "@larkspur/testing/in-process";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { expect, test } from "vitest";

const env = { API_TOKEN: 'tr0ub4dor"&3', PIN_PASS: "73910284" };
const echo = {
  command: process.execPath,
  args: [join(import.meta.dirname, "fixtures/echo-server.js")],
  env,
};
const run = (args) => larkspur([...args, "--config", configFile({ echo })]);
const decoded = (output) => output.replace(/(?<="blob":")[^"]*/, (blob) => atob(blob));

const REQUESTS = [
  ["call", "echo", "text"],
  ["call", "echo", "data"],
  ["read", "echo", "echo://blob"],
  ["prompt", "echo", "say"],
].flatMap((args) => [args, [...args, "--json"]]);

test.for(REQUESTS.map((args) => [args]))("%j hides a secret, and says so", async ([args]) => {
  const { status, stdout, stderr } = await run(args);
  expect(status).toBe(0);
  expect(decoded(stdout)).toContain("[secret]");
  expect(decoded(stdout) + stderr).not.toMatch(/tr0ub4dor|73910284/);
  expect(stderr).toContain("--show-secrets");

  const shown = await run([...args, "--show-secrets"]);
  expect(decoded(shown.stdout)).toContain("tr0ub4dor");
  expect(shown.stderr).not.toContain("secret");
});

test("a result with no secret draws no warning, and progress and warnings hold none", async () => {
  const config = configFile({
    odd: { ...oddServer(), env: { A_KEY: "Churning", B_KEY: "become" } },
  });
  const call = (...args) => larkspur(["call", "odd", ...args, "--config", config]);
  const slow = await call("slow", '{"steps": 2, "pause": 200}');
  expect(slow.stdout).toBe("churned\n");
  expect(slow.stderr).toContain("slow: [secret] 1/2");
  expect(slow.stderr).not.toContain("--show-secrets");
  expect((await call("nothing")).stderr).toContain("slow, [secret], elicit");
});

test("a long report of progress is not cut in the middle of a secret", () => {
  const redact = redactor([{ name: "echo", transport: { type: "stdio", ...echo } }]);
  const reports = [];
  const report = progressReporter("t", redact, (text) => reports.push(text));
  report({ progress: 1, message: ".".repeat(192) + env.API_TOKEN });
  expect(reports).toEqual([`t: ${".".repeat(192)}[secret] 1`]);
});
