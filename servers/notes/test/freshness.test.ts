import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { connectTo, textOf } from "@larkspur/testing/connect";
import { builtServer, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { asSpelled, fold, wordsOf } from "../src/index/text.ts";
import { SETTLE_MS, SMALL_FOLDER } from "../src/index/updater.ts";
import { deleteNote, read, search, write } from "../src/tools.ts";
import { contentsOf } from "./contents.ts";
import { useScratchHome } from "./home.ts";

useScratchHome();

const MAIN = builtServer("notes");

// Enough notes to make a folder large. No query in this file matches them.
const FILLER = Object.fromEntries(
  Array.from({ length: SMALL_FOLDER + 1 }, (_, n) => [`0/${n}.md`, "0"]),
);

const linuxTest = test.runIf(process.platform === "linux");

async function found(dir: string, query: string): Promise<string[]> {
  return (await search({ dir }, { query })).notes.map(({ title }) => title);
}

/** Until the test ends, folders are treated as on a system whose events are not trusted. */
function withoutEvents(): void {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  onTestFinished(() => platform.mockRestore());
}

const piece = fc.constantFrom(..."aAbßSeéИи会议🙂İ \".*’'\0", "e\u0301", "ss", "\r\n", "\n", "ﬁ");
const text = (maxLength: number) => fc.string({ unit: piece, minLength: 1, maxLength });
// A NUL would make a note binary, so only queries have one.
const body = (maxLength: number) => text(maxLength).map((each) => each.replaceAll("\0", "\t"));
const folder = fc.constantFrom("n/a", "n/b", "n/a/a", "n/a/会", "n/b/.hidden");
const note = fc
  .tuple(fc.oneof(fc.constant("n"), folder), fc.constantFrom("a", "ab", "ß"))
  .map((parts) => parts.join("/"));

const edit = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({ kind: fc.constantFrom("save", "replace"), note, body: body(12) }),
  },
  fc.record({ kind: fc.constantFrom("append", "write"), note, body: body(4) }),
  fc.record({ kind: fc.constantFrom("reverse", "remove", "delete"), note }),
  fc.record({ kind: fc.constant("rename"), note, to: note }),
  fc.record({ kind: fc.constantFrom("move folder", "remove folder"), folder, to: folder }),
);
type Edit = typeof edit extends fc.Arbitrary<infer T> ? T : never;

async function apply(dir: string, edit: Edit): Promise<void> {
  const made = (path: string): string => {
    fs.mkdirSync(dirname(join(dir, path)), { recursive: true });
    return join(dir, path);
  };
  if ("folder" in edit) {
    if (edit.kind === "move folder") fs.renameSync(join(dir, edit.folder), made(edit.to));
    else fs.rmSync(join(dir, edit.folder), { recursive: true });
    return;
  }
  const file = made(`${edit.note}.md`);
  if (edit.kind === "save") fs.writeFileSync(file, edit.body);
  if (edit.kind === "append") fs.appendFileSync(file, edit.body);
  if (edit.kind === "remove") fs.rmSync(file);
  if (edit.kind === "rename") fs.renameSync(file, made(`${edit.to}.md`));
  if (edit.kind === "replace") {
    fs.writeFileSync(`${file}.tmp`, edit.body);
    fs.renameSync(`${file}.tmp`, file);
  }
  if (edit.kind === "reverse") {
    fs.writeFileSync(file, [...fs.readFileSync(file, "utf8")].reverse().join(""));
  }
  if (edit.kind === "delete") await deleteNote({ dir }, { title: edit.note });
  if (edit.kind === "write") {
    await write({ dir }, { title: edit.note, body: edit.body, mode: "overwrite" });
  }
}

function plainScanForWords(dir: string, query: string, mode: string): string[] {
  const words = wordsOf(fold(query));
  const [first = [], ...others] = words.map((word) => plainScan(dir, word, mode));
  return first.filter((title) => others.every((titles) => titles.includes(title))).sort();
}

function plainScan(dir: string, query: string, mode: string): string[] {
  const wanted = fold(query);
  const rank = (title: string, body: string): number | undefined => {
    if (mode !== "body" && fold(title).split("/").at(-1) === wanted) return 0;
    if (mode !== "body" && fold(title).includes(wanted)) return 1;
    return mode !== "title" && fold(body).includes(wanted) ? 2 : undefined;
  };
  const isSpelled = (title: string, body: string): boolean =>
    [mode !== "body" && title, mode !== "title" && body].some(
      (text) => text && asSpelled(text).includes(asSpelled(query)),
    );
  const notes = Object.entries(contentsOf(join(dir, "n")))
    .filter(([path]) => !path.includes(".hidden"))
    .map(([path, body]) => ({ title: `n/${path.slice(0, -".md".length)}`, body }));
  return [0, 1, 2, 3, 4, 5].flatMap((wantedRank) =>
    notes
      .filter(
        ({ title, body }) => rank(title, body) + (isSpelled(title, body) ? 0 : 3) === wantedRank,
      )
      .map(({ title }) => title)
      .sort(),
  );
}

async function agreesWithPlainScan(dir: string): Promise<void> {
  const input = fc.record({
    query: text(4),
    mode: fc.constantFrom("title", "body", "both"),
    limit: fc.constantFrom(1, 3, 100),
  });
  const step = fc.tuple(edit, fc.array(input, { minLength: 2, maxLength: 4 }));
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 25 }), async (steps) => {
      fs.rmSync(join(dir, "n"), { recursive: true, force: true });
      fs.mkdirSync(join(dir, "n"));
      for (const [edit, inputs] of steps) {
        // Some edits can't be made, such as renaming a note that is not there.
        await apply(dir, edit).catch(() => {});
        // Queries drawn at random are seldom long and present, so each note's own end is asked too.
        const ends = Object.values(contentsOf(join(dir, "n"))).map((body) => body.slice(-6));
        const own = ends.map((query) => ({ query, mode: "both", limit: 100 }) as const);
        for (const input of [...inputs, ...own]) {
          const expected = plainScan(dir, input.query, input.mode);
          expect(await search({ dir }, input)).toMatchObject({
            notes: expected.slice(0, input.limit).map((title) => ({ title })),
            more: expected.length > input.limit,
            skipped: [],
          });
        }
        for (const input of inputs) {
          const { notes } = await search({ dir }, { ...input, match: "words", limit: 100 });
          expect(notes.map(({ title }) => title).sort()).toEqual(
            plainScanForWords(dir, input.query, input.mode),
          );
        }
      }
    }),
    { seed: 1, numRuns: 4, endOnFailure: true },
  );
}

test(
  "in a small folder, search equals a plain scan straight after any edit",
  { tags: "slow" },
  () => agreesWithPlainScan(scratchFolder()),
);

linuxTest(
  "in a large folder, search equals a plain scan straight after any edit",
  { tags: "slow" },
  async () => {
    const dir = scratchFolder(FILLER);
    // Once the files' times have settled, a walk keeps them in the index.
    await sleep(SETTLE_MS + 100);
    await agreesWithPlainScan(dir);
  },
);

test("without events, every edit still shows at once", { tags: "slow" }, async () => {
  withoutEvents();
  const dir = scratchFolder({ ...FILLER, "x/a.md": "apple", "x/b.md": "berry", "x/c.md": "cocoa" });
  const other = await connectTo(MAIN, { args: ["--dir", dir] });
  const file = join(dir, "x/a.md");
  fs.utimesSync(file, 1000, 1000);
  await sleep(SETTLE_MS + 100);
  expect(await found(dir, "melon")).toEqual([]);

  // Neither its size nor its time of modification gives this edit away.
  fs.writeFileSync(file, "melon");
  fs.utimesSync(file, 1000, 1000);
  fs.renameSync(join(dir, "x/b.md"), join(dir, "x/d.md"));
  expect([await found(dir, "melon"), await found(dir, "berry")]).toEqual([["x/a"], ["x/d"]]);

  for (const body of ["lemon", "mango"]) {
    const input = { title: "x/c", body, mode: "overwrite" };
    await other.client.callTool({ name: "write", arguments: input });
    expect(await found(dir, body)).toEqual(["x/c"]);
  }
});

linuxTest("a large folder follows its links, and goes on reporting what it skips", async () => {
  const dir = scratchFolder({ ...FILLER, "a.md": "apple", "x/b.md": gzipSync("berry") });
  const outside = join(scratchFolder({ "c.md": "cocoa" }), "c.md");
  fs.linkSync(outside, join(dir, "hard.md"));
  fs.symlinkSync("../a.md", join(dir, "x/soft.md"));
  fs.symlinkSync("later.md", join(dir, "broken.md"));
  const skipped = async () =>
    (await search({ dir }, { query: "melon" })).skipped.map(({ path }) => path);
  for (const _ of [1, 2]) expect(await skipped()).toEqual(["broken.md", "x/b.md"]);

  for (const file of ["a.md", "later.md", "x/b.md"]) fs.writeFileSync(join(dir, file), "melon");
  fs.writeFileSync(outside, "melon");
  expect(await found(dir, "melon")).toEqual(["a", "broken", "hard", "later", "x/b", "x/soft"]);
  expect(await skipped()).toEqual([]);

  fs.rmSync(join(dir, "a.md"));
  fs.symlinkSync(outside, join(dir, "a.md"));
  expect(await skipped()).toEqual(["a.md", "x/soft.md"]);
  await expect(read({ dir }, { title: "soft" })).rejects.toThrow("unknown note title");
});

linuxTest("an edit is found though the system's queue of events overflowed", async () => {
  const dir = scratchFolder({ ...FILLER, "a.md": "apple", ".one": "", ".two": "" });
  await found(dir, "melon");
  // This process can't take events while it is busy making them.
  for (let n = 0; n < 20_000; n++) fs.utimesSync(join(dir, n % 2 ? ".one" : ".two"), n, n);
  fs.writeFileSync(join(dir, "a.md"), "melon");
  expect(await found(dir, "melon")).toEqual(["a"]);
});

linuxTest(
  "a large folder follows a subfolder that is moved, and one that takes its place",
  async () => {
    const dir = scratchFolder({ ...FILLER, "x/in/a.md": "apple" });
    await found(dir, "melon");
    fs.renameSync(join(dir, "x"), join(dir, "y"));
    expect(await search({ dir }, { query: "apple" })).toMatchObject({
      notes: [{ title: "y/in/a" }],
      skipped: [],
    });

    fs.mkdirSync(join(dir, "x/in"), { recursive: true });
    await found(dir, "melon");
    for (const file of ["x/in/a.md", "y/in/a.md"]) fs.writeFileSync(join(dir, file), "melon");
    expect(await found(dir, "melon")).toEqual(["x/in/a", "y/in/a"]);
  },
);

test("a large folder may be replaced by another", async () => {
  const parent = scratchFolder();
  const dir = join(parent, "above/vault");
  fs.mkdirSync(dirname(dir));
  fs.renameSync(scratchFolder({ ...FILLER, "a.md": "apple" }), dir);
  await found(dir, "melon");

  fs.renameSync(dirname(dir), join(parent, "old"));
  fs.mkdirSync(dirname(dir));
  fs.renameSync(scratchFolder({ "a.md": "melon" }), dir);
  expect(await found(dir, "melon")).toEqual(["a"]);
});

test("two servers on a large folder see each other's writes at once", async () => {
  const dir = scratchFolder(FILLER);
  const servers = await Promise.all([1, 2].map(() => connectTo(MAIN, { args: ["--dir", dir] })));
  const call = async (server: number, name: string, input: Record<string, string>) =>
    textOf(await servers[server % 2].client.callTool({ name, arguments: input }));
  for (let n = 0; n < 6; n++) {
    await call(n, "write", { title: `new${n % 3}/note`, body: `draft ${n}`, mode: "overwrite" });
    expect(await call(n + 1, "search", { query: `draft ${n}` })).toBe(
      `- new${n % 3}/note: draft ${n}`,
    );
  }
});

test("a server that watches a large folder ends with its input", async () => {
  const dir = scratchFolder({ ...FILLER, "a.md": "apple" });
  const { child, done } = startScript(MAIN, ["--dir", dir]);
  const clientInfo = { name: "test", version: "1" };
  for (const message of [
    {
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo },
    },
    { id: 2, method: "tools/call", params: { name: "search", arguments: { query: "apple" } } },
  ]) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }
  child.stdout.on("data", (chunk) => String(chunk).includes("apple") && child.stdin.end());
  expect(await done).toEqual({ status: 0, stdout: expect.stringContaining("apple"), stderr: "" });
});
