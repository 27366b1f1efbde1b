import { execFileSync } from "node:child_process";
import {
  existsSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { LARKSPUR, larkspur, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { COURSE, grade } from "./exercise.ts";

const ID = "delete-error";
const [STARTER, SOLUTION] = ["starter", "solution"].map((part) =>
  readFileSync(join(COURSE, "12-delete-error", part, "server.ts"), "utf8"),
);

/** A submission with this code before the line that deletes. */
const withCode = (code) =>
  scratchFolder({ "server.ts": SOLUTION.replace("notes.delete(", () => `${code}; notes.delete(`) });
const results = ({ submissions }) => submissions.map(({ result, note }) => `${result}: ${note}`);

test("a submission is graded whole, and nothing of it or of the grader's changes", async () => {
  const dir = scratchFolder({
    "server.ts": 'import "./lib/notes.ts";',
    "lib/notes.ts": `import "./deep/log.ts";\n${SOLUTION}`,
    "lib/deep/log.ts": 'process.getBuiltinModule("fs").writeFileSync("log.txt", "started");',
    "start.js": 'throw new Error("not ours");',
    "node_modules/zod/package.json": "not ours",
  });
  const before = readdirSync(dir, { recursive: true });
  const env = { LARKSPUR_HOME: scratchFolder(), TMPDIR: scratchFolder() };

  const report = await grade(ID, [dir], { env });
  expect(report).toMatchObject({ status: 0, submissions: [{ passed: true, reference: false }] });
  expect(readdirSync(dir, { recursive: true })).toEqual(before);
  expect(readdirSync(env.LARKSPUR_HOME)).toEqual([]);
  expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith("larkspur"))).toEqual([]);
});

test("without the file to be written, there is no submission", async () => {
  const cwd = scratchFolder({
    "ada/Server.py": "",
    "cy.zip": "",
    "di/server.ts": SOLUTION,
    "di/.larkspur.json": '{ "exercise": "clean-stdout" }',
    "server.ts": SOLUTION,
  });
  const report = await grade(ID, ["ada", "cy.zip", "di", "nobody", ""], { cwd });
  expect(results(report)).toEqual([
    "No submission: It has no server.ts",
    "Failed: Can't read cy.zip: it is not a zip, or it is cut short",
    "No submission: It holds the exercise clean-stdout",
    ...Array(2).fill("No submission: There is no such folder"),
  ]);
  expect(report.submissions.flatMap(({ checks }) => checks)).toEqual([]);
  expect(report.status).toBe(1);
});

test("the reference answer is known with Windows line endings too", { tags: "slow" }, async () => {
  const dir = scratchFolder({ "server.ts": SOLUTION.replaceAll("\n", "\r\n") });
  expect(results(await grade(ID, [dir]))).toEqual(["Passed: The reference answer"]);
});

test("the file to be written is the exercise's own, and the starter gives the rest", {
  tags: "slow",
}, async () => {
  const config = readFileSync(join(COURSE, "21-colliding-names/solution/server_config.json"));
  const folders = [{ "server.ts": SOLUTION }, { "server_config.json": config }].map(scratchFolder);
  expect(results(await grade("colliding-names", folders))).toEqual([
    "No submission: It has no server_config.json",
    "Passed: The reference answer",
  ]);
});

test("everyone gets the same inputs, and the seed gives them again", { tags: "slow" }, async () => {
  const folders = [1, 2].map(() => scratchFolder({ "server.ts": STARTER }));
  const { seed, submissions } = await grade(ID, folders);
  expect(submissions[0].failed[0].sent).toMatch(/"title":"[a-z]+"/);
  expect(submissions[1].checks).toEqual(submissions[0].checks);

  const [again] = (await grade(ID, [folders[0], "--seed", seed])).submissions;
  expect(again.checks).toEqual(submissions[0].checks);
  const [fresh] = (await grade(ID, [folders[0]])).submissions;
  expect(fresh.checks).not.toEqual(submissions[0].checks);
});

test.for([
  ["hangs", "while (true)"],
  ["crashes", "process.exit(7)"],
  ["has a syntax error", "const ="],
  [
    "floods stdout",
    // A full pipe makes the write throw.
    'while (true) try { process.getBuiltinModule("fs").writeSync(1, "{ flood\\n".repeat(999)) } catch {}',
  ],
  [
    "floods stdout with broken JSON",
    'while (true) try { process.getBuiltinModule("fs").writeSync(1, "{ flood }\\n".repeat(999)) } catch {}',
  ],
  ["floods stderr", 'while (true) console.error("flood ".repeat(9999))'],
])("one that %s fails alone", { tags: "slow" }, async ([, code]) => {
  const report = await grade(ID, [withCode(code), withCode("")]);
  expect(results(report)).toEqual([expect.stringMatching(/^Failed: Crashed or hung/), "Passed: "]);
  expect(JSON.stringify(report).length).toBeLessThan(50_000);
});

test("a huge reply, a huge file, a loop of links and a pipe harm no other", {
  tags: "slow",
}, async () => {
  const [huge, loop, pipe] = [withCode(""), withCode(""), withCode("")];
  writeFileSync(join(huge, "video.mp4"), "");
  truncateSync(join(huge, "video.mp4"), 2 ** 30);
  symlinkSync(".", join(loop, "again"));
  execFileSync("mkfifo", [join(pipe, "input")]);

  const report = await grade(ID, [withCode('throw new Error("x".repeat(5e6))'), huge, loop, pipe]);
  expect(results(report)).toEqual([
    expect.stringMatching(/^Failed: First failure/),
    expect.stringMatching(/^Failed: Can't read it: .*limit of .* 50 MB/),
    "Failed: Can't read it: it is a link that leads back to itself",
    "Passed: ",
  ]);
  expect(JSON.stringify(report).length).toBeLessThan(50_000);
});

test("a folder's name stays text, in the table, the CSV and the JSON", {
  tags: "slow",
}, async () => {
  const names = ["=1+1", "+1", "-1", "@A1", "\t=1", 'a,"b";=c', "two\nlines", "\u001b[2Jx", "Zoë"];
  const cwd = scratchFolder({ "Zoë/server.ts": SOLUTION });
  const printed = async (...flags) =>
    (await larkspur(["exercise", "grade", ID, "--seed", "s1", ...flags, "--", ...names], { cwd }))
      .stdout;

  const absent = [
    "'=1+1",
    "'+1",
    "'-1",
    "'@A1",
    "'\t=1",
    'a,""b"";=c',
    "two\nlines",
    "\\u001b[2Jx",
  ];
  expect(await printed("--csv")).toBe(
    [
      '"folder","result","checks_passed","checks_total","note","seed"',
      ...absent.map((cell) => `"${cell}","No submission",0,,"There is no such folder","s1"`),
      '"Zoë","Passed",4,4,"The reference answer","s1"\n',
    ].join("\n"),
  );

  const table = await printed();
  expect(table.split("\n")).toHaveLength(names.length + 4);
  expect(table).toMatch(/^two\\nlines +No submission.*\n\\u001b\[2Jx .*\nZoë +Passed +4 of 4 /m);
  expect(table).toContain("1 of 9 passed (seed s1).");

  const { submissions } = JSON.parse(await printed("--json"));
  expect(submissions.map(({ folder }) => folder)).toEqual(names);
});

test("an instructor's exercise needs no solution, and a fault in its checks is no student's", {
  tags: "slow",
}, async () => {
  const from = (checks) =>
    scratchFolder({
      "mine/README.md": "# Mine",
      "mine/checks.js": checks,
      "mine/starter/server.ts": STARTER,
      "mine/starter/data.txt": "",
    });
  const folders = [scratchFolder({ "data.txt": "" }), withCode("")];
  const checks = `export default ({ server }) => [{ name: "n", hint: "h", run: () => server().tool("delete") }];`;
  expect(results(await grade("mine", [...folders, "--from", from(checks)]))).toEqual([
    "No submission: It has no server.ts",
    "Passed: ",
  ]);
  expect(
    await larkspur(["exercise", "grade", "mine", ...folders, "--from", from("export default 1")]),
  ).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("must be a function") });
});

test("when it is interrupted, it reports nothing and leaves no copy behind", {
  tags: "slow",
}, async () => {
  const [TMPDIR, sign] = [scratchFolder(), join(scratchFolder(), "running")];
  const dir = withCode(
    `process.getBuiltinModule("fs").writeFileSync(${JSON.stringify(sign)}, ""); while (true)`,
  );
  const { child, done } = startScript(LARKSPUR, ["exercise", "grade", ID, dir, dir], {
    env: { TMPDIR },
  });
  await expect.poll(() => existsSync(sign)).toBe(true);
  child.kill("SIGINT");
  expect(await done).toMatchObject({ status: 130, stdout: "" });
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith("larkspur"))).toEqual([]);
});
