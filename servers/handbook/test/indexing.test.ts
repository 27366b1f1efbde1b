import {
  appendFileSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { scanFolder } from "@larkspur/retrieval/documents/folder";
import { saveBatch, savePage } from "@larkspur/retrieval/index/store";
import { indexHandbook } from "@larkspur/retrieval/search/indexing";
import { connectTo, textOf } from "@larkspur/testing/connect";
import { builtServer } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { openHandbook } from "../src/handbook.ts";
import { describeSearch, searchHandbook } from "../src/tools.ts";

const MAIN = builtServer("handbook");

function setUp() {
  const dir = scratchFolder({ "a.md": "Apples are red.", "b.md": "Bananas are yellow." });
  const env = { LARKSPUR_HOME: scratchFolder() };
  const handbook = openHandbook({ dir }, env);
  const search = async (query: string) => (await searchHandbook(handbook, { query })).chunks;
  return { dir, env, search };
}

function runSql(file: string, sql: string): void {
  new Database(file).exec(sql).close();
}

const searchAlone = (index: string) =>
  searchHandbook(openHandbook({ index }, {}), { query: "apples" });

test("the index follows edits, renames and deletes", async () => {
  const { dir, search } = setUp();
  expect(await search("red")).toHaveLength(1);

  writeFileSync(join(dir, "a.md"), "Apples are tan.");
  expect(await search("red")).toEqual([]);
  renameSync(join(dir, "a.md"), join(dir, "c.md"));
  expect(await search("tan")).toMatchObject([{ path: "c.md" }]);
  rmSync(join(dir, "c.md"));
  expect(await search("tan")).toEqual([]);
  writeFileSync(join(dir, "b.md"), "Bananas\0\0\0\0 are damaged");
  await expect(search("bananas")).rejects.toThrow("b.md: it is not text");
});

test("only changed files are read again, even if an edit keeps the size and the date", async () => {
  // Files that were saved a moment ago are always read again, so let some time pass.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  const { dir, env } = setUp();
  utimesSync(join(dir, "a.md"), 1000, 1000);

  const first = await indexHandbook({ dir }, env);
  expect(first).toMatchObject({ pages: 2, chunks: 2, updated: 2, removed: 0, skipped: [] });
  // If b.md were read again, it would differ from this and count as updated.
  runSql(first.index, "UPDATE pages SET text = 'other' WHERE path = 'b.md'");
  writeFileSync(join(dir, "a.md"), "Apples are tan.");
  utimesSync(join(dir, "a.md"), 1000, 1000);
  expect(await indexHandbook({ dir }, env)).toMatchObject({ pages: 2, updated: 1 });
});

test("a file that can't be read is tried again only when it changes", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  const { dir, env } = setUp();
  writeFileSync(join(dir, "c.txt"), Buffer.from("89504e470d0a1a0a0000000d4948445201", "hex"));

  runSql((await indexHandbook({ dir }, env)).index, "UPDATE refused SET reason = 'as before'");
  expect((await indexHandbook({ dir }, env)).skipped).toEqual([
    { path: "c.txt", reason: "as before" },
  ]);
  writeFileSync(join(dir, "c.txt"), "Cherries");
  expect(await indexHandbook({ dir }, env)).toMatchObject({ pages: 3, skipped: [] });
});

/** The index that a release made, and a folder with the pages that it was made from. */
function released(release = "0.1.0") {
  const fixture = new URL(`../../../dev/test/released/${release}/index.sqlite.gz`, import.meta.url);
  const index = join(scratchFolder({ i: gunzipSync(readFileSync(fixture)) }), "i");
  const rows = (sql: string) => {
    const opened = new Database(index);
    const all = opened.prepare(sql).raw().all();
    opened.close();
    return all;
  };
  const dir = scratchFolder(Object.fromEntries(rows("SELECT path, text FROM pages")));
  const chunks = () => rows("SELECT id, path, heading, text FROM chunks ORDER BY id");
  return {
    dir,
    index,
    rows,
    chunks,
    update: () => indexHandbook({ dir, index, mode: "keyword" }, {}),
  };
}

test("a released index keeps its chunks until their file changes", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  const { dir, index, rows, chunks, update } = released();
  // As if the release had cut this page otherwise.
  runSql(index, "UPDATE chunks SET id = 'old' WHERE path = 'leave.md'");
  const before = chunks();

  expect(await update()).toMatchObject({ updated: 0, removed: 0 });
  expect([chunks(), rows("PRAGMA user_version")]).toEqual([before, [[3]]]);
  appendFileSync(join(dir, "leave.md"), "\n## Sickness\n\nStay at home.\n");
  expect(await update()).toMatchObject({ updated: 1 });
  expect(chunks().map(([id]) => id)).not.toContain("old");
});

test("a page that a release misread is read again, and its other chunks keep their ids", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  const { dir, index, chunks, update } = released();
  const before = chunks();
  const file = join(dir, "fees.md");
  writeFileSync(file, Buffer.from("The fee is £25 a month.", "latin1"));
  const stamp = scanFolder(dir).files.find(({ path }) => path === "fees.md")?.stamp;
  runSql(index, `INSERT INTO pages VALUES ('fees.md', '${stamp}', 'The fee is Ł25 a month.')`);

  expect(await update()).toMatchObject({ updated: 1 });
  expect(chunks()).toEqual(expect.arrayContaining(before));
  const found = await searchHandbook(openHandbook({ index }, {}), { query: "fee a month" });
  expect(found.chunks[0]).toMatchObject({
    text: "The fee is £25 a month.",
    encoding: "windows-1252",
  });
  expect(describeSearch(found)).toContain("fees.md was read as windows-1252");
});

test("text keeps the id that the release gave it, through an edit nearby and a rebuild", async () => {
  const { dir, index, chunks, update } = released();
  const before = chunks();
  appendFileSync(join(dir, "leave.md"), "\n## Sickness\n\nStay at home.\n");
  await update();
  const after = chunks();
  expect(after).toHaveLength(before.length + 1);
  expect(after).toEqual(expect.arrayContaining(before));

  rmSync(index);
  await update();
  expect(chunks()).toEqual(after);
});

test("a released index with no folder is searched without a change to its file", async () => {
  const { index } = released();
  const before = readFileSync(index);
  const found = await searchHandbook(openHandbook({ index }, {}), { query: "refund" });
  expect(found.chunks).toMatchObject([{ path: "refunds.md" }]);
  expect(readFileSync(index)).toEqual(before);
});

test.for(["0.1.0", "0.2.0"])(
  "an index of %s finds other spellings, alone or upgraded",
  async (release) => {
    const { dir, index, chunks, update } = released(release);
    const text = "hauptstraße œuvre отчёт أحمد οδός crème";
    writeFileSync(join(dir, "x.txt"), text);
    runSql(
      index,
      `INSERT INTO pages (path, text) VALUES ('x.txt', '${text}');
    INSERT INTO chunks VALUES (99, 'old', 'x.txt', 'x', '${text}', NULL);
    INSERT INTO vectors VALUES (99, NULL);
    INSERT INTO words (rowid, about, heading, text) VALUES (99, 'x', 'x', '${text}')`,
    );
    const before = chunks();
    const queries = `${text} Hauptstrasse oeuvre отчет احمد ΟΔΟΣ creme`.split(" ");
    const searchAll = () =>
      Promise.all(queries.map((query) => searchHandbook(openHandbook({ index }, {}), { query })));

    const alone = await searchAll();
    expect(alone).toMatchObject(queries.map(() => ({ chunks: [{ id: "old" }] })));
    await update();
    expect(chunks()).toEqual(before);
    expect(await searchAll()).toEqual(alone);
  },
);

test("a file that was read in part is searched, and named until it changes", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  const { dir, env } = setUp();
  const { index } = await indexHandbook({ dir }, env);
  const file = { path: "a.md", reason: "it was read in part: page 2 has no text" };
  runSql(index, `UPDATE pages SET missing = '${file.reason}' WHERE path = 'a.md'`);

  expect(await indexHandbook({ dir }, env)).toMatchObject({ pages: 2, skipped: [file] });
  expect(await searchAlone(index)).toMatchObject({
    chunks: [{ path: "a.md" }],
    skipped: { files: [file] },
  });
  writeFileSync(join(dir, "a.md"), "Apples are red.");
  expect(await indexHandbook({ dir }, env)).toMatchObject({ updated: 0, skipped: [] });
});

test("other work goes on while a long page is saved, and a failure saves none of it", async () => {
  const { dir, env } = setUp();
  const index = new Database((await indexHandbook({ dir }, env)).index);
  onTestFinished(() => void index.close());
  const count = () => index.prepare("SELECT count(*) FROM chunks").pluck().get();
  // The last id is that of the first.
  const chunks = Array.from({ length: 1001 }, (_, i) => ({
    id: `${i % 1000}`,
    path: "c.md",
    heading: "",
    text: "Hm",
  }));

  const saving = saveBatch(index, [() => savePage(index, "c.md", "", { about: "", chunks })]);
  const meanwhile = await setImmediate().then(count);
  await expect(saving).rejects.toThrow("UNIQUE");
  expect(meanwhile).toBeGreaterThan(2);
  expect(meanwhile).toBeLessThan(1000);
  expect(count()).toBe(2);
});

test("each folder has its own index in the cache", async () => {
  const { dir, env } = setUp();
  const { index } = await indexHandbook({ dir }, env);
  expect(index).toContain(join(env.LARKSPUR_HOME, "cache"));
  expect((await indexHandbook({ dir: setUp().dir }, env)).index).not.toBe(index);
});

test.for<[string, (file: string) => void]>([
  ["deleted", (file) => rmSync(file)],
  ["overwritten", (file) => writeFileSync(file, "junk".repeat(500))],
  ["cut short", (file) => truncateSync(file, 6000)],
  ["damaged inside", (file) => writeFileSync(file, readFileSync(file).fill(0xff, 8192))],
  ["missing a table", (file) => runSql(file, "DROP TABLE words")],
  ["of another version", (file) => runSql(file, "PRAGMA user_version = 99; DELETE FROM words")],
])("a cache that is %s is rebuilt with the same ids", async ([, damage]) => {
  const { dir, env, search } = setUp();
  const before = await search("apples");
  damage((await indexHandbook({ dir }, env)).index);
  expect(before).toHaveLength(1);
  expect(await search("apples")).toEqual(before);
});

test.for<[string, (file: string) => void]>([
  ["a document", (file) => writeFileSync(file, "My only copy")],
  ["another database", (file) => runSql(file, "CREATE TABLE orders (id)")],
])("an --index that is %s is left as it is", async ([, make]) => {
  const { dir, env } = setUp();
  const index = join(scratchFolder(), "mine");
  make(index);
  const before = readFileSync(index);

  await expect(indexHandbook({ dir, index }, env)).rejects.toThrow("is not a handbook index");
  await expect(searchAlone(index)).rejects.toThrow(/^index not loaded.*is not a handbook index/);
  expect(readFileSync(index)).toEqual(before);
});

test("an index alone outlives its folder, and says when it can't be used", async () => {
  const { dir, env } = setUp();
  const index = join(scratchFolder(), "new", "handbook.db");
  await indexHandbook({ dir, index }, env);
  rmSync(dir, { recursive: true });
  await expect(indexHandbook({ dir, index }, env)).rejects.toThrow("does not exist");
  expect((await searchAlone(index)).chunks).toMatchObject([{ path: "a.md" }]);

  runSql(index, "PRAGMA user_version = 99");
  await expect(searchAlone(index)).rejects.toThrow(/^index not loaded.*another version/);
  truncateSync(index, 6000);
  await expect(searchAlone(index)).rejects.toThrow(/^index not loaded.*can't be read/);
});

test("after a kill in mid-index, two processes finish the index together", {
  tags: "slow",
}, async () => {
  const body = "## Part\n\nSome words about apples.\n\n".repeat(2);
  const pages = Array.from({ length: 1500 }, (_, i) => [`${i}.md`, `# Item${i}\n${body}`]);
  const dir = scratchFolder(Object.fromEntries(pages));
  const index = join(scratchFolder(), "index.db");
  const start = () => connectTo(MAIN, { args: ["--dir", dir, "--index", index] });
  const call = { name: "search_handbook", arguments: { query: "item999" } };

  const { client, pid } = await start();
  const onprogress = vi.fn().mockImplementationOnce(() => pid && process.kill(pid, "SIGKILL"));
  await expect(client.callTool(call, { onprogress })).rejects.toThrow("closed");
  await expect(searchAlone(index)).rejects.toThrow("was not built to the end");

  const both = await Promise.all([start(), start()]);
  const results = await Promise.all(both.map(({ client }) => client.callTool(call)));
  for (const result of results) expect(textOf(result)).toContain("999.md: Item999 > Part");
  expect(await indexHandbook({ dir, index }, {})).toMatchObject({ updated: 0, chunks: 3000 });
});
