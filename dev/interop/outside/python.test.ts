import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { serveWithIssuer } from "@larkspur/testing/sign-in/guarded";
import { describe, expect, test } from "vitest";
import { SERVERS } from "../src/servers.ts";
import { expectSameAnswers } from "../src/survey.ts";

const SCRIPT = join(import.meta.dirname, "python_client.py");

describe.for([
  ["auto", "2026-07-28"],
  ["legacy", "2025-11-25"],
])("the Python client in %s mode", ([mode, version]) => {
  test.for(SERVERS)("lists and uses %s", async (name) => {
    const python = process.env.LARKSPUR_TEST_PYTHON;
    expect(python, "dev/interop/outside/run installs the client and sets this").toBeDefined();

    await expectSameAnswers(name, async (address, steps) => {
      const args = [SCRIPT, JSON.stringify(address), JSON.stringify(steps), mode];
      const env = { PATH: process.env.PATH, HOME: process.env.HOME };
      const { stdout } = await promisify(execFile)(python, args, { env, timeout: 60_000 });
      const { protocol, answers } = JSON.parse(stdout);
      expect(protocol).toBe(version);
      return answers;
    });
  });
});

test.for([
  ["admin", ["delete", "read", "search", "write"]],
  ["reader", ["read", "search"]],
])("the Python client signs in as %s to a server with --issuer", async ([account, names]) => {
  const { url } = await serveWithIssuer("notes");
  const args = [SCRIPT, JSON.stringify({ url, account }), '[{"list": "tools"}]', "auto"];
  const env = { PATH: process.env.PATH, HOME: process.env.HOME };
  const { stdout } = await promisify(execFile)(process.env.LARKSPUR_TEST_PYTHON, args, { env });
  expect(
    JSON.parse(stdout)
      .answers[0].tools.map(({ name }) => name)
      .sort(),
  ).toEqual(names);
});
