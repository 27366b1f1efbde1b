import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connectTo } from "@larkspur/testing/connect";
import { builtServer } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test, vi } from "vitest";
import { vaultAt } from "../src/folder.ts";
import { SETTLE_MS, SMALL_FOLDER, withIndex } from "../src/index/updater.ts";
import { search } from "../src/tools.ts";
import { contentsOf } from "./contents.ts";
import { useScratchHome } from "./home.ts";

useScratchHome();

const MAIN = builtServer("notes");
const LARGE = {
  ...Object.fromEntries(Array.from({ length: SMALL_FOLDER }, (_, n) => [`0/${n}.md`, `${n}`])),
  "a.md": "apple",
};
const APPLE = { notes: [{ title: "a", snippet: "apple" }], skipped: [] };

const home = (): string => process.env.LARKSPUR_HOME ?? "";
const indexFile = (): string => fs.globSync(join(home(), "cache/notes/*.sqlite"))[0];

async function serverOn(dir: string) {
  const { client } = await connectTo(MAIN, {
    args: ["--dir", dir],
    env: { LARKSPUR_HOME: home() },
  });
  const find = async (query: string) =>
    (await client.callTool({ name: "search", arguments: { query } })).structuredContent;
  return { client, find };
}

test("an index that is deleted or damaged is built again, in a running process or a new one", {
  tags: "slow",
}, async () => {
  const dir = scratchFolder(LARGE);
  const harms = [
    (file: string) => fs.rmSync(join(file, "../.."), { recursive: true }),
    (file: string) => fs.writeFileSync(file, "not a database ".repeat(99)),
    (file: string) => fs.truncateSync(file, 0),
    (file: string) => fs.truncateSync(file, 20_000),
    (file: string) => fs.writeFileSync(file, fs.readFileSync(file).fill(7, 4096)),
  ];
  await search({ dir }, { query: "apple" });
  for (const harm of harms) {
    harm(indexFile());
    expect(await search({ dir }, { query: "apple" })).toMatchObject(APPLE);
    harm(indexFile());
    expect(await (await serverOn(dir)).find("apple")).toMatchObject(APPLE);
    expect(await search({ dir }, { query: "apple" })).toMatchObject(APPLE);
  }
  expect(contentsOf(dir)).toEqual(LARGE);
});

test("a new process uses the saved index, and finds what changed while none ran", {
  tags: "slow",
}, async () => {
  const dir = scratchFolder({ "a.md": "melon", "b.md": "apple", "c.md": "cocoa" });
  fs.utimesSync(join(dir, "a.md"), 1000, 1000);
  await sleep(SETTLE_MS + 100);
  await search({ dir }, { query: "apple" });
  const saved = fs.readFileSync(indexFile());
  expect(await (await serverOn(dir)).find("cocoa")).toMatchObject({ notes: [{ title: "c" }] });
  expect(fs.readFileSync(indexFile()).equals(saved)).toBe(true);

  fs.writeFileSync(join(dir, "a.md"), "apple");
  fs.utimesSync(join(dir, "a.md"), 1000, 1000);
  fs.rmSync(join(dir, "b.md"));
  expect(await (await serverOn(dir)).find("apple")).toMatchObject(APPLE);
});

test("where the index can't be saved, search warns once and still works", async () => {
  const dir = scratchFolder({ "a.md": "apple" });
  fs.writeFileSync(join(home(), "cache"), "a file");
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  for (const _ of [1, 2]) expect(await search({ dir }, { query: "apple" })).toMatchObject(APPLE);
  expect(stderr.mock.calls).toEqual([[expect.stringContaining("It is kept in memory.")]]);
});

test("the index is not saved inside the folder, even when the home is there", async () => {
  const dir = scratchFolder({ "a.md": "apple" });
  fs.symlinkSync(dir, join(home(), "link"));
  vi.stubEnv("LARKSPUR_HOME", join(home(), "link/state"));
  expect(await search({ dir }, { query: "apple" })).toMatchObject(APPLE);
  expect(fs.readdirSync(dir)).toEqual(["a.md"]);
});

test("two processes build and update one index together", async () => {
  const dir = scratchFolder(LARGE);
  const servers = await Promise.all([serverOn(dir), serverOn(dir)]);
  for (let n = 0; n < 10; n++) {
    fs.writeFileSync(join(dir, "a.md"), `draft ${n}`);
    for (const found of await Promise.all(servers.map(({ find }) => find("draft")))) {
      expect(found).toMatchObject({ notes: [{ title: "a", snippet: `draft ${n}` }] });
    }
  }
  expect(fs.readdirSync(join(home(), "cache/notes"))).toHaveLength(1);
});

test("a server that waits for the index goes on answering", async () => {
  const dir = scratchFolder({ "a.md": "apple" });
  const { client, find } = await serverOn(dir);
  const { waiting } = await withIndex(vaultAt(dir), "titles", async () => {
    const waiting = find("apple");
    await sleep(300);
    const first = await Promise.race([waiting, client.readResource({ uri: "note:///a" })]);
    expect(first).toMatchObject({ contents: [{ text: "apple" }] });
    return { waiting };
  });
  expect(await waiting).toMatchObject(APPLE);
});
