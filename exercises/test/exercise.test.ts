import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { larkspur } from "@larkspur/testing/in-process";
import { LARKSPUR, larkspur as spawnLarkspur, startScript } from "@larkspur/testing/program";
import { savedForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { describe, expect, test } from "vitest";
import { COURSE, check, edit, start } from "./exercise.ts";

const ID = "delete-error";
const FIX = {
  file: "server.ts",
  replace: "notes.delete(title);",
  by: "if (!notes.delete(title)) throw new Error(`unknown note title: ${title}`);",
};

const exercise = (args, launch = {}) => larkspur(["exercise", ...args], launch);
/** For a command that loads `checks.js`, which Vitest would load in its own way. */
const spawnExercise = (args) => spawnLarkspur(["exercise", ...args]);
const list = async (env, ...args) =>
  JSON.parse((await exercise(["list", "--json", ...args], { env })).stdout);
const passedIn = async (env) => (await list(env)).filter(({ passed }) => passed);

/** The starter, with this code in place of the line that deletes. */
async function startWith(by) {
  const dir = await start(ID);
  edit(dir, { ...FIX, by });
  return dir;
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe("start", () => {
  test("never overwrites work", async () => {
    const dir = scratchFolder({ "server.ts": "mine" });
    expect(await exercise(["start", ID, "--dir", dir, "--solution"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("is not empty"),
    });
    expect(readdirSync(dir)).toEqual(["server.ts"]);
    expect(readFileSync(join(dir, "server.ts"), "utf8")).toBe("mine");
  });

  test("gives away neither the solution nor the checks", async () => {
    const files = readdirSync(await start(ID));
    expect(files).toContain("README.md");
    expect(files.filter((name) => /solution|checks|wrong|another|hints/.test(name))).toEqual([]);
  });
});

test("bad usage names its fix", async () => {
  const dir = await start(ID);
  for (const [args, message] of [
    [["start", "nope", "--dir", "x"], "The exercises are errors-as-data, clean-stdout,"],
    [["start", ID, "--dir", join(dir, "server.ts")], "not a folder"],
    [["check", ID], "--dir DIR or --server TARGET"],
    [["check", ID, "--dir", "nowhere"], "exercise start delete-error --dir"],
    [["check", "errors-as-data", "--dir", dir], "holds the exercise delete-error"],
    [["check", "keep-memory", "--server", "notes"], "needs --dir DIR"],
    [["check", "read-only-user", "--server", "http://127.0.0.1:1/mcp"], "a command, not a URL"],
  ]) {
    expect(await exercise(args)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  }
});

describe("check", () => {
  test("shows what was sent, received and expected, with a hint and a seed that replays it", async () => {
    const dir = await start(ID);
    const first = await spawnExercise(["check", ID, "--dir", dir]);
    expect(first.stdout).toMatch(
      /✗ An unknown title is an error\n +sent +tools\/call write .*\n +tools\/call delete \{"title":"(\w+)"\}\n +received .*deleted: \1.*\n +expected +isError: true.*\n +hint +Look/,
    );
    const [, seed] = /--seed (\w+)/.exec(first.stdout);
    expect(await spawnExercise(["check", ID, "--dir", dir, "--seed", seed])).toEqual(first);
  });

  test("fails an answer that is hard-coded to an earlier run's inputs", {
    tags: "slow",
  }, async () => {
    const { failed, seed } = await check(ID, ["--dir", await start(ID)]);
    const [written, title] = [...failed[0].sent.matchAll(/"title":"(\w+)"/g)].map(([, is]) => is);
    const unknown = JSON.stringify([title, written.slice(0, -1)]);
    const dir = await startWith(
      `if (${unknown}.includes(title)) throw new Error("unknown note title: " + title);`,
    );
    const verdict = async (...args) =>
      (await check(ID, ["--dir", dir, ...args])).checks.find(({ name }) => name === failed[0].name);
    expect(await verdict("--seed", seed)).toMatchObject({ passed: true });
    expect(await verdict()).toMatchObject({ passed: false });
  });

  test("takes a config's entry, the older handshake and a bundled server", {
    tags: "slow",
  }, async () => {
    const dir = await startWith(FIX.by);
    const config = join(dir, "config.json");
    writeFileSync(config, '{"mcpServers": {"mine": {"command": "node", "args": ["start.js"]}}}');
    const trace = join(dir, "trace.jsonl");
    const args = ["--server", "mine", "--config", config, "--protocol", "legacy", "--trace", trace];
    expect(await check(ID, args)).toMatchObject({ status: 0, reference: false });
    expect(readFileSync(trace, "utf8")).toContain('"method":"initialize"');

    const variant = await check(ID, ["--server", "notes:protocol-errors"]);
    expect(variant.failed[0].received).toContain("-32601");
  });

  test("names the line of a syntax error", async () => {
    const { failed, status } = await check(ID, ["--dir", await startWith("const = ;")]);
    expect(failed).toHaveLength(1);
    expect(failed[0].received).toMatch(/did not start.*SyntaxError.*server\.ts.*\(\d+:\d+\)/s);
    expect(status).toBe(1);
  });

  test("shows a crash's last words as text, and runs no more checks", async () => {
    const dir = await startWith('console.error("\\u001b[2Jout of tea"); process.exit(7);');
    const { status, stdout } = await spawnExercise(["check", ID, "--dir", dir]);
    expect(stdout).toMatch(/exited with status 7.*\\u001b\[2Jout of tea/s);
    expect(stdout).not.toContain("\u001b");
    expect(stdout.match(/\(not run\)/g)).toHaveLength(3);
    expect(status).toBe(1);
  });

  test("ends a server that hangs", { tags: "slow" }, async () => {
    const dir = await startWith('console.error("pid", process.pid); while (true);');
    const { failed, status } = await check(ID, ["--dir", dir]);
    const [, pid] = /did not answer within 5 s\. The end of its stderr:\s+pid (\d+)/.exec(
      failed[0].received,
    );
    expect(isRunning(Number(pid))).toBe(false);
    expect(status).toBe(1);
  });

  test("ends the server when it is interrupted, and reports nothing", {
    tags: "slow",
  }, async () => {
    const dir = await startWith(
      'process.getBuiltinModule("fs").writeFileSync("pid", `${process.pid}`); while (true);',
    );
    const { child, done } = startScript(LARKSPUR, ["exercise", "check", ID, "--dir", dir]);
    await expect.poll(() => existsSync(join(dir, "pid"))).toBe(true);
    child.kill("SIGINT");
    expect(await done).toMatchObject({ status: 130, stdout: "" });
    await expect.poll(() => isRunning(Number(readFileSync(join(dir, "pid"), "utf8")))).toBe(false);
  });

  test("shows a client's crash", { tags: "slow" }, async () => {
    const dir = await start("route-resource");
    writeFileSync(join(dir, "route.ts"), 'export const route = 1; throw new Error("not yet");');
    const { failed } = await check("route-resource", ["--dir", dir]);
    expect(failed[0].received).toMatch(/client exited with status 1.*not yet/s);
  });

  test("passes a client that streams", { tags: "slow" }, async () => {
    const dir = await start("route-resource", "--solution");
    edit(dir, { file: "client.ts", replace: "model.invoke(", by: "model.stream(" });
    edit(dir, {
      file: "client.ts",
      replace: "console.log(reply.text);",
      by: "for await (const { text } of reply) console.log(text);",
    });
    expect(await check("route-resource", ["--dir", dir])).toMatchObject({ failed: [], status: 0 });
  });

  test("keeps a config's key out of the report", async () => {
    const dir = await startWith("throw new Error(process.env.API_KEY);");
    const entry = { command: "node", args: ["start.js"], env: { API_KEY: "sk-of-my-own" } };
    writeFileSync(join(dir, "config.json"), JSON.stringify({ mcpServers: { mine: entry } }));
    const report = await check(ID, ["--server", "mine", "--config", join(dir, "config.json")]);
    expect(report.failed[0].received).toContain("[secret]");
    expect(JSON.stringify(report)).not.toContain("sk-of-my-own");
  });

  test("fails a path that is typed into the source, with --dir and with --server", {
    tags: "slow",
  }, async () => {
    const id = "resource-anywhere";
    const dir = await start(id, "--solution");
    const byCommand = ["--server", `node "${join(dir, "start.js")}"`];
    expect(await check(id, byCommand)).toMatchObject({ failed: [], status: 0 });

    edit(dir, { file: "server.ts", replace: "import.meta.dirname", by: JSON.stringify(dir) });
    for (const args of [["--dir", dir], byCommand]) {
      const { failed } = await check(id, args);
      expect(failed[0]?.name).toBe("It reads its own log from another folder");
    }
  });

  test("fails a config that works only because the server was changed", {
    tags: "slow",
  }, async () => {
    const id = "colliding-names";
    const dir = await start(id, "--solution");
    edit(dir, { file: "server_config.json", replace: '"home_"', by: '"work_"' });
    for (const tool of ["list_files", "read_file"])
      edit(dir, {
        file: "server.ts",
        replace: `\${prefix}${tool}`,
        by: `p\${process.pid}_${tool}`,
      });
    const { failed } = await check(id, ["--dir", dir]);
    expect(failed[0]?.expected).toBe("one tool named work_list_files");
  });

  test.for([
    ["mode-and-limit", "inputSchema: searchInput", "inputSchema: z.object({ args: searchInput })"],
    [ID, "z.object({ title: z.string() })", "z.object({ args: z.object({ title: z.string() }) })"],
  ])(
    "%s says so if the arguments are nested, and gives no other hint",
    { tags: "slow" },
    async ([id, replace, by]) => {
      const dir = await start(id, "--solution");
      edit(dir, { file: "server.ts", replace, by });
      const { failed } = await check(id, ["--dir", dir]);
      expect(failed).toMatchObject([
        { hint: expect.stringContaining('nested in one object, "args"') },
      ]);
    },
  );

  test("--watch checks again on a save", { tags: "slow" }, async () => {
    const dir = await start(ID);
    const { output } = startScript(LARKSPUR, [
      "exercise",
      "check",
      ID,
      "--dir",
      dir,
      "--watch",
      "--json",
    ]);
    const passes = () =>
      output.stdout
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line).passed);
    await expect.poll(passes).toEqual([false]);
    // A check of an answer that hangs is given up at the next save, with no report.
    const file = join(dir, "server.ts");
    const source = readFileSync(file, "utf8");
    const hang = `(await import("node:fs")).writeFileSync(${JSON.stringify(join(dir, "hanging.log"))}, "");
      await new Promise((resolve) => setTimeout(resolve, 60_000));`;
    writeFileSync(file, hang + source);
    await expect.poll(() => existsSync(join(dir, "hanging.log"))).toBe(true);
    writeFileSync(file, source);
    edit(dir, FIX);
    await expect.poll(passes).toEqual([false, true]);
  });
});

describe("progress", () => {
  test("starts empty, keeps every pass of checks that run at once, and marks the reference answer", {
    tags: "slow",
  }, async () => {
    const env = { LARKSPUR_HOME: scratchFolder() };
    const before = await list(env);
    expect(before).toHaveLength(readdirSync(COURSE).length);
    expect(before[0]).toEqual({
      id: "errors-as-data",
      title: "Report a failure as an error",
      passed: false,
    });

    const folders = {
      "errors-as-data": await start("errors-as-data", "--solution"),
      [ID]: await start(ID, "--solution"),
      "output-schema": await start("output-schema"),
    };
    await Promise.all(
      Object.entries(folders).map(([id, dir]) => check(id, ["--dir", dir], { env })),
    );
    expect(await passedIn(env)).toMatchObject([
      { id: "errors-as-data", reference: true },
      { id: ID, reference: true },
    ]);

    await check(ID, ["--dir", await startWith(FIX.by)], { env });
    const { stdout } = await exercise(["list"], { env });
    expect(stdout).toMatch(/✓ +errors-as-data .*reference answer/);
    expect(stdout).toMatch(/✓ +delete-error +Give delete its error\n/);
    expect(stdout).toMatch(new RegExp(`2 of ${before.length} passed. Next: .* exercise next\n`));
  });

  test.for([
    ["is damaged", '{"v":1,"exerc'],
    ["is from a newer Larkspur", '{"v":2,"exercise":"clean-stdout"}'],
  ])("a line that %s is named, and kept", { tags: "slow" }, async ([problem, line]) => {
    const text = `{"v":1,"exercise":"errors-as-data","reference":false}\n${line}`;
    const env = { LARKSPUR_HOME: scratchFolder({ "exercise-progress.jsonl": text }) };
    const { status, stderr } = await check(ID, ["--dir", await startWith(FIX.by)], { env });
    expect(stderr).toContain(`exercise-progress.jsonl:2: this line ${problem}`);
    expect(status).toBe(0);
    expect((await passedIn(env)).map(({ id }) => id)).toEqual(["errors-as-data", ID]);
    expect(readFileSync(join(env.LARKSPUR_HOME, "exercise-progress.jsonl"), "utf8")).toContain(
      text,
    );
  });
});

describe("--from", () => {
  const manual = readFileSync(new URL("../../docs/teaching.md", import.meta.url), "utf8");
  const [, CHECKS] = /```js\n(.*?)```/s.exec(manual);
  const server = (reply) => `
    import { McpServer } from "@modelcontextprotocol/server";
    import { serveStdio } from "@modelcontextprotocol/server/stdio";
    import * as z from "zod";
    serveStdio(() => {
      const server = new McpServer({ name: "shout", version: "1" });
      server.registerTool("shout", { inputSchema: z.object({ text: z.string() }) }, ({ text }) =>
        ({ content: [{ type: "text", text: ${reply} }] }));
      return server;
    });`;
  const shout = (changes = {}, folder = "2-shout") =>
    Object.fromEntries(
      Object.entries({
        "README.md": "# Shout, café style\n",
        "checks.js": CHECKS,
        "starter/server.ts": server("text"),
        "solution/server.ts": server("text.toUpperCase()"),
        ...changes,
      }).flatMap(([path, content]) => (content ? [[join(folder, path), content]] : [])),
    );

  test("the manual's exercise works alone or in a course, with progress of its own", {
    tags: "slow",
  }, async () => {
    // Below node_modules, Node would refuse TypeScript, as it would in an installed Larkspur.
    const files = {
      ...shout(
        { "checks.js": null, "checks.ts": `type Unused = 1;\n${CHECKS}` },
        "node_modules/2-shout",
      ),
      ...shout({}, "node_modules/10-errors-as-data"),
      "node_modules/README.md": "# My course",
    };
    const course = join(scratchFolder(files), "node_modules");
    const env = { LARKSPUR_HOME: scratchFolder() };

    const one = ["--from", join(course, "2-shout")];
    expect(
      await check("shout", ["--dir", await start("shout", ...one), ...one], { env }),
    ).toMatchObject({ status: 1 });
    const all = ["--from", course];
    const dir = await start("errors-as-data", "--solution", ...all);
    expect(await check("errors-as-data", ["--dir", dir, ...all], { env })).toMatchObject({
      status: 0,
    });

    expect(await list(env, ...all)).toMatchObject([
      { id: "shout", passed: false },
      { id: "errors-as-data", passed: true },
    ]);
    expect(await passedIn(env)).toEqual([]);
  });

  test("reads a title however it was saved", async () => {
    const forms = savedForms("# Shout, café style\n\nReturn the text in capitals.\n");
    const files = forms.map(([, bytes], index) => shout({ "README.md": bytes }, `form${index}`));
    const titles = (await list({}, "--from", scratchFolder(Object.assign({}, ...files)))).map(
      ({ title }) => title,
    );
    expect(titles).toEqual(forms.map(() => "Shout, café style"));
  });

  test.for([
    ["holds no exercise", { "notes.txt": "none yet" }],
    ["README.md can't be read", shout({ "README.md": null })],
    ["needs a title", shout({ "README.md": "Shout" })],
    ["needs a starter", shout({ "starter/server.ts": null })],
    ["needs a checks.ts", shout({ "checks.js": null })],
    ["have the same id", { ...shout(), ...shout({}, "shout") }],
    ["checks.js can't be used: Unexpected token", shout({ "checks.js": "export default (" })],
    ["must be a function", shout({ "checks.js": "export default [];" })],
    ["one or more { name, hint, run }", shout({ "checks.js": "export default () => [];" })],
    ["needs a newer Larkspur", shout({ "checks.js": `export const version = 2;${CHECKS}` })],
  ])("a malformed folder: %s", { tags: "slow" }, async ([message, files]) => {
    const args = ["check", "shout", "--server", "team", "--from", scratchFolder(files)];
    expect(await spawnExercise(args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
