// A built program keeps V8's compiled code between starts, and must work whatever has become of it.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type Running, startScript } from "../../testing/src/program.ts";
import { scratchFolder } from "../../testing/src/scratch.ts";

const PING = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n';

function start(server: string, env: Record<string, string>): Running {
  const program = new URL(`../../../servers/${server}/dist/main.js`, import.meta.url);
  const running = startScript(program, [], { env });
  running.child.stdin.write(PING);
  return running;
}

async function expectAnswer(server: string, env: Record<string, string>): Promise<void> {
  const { child, output, done } = start(server, env);
  await expect.poll(() => output.stdout).toContain('"result":{}');
  child.stdin.end();
  expect(await done).toMatchObject({ status: 0, stderr: "" });
}

const savedIn = (folder: string): string[] =>
  globSync("*/*.cjs-*", { cwd: folder }).map((file) => join(folder, file));

test("a server saves its code while it runs, since a host may kill it", async () => {
  const folder = scratchFolder();
  const { output } = start("team", { NODE_COMPILE_CACHE: folder });
  await expect.poll(() => savedIn(folder)).toContainEqual(expect.stringContaining("main.cjs"));
  expect(output.status).toBeNull();
});

test("notes saves its code too, although it changes V8's flags", async () => {
  const folder = scratchFolder();
  await expectAnswer("notes", { NODE_COMPILE_CACHE: folder });
  expect(savedIn(folder)).toContainEqual(expect.stringContaining("main.cjs"));
});

test.for<[string, (saved: Buffer) => Buffer]>([
  ["empty", () => Buffer.alloc(0)],
  ["cut short", (saved) => saved.subarray(0, saved.length / 2)],
  ["overwritten past its header", (saved) => saved.fill(0xff, 64)],
])("code that is %s is not run, and is saved again", async ([, damage]) => {
  const env = { NODE_COMPILE_CACHE: scratchFolder() };
  await expectAnswer("team", env);
  const files = savedIn(env.NODE_COMPILE_CACHE);
  const damaged = new Map(files.map((file) => [file, damage(readFileSync(file))]));
  for (const [file, bytes] of damaged) writeFileSync(file, bytes);

  await expectAnswer("team", env);
  expect(files).not.toEqual([]);
  expect(files.filter((file) => damaged.get(file)?.equals(readFileSync(file)))).toEqual([]);
});

test("nothing is saved when Node's cache is turned off", async () => {
  const folder = scratchFolder();
  await expectAnswer("team", { NODE_COMPILE_CACHE: folder, NODE_DISABLE_COMPILE_CACHE: "1" });
  expect(globSync("**/*.cjs-*", { cwd: folder })).toEqual([]);
});

test("a server starts when there is nowhere to save its code", async () => {
  await expectAnswer("team", { NODE_COMPILE_CACHE: join(scratchFolder({ file: "" }), "file") });
});
