// Each kind of file that a command writes for the user, on a disk that takes only its start.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { LARKSPUR } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

const NO_ROOM = "it would be larger than the disk or your limits allow";

/** Runs a command in a folder where no file can pass 1 KB. */
function cramped(command, files = {}) {
  const cwd = scratchFolder(files);
  const tools = ["large", { name: "wordy", description: "word ".repeat(400) }];
  const config = configFile({ odd: oddServer({ tools }), other: oddServer() });
  const line = `ulimit -f 1; "$0" "$1" ${command.replace("CONFIG", '--config "$2"')}`;
  const outcome = spawnSync(
    "bash",
    ["--norc", "-c", line, process.execPath, fileURLToPath(LARKSPUR), config],
    {
      cwd,
      env: { PATH: process.env.PATH, LARKSPUR_HOME: scratchFolder() },
      encoding: "utf8",
    },
  );
  return {
    ...outcome,
    left: readdirSync(cwd),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
  };
}

const onLinux = test.skipIf(!existsSync("/dev/full"));

onLinux("a trace ends at a whole line, and the call goes on", { tags: "slow" }, () => {
  const { status, stdout, stderr, read } = cramped("call odd large bytes=3 CONFIG --trace t.jsonl");
  expect([status, stdout]).toEqual([1, "xxx\n"]);
  expect(stderr).toBe(
    `larkspur: Can't write the trace to t.jsonl: ${NO_ROOM}. The rest goes untraced.\n`,
  );
  expect(read("t.jsonl")).toMatch(/^(\{.*\}\n)+$/);

  const both = cramped("compare odd odd CONFIG --trace /dev/full");
  expect([both.status, both.stderr]).toEqual([
    1,
    expect.stringMatching(/^[^\n]*trace to \/dev\/full: the disk is full[^\n]*\n$/),
  ]);
});

onLinux("no half file is left", { tags: "slow" }, () => {
  for (const [command, files] of [
    ["compare odd other CONFIG --report r.html", { "r.html": "An earlier pass" }],
    ["snapshot odd CONFIG --out odd.snapshot.json"],
    ["exercise start errors-as-data --dir work"],
  ]) {
    const { status, stderr, left } = cramped(command, files);
    expect([status, stderr, left], command).toEqual([2, expect.stringContaining(NO_ROOM), []]);
  }
  const { status, stderr, read } = cramped("call odd large bytes=5000 CONFIG >> out", {
    out: "Before\n",
  });
  expect([status, stderr, read("out")]).toEqual([1, expect.stringContaining(NO_ROOM), "Before\n"]);
});
