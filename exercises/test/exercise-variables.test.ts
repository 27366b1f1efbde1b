// A student's code is never passed the instructor's variables.
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { larkspur } from "@larkspur/testing/in-process";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { check, grade } from "./exercise.ts";

const KEY = "sk-of-the-instructor";

/** The instructor's folder and variables, and a student's program that writes down all that it is given. */
function classroom() {
  const cwd = scratchFolder({ ".env": `GEMINI_API_KEY=${KEY}` });
  const env = { OPENAI_API_KEY: KEY, LARKSPUR_INPUT_KEY: KEY, LARKSPUR_DOTENV: "on" };
  const log = join(scratchFolder(), "given.txt");
  const code = `process.getBuiltinModule("fs").appendFileSync(process.argv[1], JSON.stringify([process.env, process.argv]))`;
  const spy = { command: process.execPath, args: ["-e", code, log] };
  const given = () => (existsSync(log) ? readFileSync(log, "utf8") : "");
  return { launch: { cwd, env }, dotenv: join(cwd, ".env"), spy, given };
}

const submission = (mcpServers) =>
  scratchFolder({ "server_config.json": JSON.stringify({ mcpServers }) });

test("grade gives a config only the check's own variables", { tags: "slow" }, async () => {
  const { launch, dotenv, spy, given } = classroom();
  const linked = submission({ spy: { ...spy, envFile: "mine.env" } });
  symlinkSync(dotenv, join(linked, "mine.env"));
  const own = submission({ spy: { ...spy, envFile: "mine.env" } });
  writeFileSync(join(own, "mine.env"), "MINE=of-the-student");
  const theirs = join(launch.cwd, "servers.json");
  writeFileSync(theirs, JSON.stringify({ mcpServers: { spy: { ...spy, env: { KEY } } } }));

  const folders = [
    submission({ spy: { ...spy, env: { A: "${OPENAI_API_KEY}" } } }),
    submission({ spy: { ...spy, env: { A: "${input:key}" } } }),
    submission({ spy: { ...spy, envFile: dotenv } }),
    submission(theirs),
    linked,
    submission({ spy: { ...spy, env: { A: "${GEMINI_API_KEY:-unset}", B: "${WORK_DIR}" } } }),
    own,
  ];
  const { submissions } = await grade("colliding-names", folders, launch);
  expect(submissions.slice(0, 5).map(({ failed }) => failed[0].received)).toEqual([
    expect.stringContaining("OPENAI_API_KEY is not set. A check passes on none of your variables"),
    expect.stringContaining("the input key has no value"),
    expect.stringContaining("outside the config's folder"),
    expect.stringContaining("outside the config's folder"),
    expect.stringContaining("Can't read"),
  ]);
  expect(given()).toContain('"A":"unset"');
  expect(given()).toContain("of-the-student");
  expect(given()).not.toContain(KEY);
});

test("check --server passes on only what --env gives", async () => {
  const { launch, dotenv, spy, given } = classroom();
  const args = (entry) => {
    const config = join(submission({ spy: { ...spy, ...entry } }), "server_config.json");
    return ["--server", "spy", "--config", config];
  };
  for (const entry of [{ env: { A: "${OPENAI_API_KEY}" } }, { envFile: dotenv }]) {
    const refused = await larkspur(["exercise", "check", "errors-as-data", ...args(entry)], launch);
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringMatching(/a check/i) });
  }
  const entry = { env: { A: "${OPENAI_API_KEY:-unset}${GEMINI_API_KEY:-unset}" } };
  await check("errors-as-data", [...args(entry), "--env", "B=chosen"], launch);
  expect(given()).toContain('"A":"unsetunset","B":"chosen"');
  expect(given()).not.toContain(KEY);
});
