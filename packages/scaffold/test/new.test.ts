import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { larkspur } from "@larkspur/testing/in-process";
import { startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { afterAll, expect, test } from "vitest";
import { BUNDLED } from "../../../cli/src/bundled.ts";
import { linkPackages, npm, ROOT, read } from "./project.ts";

let installed: string | undefined;
afterAll(() => installed && fs.rmSync(installed, { recursive: true }));

/** Only what `npm pack` would ship, so that an input missing from `files` fails here. */
async function install(): Promise<string> {
  const folder = fs.mkdtempSync(join(tmpdir(), "larkspur-test-"));
  const { stdout } = await npm(ROOT, ["pack", "--dry-run", "--json", "--ignore-scripts"]);
  for (const { path } of Object.values(JSON.parse(stdout))[0].files) {
    fs.cpSync(join(ROOT, path), join(folder, path));
  }
  return folder;
}

async function project(folder: string, ...options: string[]): Promise<string> {
  const dir = join(scratchFolder(), folder);
  installed ??= await install();
  const command = pathToFileURL(join(installed, "cli/launcher/larkspur.js"));
  const made = await startScript(command, ["new", dir, ...options]).done;
  expect(made).toMatchObject({ status: 0, stderr: "" });

  return linkPackages(dir);
}

test("the blank project passes its checks, and runs as its README says", {
  tags: "slow",
}, async () => {
  const dir = await project("Zoë's $& server");
  expect((await npm(dir, ["test"])).stdout).toMatch(/pass 4\n/);
  await npm(dir, ["run", "check"]);

  const started = npm(dir, ["start", "--silent"]);
  started.child.stdin?.end('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  expect(JSON.parse((await started).stdout)).toEqual({ jsonrpc: "2.0", id: 1, result: {} });

  const cwd = scratchFolder({ "mcp.json": read(dir, "mcp.json") });
  const call = "call zoe-s-server convert_length value=3 from=km to=m --config mcp.json";
  expect((await larkspur(call.split(" "), { cwd })).stdout).toBe("3 km is 3000 m.\n");

  const inspected = await larkspur(["inspect", "node start.js", "--strict", "--json"], {
    cwd: dir,
  });
  expect(inspected.status).toBe(0);
  expect(JSON.parse(inspected.stdout).servers).toMatchObject([{ name: "Zoë's $& server" }]);
});

test.for(Object.keys(BUNDLED))(
  "a copy of %s passes its checks, and its build passes its calls",
  { tags: "slow" },
  async (name) => {
    const dir = await project("mine", "--from", name);
    const { calls } = JSON.parse(read(dir, "examples.json"));
    expect(calls).not.toEqual([]);
    expect(read(dir, "README.md") + read(dir, "server.json")).not.toContain("{{");
    await npm(dir, ["run", "check"]);
    await npm(dir, ["run", "build"]);

    // The calls go to the build, and the tests of HTTP run the source.
    const file = join(dir, "tests/server.test.ts");
    fs.writeFileSync(file, read(file).replace('"start.js"', '"cli.js"'));
    expect((await npm(dir, ["test"])).stdout).toContain(`pass ${calls.length + 3}\n`);
  },
);

test("a failed `npm ci` says why", { tags: "slow" }, async () => {
  const cwd = scratchFolder();
  await larkspur(["new", "."], { cwd });
  await expect(npm(cwd, ["ci", "--offline"])).rejects.toThrow("package-lock.json");
});

test("a package has no hidden file, and not the path of its project", {
  tags: "slow",
}, async () => {
  const cwd = scratchFolder();
  await larkspur(["new", "private-folder/mine", "--from", "notes"], { cwd });
  const dir = join(cwd, "private-folder/mine");
  for (const path of [".env", "data/.env", "data/Support/.env.local", "data/.obsidian/app.json"]) {
    fs.mkdirSync(dirname(join(dir, path)), { recursive: true });
    fs.writeFileSync(join(dir, path), "KEY=secret");
  }
  const { stdout } = await npm(dir, ["pack", "--dry-run", "--json", "--ignore-scripts"]);
  const paths = Object.values(JSON.parse(stdout))[0].files.map(({ path }) => path);
  expect(paths).toEqual(expect.arrayContaining(["README.md", "data/Support/Reply template.md"]));
  expect(paths.filter((path) => /KEY=secret|private-folder/.test(read(dir, path)))).toEqual([]);
});

test("a copy's test fails when its tool breaks", { tags: "slow" }, async () => {
  const dir = await project("mine", "--from", "notes");
  const tools = join(dir, "src/tools.ts");
  fs.writeFileSync(tools, read(tools).replace("searchArguments.parse(input)", "undefined"));
  await expect(npm(dir, ["test"])).rejects.toMatchObject({
    message: expect.stringContaining("fail 1\n"),
  });
});

test.for([
  ["My Café_Server.v2", "my-cafe-server-v2"],
  [".hidden", "hidden"],
  ["天气", "mcp-server"],
  ["node_modules", "node-modules"],
  ["http", "http-server"],
  ["zod", "zod-server"],
  ["larkspur", "larkspur-server"],
  ["a".repeat(250), "a".repeat(140)],
])("a folder's name becomes a legal package name (%#)", async ([folder, name]) => {
  const cwd = scratchFolder();
  await larkspur(["new", folder], { cwd });
  expect(JSON.parse(read(cwd, folder, "package.json")).name).toBe(name);
});

test("it fills an empty repository, and prints commands that a shell can run", async () => {
  const cwd = join(scratchFolder({ "it's new/.git/HEAD": "kept" }), "it's new");
  const { stdout } = await larkspur(["new", "."], { cwd });
  expect(stdout).toContain(`  cd '${dirname(cwd)}/it'\\''s new'\n  npm install`);
  expect(read(cwd, ".git/HEAD")).toBe("kept");
});

test.for([
  [["work"], "it already holds plan.md"],
  [["work/plan.md"], "it is a file"],
  [["work/plan.md/deeper"], "part of its path is not a folder"],
  [[`fresh/${"a".repeat(300)}`], "its name is too long"],
  [[" "], "DIR is empty"],
  [["fresh", "--from", "wether"], Object.keys(BUNDLED).sort().join(", ")],
  [["fresh", "--from", "../packages/platform"], "There is no server named"],
  [["work", "--project", "notes-search"], "it already holds plan.md"],
  [["fresh", "--project", "../cli"], "The projects are delivery-resource, handbook-retriever"],
  [["fresh", "--project", "notes-search", "--from", "notes"], "not both"],
] as const)("a refusal names the cause and changes nothing (%#)", async ([args, cause]) => {
  const cwd = scratchFolder({ "work/plan.md": "mine" });
  expect(await larkspur(["new", ...args], { cwd })).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
  expect(fs.readdirSync(cwd, { recursive: true })).toEqual(["work", join("work", "plan.md")]);
  expect(read(cwd, "work/plan.md")).toBe("mine");
});
