import { execFile } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { larkspur } from "@larkspur/testing/in-process";
import { startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { afterAll, expect, test } from "vitest";
import { BUNDLED } from "../../../cli/src/bundled.ts";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const read = (...path: string[]) => fs.readFileSync(join(...path), "utf8");

function npm(cwd: string, args: string[], PATH = process.env.PATH) {
  const env = { PATH, HOME: process.env.HOME, npm_config_update_notifier: "false" };
  return promisify(execFile)("npm", args, { cwd, env, shell: process.platform === "win32" });
}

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

/** Makes a project, and links in just the packages that it declares, in place of `npm install`. */
async function project(folder: string, ...options: string[]): Promise<string> {
  const dir = join(scratchFolder(), folder);
  installed ??= await install();
  const command = pathToFileURL(join(installed, "cli/launcher/larkspur.js"));
  const made = await startScript(command, ["new", dir, ...options]).done;
  expect(made).toMatchObject({ status: 0, stderr: "" });

  const { dependencies, devDependencies } = JSON.parse(read(dir, "package.json"));
  for (const [name, range] of Object.entries({ ...dependencies, ...devDependencies })) {
    expect(range).toMatch(/^\^?\d/);
    const [found] = fs.globSync(`{.,packages/*,servers/*}/node_modules/${name}`, { cwd: ROOT });
    const link = join(dir, "node_modules", name);
    fs.mkdirSync(dirname(link), { recursive: true });
    fs.symlinkSync(fs.realpathSync(join(ROOT, found)), link, "junction");
  }
  return dir;
}

test("the blank project passes its checks, and runs as its README says", {
  tags: "slow",
}, async () => {
  const dir = await project("Zoë's $& server");
  const tools = [".", "packages/scaffold"].map((folder) => join(ROOT, folder, "node_modules/.bin"));
  const PATH = [...tools, process.env.PATH].join(delimiter);
  expect((await npm(dir, ["test"], PATH)).stdout).toMatch(/pass 2\n/);
  expect((await npm(dir, ["run", "check"], PATH)).stdout).toBe("");

  const started = npm(dir, ["start"]);
  started.child.stdin?.end('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  expect(JSON.parse((await started).stdout)).toEqual({ jsonrpc: "2.0", id: 1, result: {} });

  const snippets = [...read(dir, "README.md").matchAll(/```json\n(.*?)```/gs)];
  const [claude, vsCode] = snippets.map(([, json]) => JSON.parse(json));
  for (const mcpServers of [claude.mcpServers, vsCode.servers]) {
    const cwd = scratchFolder({ "mcp.json": JSON.stringify({ mcpServers }) });
    const call = "call zoe-s-server convert_length value=3 from=km to=m --config mcp.json";
    const { stdout } = await larkspur(call.split(" "), { cwd });
    expect(stdout).toBe("3 km is 3000 m.\n");
  }
});

test.for(Object.keys(BUNDLED))(
  "a copy of %s passes its own test",
  { tags: "slow" },
  async (name) => {
    const dir = await project("mine", "--from", name);
    const { calls } = JSON.parse(read(dir, "examples.json"));
    expect(calls).not.toEqual([]);
    const { stdout } = await npm(dir, ["test"]).catch((failed) => failed);
    expect(stdout).toContain(`pass ${calls.length}\n`);
    expect(read(dir, "README.md")).not.toContain("{{");
  },
);

test("a copy's test fails when its tool breaks", { tags: "slow" }, async () => {
  const dir = await project("mine", "--from", "notes");
  const tools = join(dir, "src/tools.ts");
  fs.writeFileSync(tools, read(tools).replace("searchInput.parse(input)", "undefined"));
  await expect(npm(dir, ["test"])).rejects.toMatchObject({
    stdout: expect.stringContaining("fail 1\n"),
  });
});

test.for([
  ["My Café_Server.v2", "my-cafe-server-v2"],
  [".hidden", "hidden"],
  ["天气", "mcp-server"],
  ["node_modules", "node-modules"],
  ["http", "http-server"],
  ["zod", "zod-server"],
  ["a".repeat(250), "a".repeat(200)],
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
