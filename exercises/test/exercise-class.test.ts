// From an instructor's set to the gradebook.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isolatedEnv, LARKSPUR, larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { COURSE, check, edit, grade, start, zip } from "./exercise.ts";

const server = (reply, first = "") => `${first}
  import { McpServer } from "@modelcontextprotocol/server";
  import { serveStdio } from "@modelcontextprotocol/server/stdio";
  import * as z from "zod";
  serveStdio(() => {
    const server = new McpServer({ name: "say", version: "1" });
    server.registerTool("say", { inputSchema: z.object({ text: z.string() }) }, ({ text }) =>
      ({ content: [{ type: "text", text: ${reply} }] }));
    return server;
  });`;
const checks = (name, text, wanted, more = "") => `
  export default ({ server, expect }) => [{
    name: "${name}", hint: "Think of ${wanted}.", ${more}
    run: async () => expect((await server().call("say", { text: "${text}" })).text === "${wanted}", "${wanted}"),
  }];`;

const SET = {
  "1-shout/README.md": "# Shout",
  "1-shout/hints.md": "1. Louder.",
  "1-shout/checks.js": checks("It shouts", "tea", "TEA", "points: 2.5,"),
  "1-shout/hidden-checks.ts": checks("It shouts any word", "oolong", "OOLONG", "points: 3,"),
  "1-shout/starter/server.ts": server("text"),
  "1-shout/starter/.git/objects/old": "an answer",
  "1-shout/solution/server.ts": server("text.toUpperCase()"),
  "1-shout/python/server.py": "an answer",
  "1-shout/notes.md": "an answer",
  "2-trim/README.md": "# Trim",
  "2-trim/checks.js": checks("It trims", " tea ", "tea", "pionts: 5,"),
  "2-trim/starter/server.ts": server("text"),
};
const filesIn = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((each) => each.isFile())
    .map(({ parentPath, name }) => join(parentPath, name).slice(dir.length + 1))
    .sort();
const exercise = (args, launch) => larkspur(["exercise", ...args], launch);

test("a handout holds no answer and no hidden check, and a misspelt key draws a warning", async () => {
  const [from, out] = [scratchFolder(SET), scratchFolder()];
  expect(await exercise(["handout", "--from", from, "--out", out])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^[^\n]*"It trims" has the unknown key "pionts"[^\n]*\n$/),
  });
  expect(filesIn(out)).toEqual([
    ...["README.md", "checks.js", "hints.md", "starter/server.ts"].map((path) => `1-shout/${path}`),
    ...["README.md", "checks.js", "starter/server.ts"].map((path) => `2-trim/${path}`),
  ]);
});

test("the course can be handed out, and its checks need nothing that is left behind", {
  tags: "slow",
}, async () => {
  const [out, again] = [scratchFolder(), scratchFolder()];
  expect(await exercise(["handout", "--out", out])).toMatchObject({ status: 0, stderr: "" });
  expect(readdirSync(out)).toEqual(readdirSync(COURSE));
  expect(
    filesIn(out).filter((path) => !/^[^/]+\/(README.md|hints.md|checks.ts|starter\/)/.test(path)),
  ).toEqual([]);
  // A handout loads each file of checks.
  expect(await exercise(["handout", "--from", out, "--out", again])).toMatchObject({
    status: 0,
    stderr: "",
  });
});

test.for([
  ["hidden_checks.js must be named hidden-checks.js", { "2-trim/hidden_checks.js": "" }],
  [
    "starter/server.ts holds the reference answer",
    { "1-shout/starter/server.ts": SET["1-shout/solution/server.ts"] },
  ],
  [
    "server.bak holds the reference answer",
    { "1-shout/starter/server.bak": `// Done${SET["1-shout/solution/server.ts"]}` },
  ],
  [
    "the points of check 1 must be a number",
    { "2-trim/checks.js": checks("n", "", "", 'points: "2",') },
  ],
])("handout writes nothing if %s", { tags: "slow" }, async ([message, changes]) => {
  const cwd = scratchFolder({ ...SET, ...changes });
  const { status, stderr } = await exercise(["handout", "--from", ".", "--out", "out"], { cwd });
  expect(stderr).toContain(message);
  expect([status, existsSync(join(cwd, "out"))]).toEqual([2, false]);
});

test("a class gets a gradebook, feedback and a summary", { tags: "slow" }, async () => {
  const odd = "=1+1\u001b[2J";
  const cwd = scratchFolder({
    "ann.zip": zip({
      "hw/shout/server.ts": `// Mine${SET["1-shout/solution/server.ts"]}`,
      "hw/trim/ann_server.ts": server("text.trim()"),
    }),
    [`${odd}/shout/server.ts`]: server('"TEA"'),
    [`${odd}/trim/server.ts`]: server("process.env.OPENAI_API_KEY ?? process.exit(7)"),
    "ANN/shout/server.ts": server('"TEA"'),
    "ANN/trim/server.ts": server("text + 1"),
    "ANN/trim 2/server.ts": server("text + 2"),
    "cy.zip": zip({ "../shout/server.ts": "" }),
    "feedback/cy.txt": "See me.",
  });
  const args = [
    "grade",
    "--all",
    "ann.zip",
    odd,
    "ANN",
    "cy.zip",
    "--from",
    scratchFolder(SET),
    "--seed",
    "s1",
  ];
  const run = (...flags) => exercise([...args, ...flags], { cwd, env: { OPENAI_API_KEY: "tea" } });

  const { stdout, stderr, status } = await run("--csv", "--feedback", "feedback");
  expect(stdout.split("\n")).toEqual([
    '"student","shout","trim","total","possible","notes","seed"',
    '"ann",5.5,1,6.5,6.5,"shout: The reference answer","s1"',
    `"'=1+1\\u001b[2J",2.5,0,2.5,6.5,"trim: Crashed or hung in: It trims","s1"`,
    expect.stringMatching(/^"ANN",2.5,,2.5,6.5,"trim: It holds more than one answer: ANN\/trim/),
    `"cy",0,0,0,6.5,"Can't read cy.zip: its file ../shout/server.ts leads out of the zip's folder","s1"`,
    "",
  ]);
  expect(stderr.match(/pionts/g)).toHaveLength(1);
  expect(stderr).toMatch(
    /most students fail\n +2 of 3 +shout +It shouts any word \(hidden\)\n +1 of 2 +trim/,
  );
  expect(status).toBe(1);

  const feedback = join(cwd, "feedback");
  expect(filesIn(feedback)).toEqual([
    "=1+1_[2J.txt",
    "ANN-2.txt",
    "ann.txt",
    "cy.txt",
    "earlier/cy.txt",
  ]);
  const texts = filesIn(feedback).map((name) => readFileSync(join(feedback, name), "utf8"));
  expect(texts[0]).toMatch(
    /2.5 of 6.5 points.*✗ It shouts any word \(3 points\) \(hidden\)\n\n.*status 7/s,
  );
  expect(texts.join()).not.toMatch(/oolong|toUpperCase|reference/i);
  expect(texts.join()).not.toContain("\u001b");
  expect(texts.at(-1)).toBe("See me.");

  expect((await run()).stdout).toMatch(/^=1\+1\\u001b\[2J +2.5 +0 +2.5\nANN +2.5 +\? +2.5\n/m);
  const book = JSON.parse((await run("--json")).stdout);
  expect(book.students.map(({ total }) => total)).toEqual([6.5, 2.5, 2.5, 0]);
  expect(book.mostFailed[0]).toMatchObject({ exercise: "shout", hidden: true, failed: 2, of: 3 });
});

test("a right answer that was kept from the CPU gets a second try", { tags: "slow" }, async () => {
  const sign = JSON.stringify(join(scratchFolder(), "stalled"));
  // The first process stands still, as one that is starved does.
  const stall = `const fs = process.getBuiltinModule("fs");
    const stall = () => fs.existsSync(${sign}) || (fs.writeFileSync(${sign}, ""), Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0));`;
  const dir = scratchFolder({ "server.ts": server("(stall(), text.trim())", stall) });
  expect(await grade("trim", [dir, "--from", scratchFolder(SET)])).toMatchObject({ status: 0 });
  expect(existsSync(JSON.parse(sign))).toBe(true);
});

test("check and grade agree on which packages an answer may import", { tags: "slow" }, async () => {
  const tidy = (folder, name) => ({
    [`${folder}/${name}/package.json`]: JSON.stringify({ name, type: "module", exports: "./a.js" }),
    [`${folder}/${name}/a.js`]: "export default (text) => text.trim();",
  });
  const starter = {
    "2-trim/starter/package.json":
      '{ "main": "index.js", "type": "commonjs", "dependencies": { "tidy": "1.0.0" } }',
  };
  const from = [
    "--from",
    scratchFolder({ ...SET, ...starter, ...tidy("2-trim/starter/node_modules", "tidy") }),
  ];
  const dir = await start("trim", ...from);
  cpSync(scratchFolder(tidy("node_modules", "other")), dir, { recursive: true });
  edit(dir, {
    file: "package.json",
    replace: '"tidy": "1.0.0"',
    by: '"tidy": "1.0.0", "other": "1"',
  });

  async function outcomes(name) {
    writeFileSync(join(dir, "server.ts"), server("tidy(text)", `import tidy from "${name}";`));
    return [
      await check("trim", ["--dir", dir, ...from]),
      ...(await grade("trim", [dir, ...from])).submissions,
    ];
  }
  expect(await outcomes("tidy")).toMatchObject([{ passed: true }, { passed: true }]);
  const failed = [
    {
      received: expect.stringContaining('"other" is not one of'),
      hint: expect.stringContaining("Do without"),
    },
  ];
  expect(await outcomes("other")).toMatchObject([
    { failed },
    { failed, note: "It imports other, which the exercise does not declare" },
  ]);
});

test("a clone of a folder from --from needs only to be told where Larkspur is", {
  tags: "slow",
}, async () => {
  const dir = await start("shout", "--solution", "--from", scratchFolder(SET));
  const clone = join(scratchFolder(), "clone");
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], {
      cwd: dir,
      stdio: "ignore",
    });
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Mine"], ["clone", ".", clone]])
    git(...args);
  expect(filesIn(join(clone, ".exercise")).join()).not.toMatch(/hidden|solution/);

  writeFileSync(
    join(clone, ".larkspur.json"),
    JSON.stringify({ launcher: fileURLToPath(LARKSPUR) }),
  );
  const tested = spawnSync("npm", ["test"], { cwd: clone, env: isolatedEnv(), encoding: "utf8" });
  expect(tested.stdout, tested.stderr).toContain("1 of 1 checks passed, for 2.5 of 2.5 points");
});

test("list shows the tries, the best result and the hints used", { tags: "slow" }, async () => {
  const [id, env] = ["delete-error", { LARKSPUR_HOME: scratchFolder() }];
  const dir = await start(id);
  await check(id, ["--dir", dir], { env });
  writeFileSync(join(dir, "server.ts"), "");
  await check(id, ["--dir", dir], { env });
  await exercise(["hint", id], { env });

  expect((await exercise(["list"], { env })).stdout).toMatch(/^2 +2 of 4 +1 +· +delete-error /m);
  expect(JSON.parse((await exercise(["list", "--json"], { env })).stdout)).toContainEqual(
    expect.objectContaining({ id, tries: 2, best: { passed: 2, checks: 4 }, hints: 1 }),
  );
});
