import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { larkspur } from "@larkspur/testing/in-process";
import { larkspur as spawnLarkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { zipSync } from "fflate";
import { expect } from "vitest";

export const COURSE = join(import.meta.dirname, "../course");

/** Starts an exercise in a new folder, outside the clone. */
export async function start(id, ...args) {
  const dir = join(scratchFolder(), "my answer");
  expect(await larkspur(["exercise", "start", id, "--dir", dir, ...args])).toMatchObject({
    status: 0,
  });
  return dir;
}

/** The report of `check --json`, beside the exit status and the checks that failed. */
export async function check(id, args, launch = {}) {
  const { status, stdout, stderr } = await spawnLarkspur(
    ["exercise", "check", id, "--json", ...args],
    launch,
  );
  expect(stdout, stderr).not.toBe("");
  const report = JSON.parse(stdout);
  return { ...withFailed(report), status, stderr };
}

/** The report of `grade --json`, beside the exit status. Each submission has the checks that failed. */
export async function grade(id, args, launch = {}) {
  const { status, stdout, stderr } = await spawnLarkspur(
    ["exercise", "grade", id, "--json", ...args],
    launch,
  );
  expect(stdout, stderr).not.toBe("");
  const report = JSON.parse(stdout);
  return { ...report, submissions: report.submissions.map(withFailed), status };
}

function withFailed(report) {
  return { ...report, failed: report.checks.filter(({ passed, skipped }) => !passed && !skipped) };
}

/** A zip of these files. In place of a content, a list gives the content and fflate's options. */
export function zip(files) {
  const entries = Object.entries(files).map(([path, given]) => {
    const [content, options = {}] = Array.isArray(given) ? given : [given];
    return [path, [Buffer.from(content), options]];
  });
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

export function edit(dir, { file, replace, by }) {
  const parts = readFileSync(join(dir, file), "utf8").split(replace);
  expect(parts, `${file} has "${replace}" once`).toHaveLength(2);
  writeFileSync(join(dir, file), parts.join(by));
}
