import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { serveModel } from "@larkspur/testing/model";
import { node20 } from "@larkspur/testing/old-node";
import { scratchFolder } from "@larkspur/testing/scratch";
import { describe, expect, test } from "vitest";
import { COURSE, check, edit, grade, start } from "./exercise.ts";
import { FINAL_PROJECT, newProject, packProject } from "./final-project.ts";

/** It catches a hang, for one answer. */
const ANSWER_MILLISECONDS = 30_000;
/** The checks draw their inputs from it, so that a failure can be had again. */
const SEED = process.env.LARKSPUR_COURSE_SEED ?? "course";

describe.for(readdirSync(COURSE))("%s", (folder) => {
  const id = folder.replace(/^\d+-/, "");
  const read = (name) => readFileSync(join(COURSE, folder, name), "utf8");
  const mistakes = JSON.parse(read("wrong.json"));

  /** The starter, with the files of another of the exercise's folders laid over it. */
  async function answer(part, mistake = undefined) {
    const dir = scratchFolder();
    // An answer to the final project is laid over what `larkspur new` writes, and is then packed.
    if (id === FINAL_PROJECT) await newProject(dir);
    for (const each of ["starter", part])
      cpSync(join(COURSE, folder, each), dir, { recursive: true });
    if (mistake) edit(dir, mistake);
    if (id === FINAL_PROJECT) packProject(dir);
    return dir;
  }

  // One `grade` runs them all, so the only other processes are the answers' own.
  test("two right answers pass, and the starter and three wrong ones fail", {
    tags: "slow",
    timeout: (3 + mistakes.length) * ANSWER_MILLISECONDS,
  }, async () => {
    expect(mistakes.length).toBeGreaterThanOrEqual(3);
    const folders = [];
    for (const part of ["solution", "another", "starter"]) folders.push(await answer(part));
    for (const mistake of mistakes) folders.push(await answer("solution", mistake));
    const { submissions } = await grade(id, [...folders, "--seed", SEED]);
    const [solution, another, starter, ...wrong] = submissions;

    expect(solution).toMatchObject({ failed: [], passed: true, reference: true });
    expect(another).toMatchObject({ failed: [], passed: true, reference: false });
    for (const [index, { mistake, fails, hint = "" }] of mistakes.entries()) {
      const caught = { name: fails, hint: expect.stringContaining(hint) };
      expect.soft(wrong[index].failed[0], mistake).toMatchObject(caught);
    }

    for (const report of [starter, ...wrong]) {
      expect(report.passed).toBe(false);
      // A mistake in the final project may be in the template, beside the reference answer's files.
      if (id !== FINAL_PROJECT) expect(report.reference).toBe(false);
      for (const { sent, expected } of report.failed) {
        expect(sent).not.toBe("nothing");
        // It fails for what it does, and not because it or the check broke.
        expect(expected).not.toMatch(/neither crashes nor hangs|it stopped with/);
      }
    }
  });

  test("its hints come in steps", () => {
    expect(read("hints.md")).toMatch(/^1\. .*^2\. /ms);
  });

  // Not everyone has a `larkspur` command. A started folder has `npm test` and `node larkspur.mjs`.
  // PowerShell drops a bare `--`.
  test("it names no command that a learner may lack", () => {
    expect(read("README.md") + read("hints.md")).not.toMatch(/(^|`)(larkspur |npm \w+ -- )/m);
  });
});

describe("on Node 20", () => {
  test("a server runs, from another folder", { tags: "slow" }, async (context) => {
    const node = node20(context);
    const script = join(await start("resource-anywhere", "--solution"), "start.js");
    const report = await check("resource-anywhere", ["--server", `"${node}" "${script}"`]);
    expect(report).toMatchObject({ failed: [], status: 0 });
  });

  test("a client runs, with its graph and its server", { tags: "slow" }, async (context) => {
    const node = node20(context);
    const model = await serveModel([{ calls: [["track_order", { id: "10583" }]] }]);
    const cwd = await start("keep-memory", "--solution");
    const running = promisify(execFile)(node, ["start.js"], { cwd, env: model.env });
    running.child.stdin.end("Where is 10583?\n");
    expect(await running).toEqual({
      stdout: expect.stringContaining("Delivered to San Diego"),
      stderr: "",
    });
  });
});
