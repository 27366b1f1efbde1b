// `next`, `hint` and `reset`, and the commands that they print.
import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { larkspur } from "@larkspur/testing/in-process";
import { node20 } from "@larkspur/testing/old-node";
import { LARKSPUR } from "@larkspur/testing/program";
import { savedForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { describe, expect, test } from "vitest";
import { COURSE, start } from "./exercise.ts";

const CLONE = join(COURSE, "../..");
const IDS = readdirSync(COURSE).map((folder) => folder.replace(/^\d+-/, ""));
const AWKWARD = `Zoë's "$HOME" & (more)`;

const exercise = (args, launch = {}) => larkspur(["exercise", ...args], launch);
const read = (...path) => readFileSync(join(...path), "utf8");
const solve = (dir) => cpSync(join(COURSE, "01-errors-as-data/solution"), dir, { recursive: true });
const passes = (ids) =>
  ids.map((id) => JSON.stringify({ v: 1, exercise: id, reference: false })).join("\n");

/** An instructor's exercise, in a folder whose name needs quotes. */
function instructors(files = {}, id = "shout") {
  const all = {
    "README.md": "# Shout",
    "starter/server.ts": "",
    "checks.js": `export default () => ["First.", "Second.", "First."].map((hint, i) => ({ name: "n" + i, hint, run() {} }));`,
    ...files,
  };
  const entries = Object.entries(all).filter(([, content]) => content !== null);
  const paths = entries.map(([path, content]) => [join(AWKWARD, id, path), content]);
  return join(scratchFolder(Object.fromEntries(paths)), AWKWARD);
}

/** A learner's terminal, with these folders on PATH and no `larkspur` unless one of them has it. */
function terminal(cwd, folders = [], variables = {}) {
  const usual = process.env.PATH.split(delimiter).filter(
    (each) => !existsSync(join(each, "larkspur")),
  );
  const PATH = [...folders, ...usual].join(delimiter);
  const env = { PATH, HOME: process.env.HOME, LARKSPUR_HOME: scratchFolder(), ...variables };
  return (line, folder = cwd) =>
    new Promise((resolve) => {
      execFile("sh", ["-c", line], { cwd: folder, env }, (error, stdout, stderr) => {
        const step = (label) => new RegExp(`${label}: +(.*)`).exec(stdout)?.[1];
        resolve({ status: error?.code ?? 0, stdout, stderr, step });
      });
    });
}

function installed() {
  const bin = scratchFolder();
  symlinkSync(fileURLToPath(LARKSPUR), join(bin, "larkspur"));
  return bin;
}

describe("every printed step runs as it is", { tags: "slow" }, () => {
  test.for([
    ['npm start "--"', () => [CLONE, []]],
    ["larkspur", () => [scratchFolder(), [installed()]]],
  ])("after %s", async ([command, setUp]) => {
    const parent = join(scratchFolder(), AWKWARD);
    const [cwd, folders] = setUp();
    const type = terminal(cwd, folders, { PARENT: parent });

    const started = await type(`${command} exercise next --dir "$PARENT/first"`);
    expect(started.step("Check it")).toContain(`${command} exercise check`);
    const failed = await type(started.step("Check it"));
    expect(failed.status).toBe(1);
    expect((await type(failed.step("A hint"))).stdout).toContain("Hint 1 of");

    solve(join(parent, "first"));
    const passed = await type(started.step("Check it"));
    const next = await type(passed.step("Go on"));
    expect(await type(next.step("Start it"))).toMatchObject({ status: 0 });
    expect(readdirSync(parent).sort()).toEqual([IDS[1], "first"]);
  });

  test.for([
    ["a clone's script, from another folder", `npm --prefix "$CLONE" start --`],
    ["npx", "npx --no larkspur"],
  ])("after %s, with an instructor's folder named by a relative path", async ([, command]) => {
    const from = instructors();
    const cwd = dirname(from);
    writeFileSync(join(cwd, "package.json"), "{}");
    cpSync(installed(), join(cwd, "node_modules/.bin"), { recursive: true });
    const type = terminal(cwd, [], { CLONE, FROM: AWKWARD });

    const next = await type(`${command} exercise next --from "$FROM"`);
    expect(await type(next.step("Start it"), scratchFolder())).toMatchObject({ status: 0 });
    const tested = await type("npm test", join(cwd, "my-exercises/shout"));
    expect((await type(tested.step("Go on"))).stdout).toContain("passed every exercise: 1 of 1");
  });
});

describe("a started folder", () => {
  test("has npm test, and its README's commands run, on Node 20 too", {
    tags: "slow",
  }, async (context) => {
    const folders = [dirname(node20(context))];
    const dir = await start(IDS[0]);
    const type = terminal(dir, folders, { LARKSPUR_NODE: process.execPath });

    const [call, npmTest] = /```sh\n(.*?)\n```/s.exec(read(dir, "README.md"))[1].split("\n");
    expect((await type(call)).stdout).toContain("Not found");
    expect(await type(npmTest)).toMatchObject({ status: 1, stdout: expect.stringContaining("✗") });
    expect((await type("npm run hint")).stdout).toContain("Hint 1 of");
    solve(dir);
    const passed = await type(npmTest);
    expect(passed.status).toBe(0);
    expect((await type(passed.step("Go on"))).stdout).toContain(`is ${IDS[1]}:`);
  });

  test("on another machine, uses the installed command or says what it needs", {
    tags: "slow",
  }, async () => {
    const dir = await start(IDS[0], "--solution");
    rmSync(join(dir, ".larkspur.json"));
    expect(await terminal(dir, [installed()])("npm test")).toMatchObject({ status: 0 });
    expect(await terminal(dir)("npm test")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Can't find Larkspur"),
    });
  });
});

describe("next", () => {
  test("names the first that is not passed, and where it was started, while that folder lasts", async () => {
    const progress = passes([IDS[0], IDS[2]]);
    const env = { LARKSPUR_HOME: scratchFolder({ "exercise-progress.jsonl": progress }) };
    const cwd = scratchFolder({ [`my-exercises/${IDS[1]}/mine.txt`]: "" });
    const next = async (...args) => (await exercise(["next", ...args], { env, cwd })).stdout;

    const first = await next();
    expect(first).toContain(`Exercise 2 of ${IDS.length} is ${IDS[1]}:`);
    expect(first).toContain(`--dir ${join(cwd, "my-exercises", IDS[1])}-2\n`);

    expect(await next("--dir", "here")).toContain("Wrote");
    for (const args of [[], ["--dir", "here"]])
      expect(await next(...args)).toContain(`You have started it in ${join(cwd, "here")}\n`);
    rmSync(join(cwd, "here"), { recursive: true });
    expect(await next()).toBe(first);
  });

  test("says when all are passed, and starts nothing", async () => {
    const env = { LARKSPUR_HOME: scratchFolder({ "exercise-progress.jsonl": passes(IDS) }) };
    const cwd = scratchFolder();
    expect(await exercise(["next", "--dir", "more"], { env, cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("You have passed every exercise"),
    });
    expect(readdirSync(cwd)).toEqual([]);
  });
});

describe("hint", () => {
  const HINTS =
    "# Hints\n\n1. Look at the café.\n   It goes on.\n1. Then:\n\n   ```\n   1. no step\n     indented\n   ```\n\nLeft at the margin.\n\n3) Last.\n";
  const STEPS = [
    "Hint 1 of 3\n  Look at the café.\n  It goes on.\n\n",
    "Hint 2 of 3\n  Then:\n\n  ```\n  1. no step\n    indented\n  ```\n\n  Left at the margin.\n\n",
    "Hint 3 of 3\n  Last.\n\n",
  ];

  test("shows one more step each time, for each exercise apart, and leaves the passes alone", async () => {
    const env = { LARKSPUR_HOME: scratchFolder() };
    const args = ["hint", IDS[0], "--from", instructors({ "hints.md": HINTS }, IDS[0])];
    for (const count of [1, 2]) {
      const { stdout } = await exercise(args, { env });
      expect(stdout.split("For one more")[0]).toBe(STEPS.slice(0, count).join(""));
    }
    for (const _ of ["the last", "one too many"])
      expect((await exercise(args, { env })).stdout).toBe(
        `${STEPS.join("")}There are no more hints.\n`,
      );

    expect((await exercise(["hint", IDS[0]], { env })).stdout).not.toContain("Hint 2");
    expect(readdirSync(env.LARKSPUR_HOME)).toEqual(["exercise-hints.jsonl"]);
  });

  test("reads the steps however they were saved", { tags: "slow" }, async () => {
    for (const [form, bytes] of savedForms(HINTS.replace("# Hints\n\n", ""))) {
      const from = instructors({ "hints.md": bytes });
      const { stdout } = await exercise(["hint", "shout", "--from", from]);
      expect(stdout.split("For one more")[0], form).toBe(STEPS[0]);
    }
  });

  test("falls back on the checks' hints", async () => {
    const env = { LARKSPUR_HOME: scratchFolder() };
    const args = ["hint", "shout", "--from", instructors()];
    await exercise(args, { env });
    expect((await exercise(args, { env })).stdout).toBe(
      "Hint 1 of 2\n  First.\n\nHint 2 of 2\n  Second.\n\nThere are no more hints.\n",
    );
  });

  test("refuses a hints.md with no numbered list", async () => {
    const from = instructors({ "hints.md": "- Look\n" });
    expect(await exercise(["hint", "shout", "--from", from])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("hints.md has no steps"),
    });
  });
});

describe("reset", () => {
  const ID = "colliding-names";
  const listing = (dir) => readdirSync(dir, { recursive: true }).sort();
  const reset = async (dir, id = ID, ...args) => {
    const { stdout, stderr } = await exercise(["reset", id, "--dir", dir, ...args]);
    expect(stderr).toBe("");
    return /Your work: (.*)/.exec(stdout)[1];
  };

  test("puts the starter back, and keeps each attempt whole", async () => {
    const dir = await start(ID);
    const [fresh, starter] = [listing(dir), read(dir, "server_config.json")];

    const copies = [];
    for (const text of ["first", "second"]) {
      const work = {
        "server_config.json": text,
        "work/mine.txt": text,
        "lib/deep/helper.ts": text,
      };
      cpSync(scratchFolder(work), dir, { recursive: true });
      rmSync(join(dir, "server.ts"));
      copies.push([await reset(dir), work]);
      expect(listing(dir).filter((path) => !path.startsWith(".attempts"))).toEqual(fresh);
      expect(read(dir, "server_config.json")).toBe(starter);
    }
    for (const [copy, work] of copies)
      for (const [path, text] of Object.entries(work)) expect(read(copy, path)).toBe(text);
  });

  test("leaves Git, keys and installed packages where they are", async () => {
    const dir = await start(ID);
    const own = [".git/HEAD", ".env", ".gitignore", "node_modules/mine/a.js", "env/pyvenv.cfg"];
    cpSync(scratchFolder(Object.fromEntries(own.map((path) => [path, "mine"]))), dir, {
      recursive: true,
    });
    await reset(dir);
    expect(own.map((path) => read(dir, path))).toEqual(own.map(() => "mine"));
  });

  test("takes a folder of release 0.1.0 from Git, and gives it npm test", {
    tags: "slow",
  }, async () => {
    const dir = scratchFolder();
    cpSync(join(import.meta.dirname, "../../dev/test/released/0.1.0/exercise"), dir, {
      recursive: true,
    });
    const answer = read(dir, "server.ts");
    expect(read(await reset(dir, "errors-as-data"), "server.ts")).toBe(answer);
    expect((await terminal(dir)("npm test")).stdout).toMatch(/✓.*✗/s);
  });

  test("takes a starter in another language", async () => {
    const from = [
      "--from",
      instructors({ "starter/server.ts": null, "starter/server.py": "pass" }),
    ];
    const dir = await start("shout", ...from);
    writeFileSync(join(dir, "server.py"), "mine");
    expect(read(await reset(dir, "shout", ...from), "server.py")).toBe("mine");
    expect(read(dir, "server.py")).toBe("pass");
  });

  test("refuses a folder that is not this exercise's", async () => {
    for (const [dir, message] of [
      [await start("delete-error"), "holds the exercise delete-error"],
      [await start(ID, "--from", instructors({}, ID)), "was started with --from"],
      [scratchFolder({ "package.json": "{}", "start.js": "" }), "is not an exercise's folder"],
    ]) {
      const before = listing(dir);
      expect(await exercise(["reset", ID, "--dir", dir])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(message),
      });
      expect(listing(dir)).toEqual(before);
    }
  });
});
