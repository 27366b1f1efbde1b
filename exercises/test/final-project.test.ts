import { execSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { larkspur } from "@larkspur/testing/in-process";
import { scratchFolder } from "@larkspur/testing/scratch";
import { createSync } from "tar";
import { expect, test } from "vitest";
import { grade } from "./exercise.ts";
import { FINAL_PROJECT, packProject } from "./final-project.ts";

/** A submission whose tarball holds a small package, with these changes. */
function submission(manifest = {}, files = {}, options = {}) {
  const dir = scratchFolder({ "rooms/src/server.ts": "" });
  const cwd = scratchFolder({
    "package.json": JSON.stringify({ name: "rooms", bin: { rooms: "./main.mjs" }, ...manifest }),
    "main.mjs": '#!/usr/bin/env node\nimport "zod";\n',
    ...files,
  });
  const file = join(dir, "rooms/rooms-1.0.0.tgz");
  const paths = ["package.json", "main.mjs", ...Object.keys(files)];
  createSync({ cwd, file, gzip: true, prefix: "package", ...options }, [...new Set(paths)]);
  return dir;
}

function withFile(dir, name, content) {
  writeFileSync(join(dir, "rooms", name), content);
  return dir;
}

test("a package that can't be installed or started fails once, with its cause", {
  tags: "slow",
}, async () => {
  const outside = scratchFolder();
  const onlyLarkspur = { "rooms/src/server.ts": "", "rooms/larkspur-0.3.0.tgz": "" };
  const escaping = { prefix: `package/../../../../../../../..${outside}`, preservePaths: true };
  const cases = [
    [scratchFolder(onlyLarkspur), /Run npm pack in rooms/],
    [withFile(submission(), "rooms-2.0.0.tgz", ""), /Delete all but the newest/],
    [withFile(submission(), "rooms-1.0.0.tgz", "not a tarball"), /a package of npm's/],
    [submission({}, {}, escaping), /'\.\.'/],
    [submission({}, { big: "-".repeat(51 * 2 ** 20) }), /over 5000 files or 50 MB|ratio/],
    [submission({ dependencies: { "../x": "1" } }), /a package of npm's/],
    [submission({ bin: "dist/main.js" }), /must cover it/],
    [submission({}, { "main.mjs": "" }), /to begin with #!/],
    [submission({ dependencies: { yaml: "2" } }), /Add yaml to .*bundleDependencies/],
    [submission({ devDependencies: { zod: "4" } }), /Cannot find package 'zod'/],
  ];

  const { submissions } = await grade(
    FINAL_PROJECT,
    cases.map(([dir]) => dir),
  );
  for (const [index, [, cause]] of cases.entries()) {
    expect.soft(submissions[index].failed).toHaveLength(1);
    expect.soft(JSON.stringify(submissions[index].failed)).toMatch(cause);
  }
  expect(existsSync(join(outside, "package.json"))).toBe(false);
});

test("the steps that come with the reference answer lead to a pass, even when a handout is graded", {
  tags: "slow",
}, async () => {
  const [handout, dir] = [scratchFolder(), scratchFolder()];
  await larkspur(["exercise", "handout", FINAL_PROJECT, "--out", handout]);
  expect(existsSync(join(handout, `38-${FINAL_PROJECT}`, "solution.md"))).toBe(false);

  const started = await larkspur(["exercise", "start", FINAL_PROJECT, "--solution", "--dir", dir]);
  const steps = started.stdout.match(/(?<=^ {4})\S.*/gm);
  expect(steps.splice(-3)).toEqual(["cd rooms", "npm install", "npm pack"]);
  execSync(steps.join(" && "), { cwd: dir, stdio: "pipe" });
  packProject(dir);

  const { submissions } = await grade(FINAL_PROJECT, [dir, "--from", handout]);
  expect(submissions).toMatchObject([{ failed: [], passed: true, note: "The reference answer" }]);
});
