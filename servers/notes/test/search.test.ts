import { symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { savedForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { describeSearch } from "../src/server.ts";
import { read, search, write } from "../src/tools.ts";
import { useScratchHome } from "./home.ts";

useScratchHome();

const titles = ({ notes }: { notes: { title: string }[] }) => notes.map(({ title }) => title);

test.for<[query: string, body: string, found: boolean]>([
  ["会议", "今天的会议记录", true],
  ["ПРИВЕТ", "привет", true],
  ["x", "box", true],
  ["c++", "C++ tips", true],
  ["c++", "ccc", false],
  ["50%", "50% off", true],
  ["50%", "500", false],
  ['"', 'a "quote"', true],
  [".*", "anything", false],
  ["café", "CAFE\u0301", true],
  ["cafe\u0301", "Café", true],
  ["STRASSE", "Straße", true],
  ["ΟΔΟΣ", "οδοσήμανση", true],
  ["istanbul", "İSTANBUL", true],
  ["abc 1", "ＡＢＣ\u00a0１", true],
  ["one\ntwo", "one\r\ntwo", true],
  ["oeuvre", "Œuvre", true],
  ["Łódź", "Lodz", true],
  ["отчет", "Отчёт", true],
  ["احمد", "أَحْمَد", true],
  ["\u064e", "أَحْمَد", false],
  ["й", "и", false],
  ["don't", "Don’t", true],
  ["don’t", "DON'T", true],
  ['"a" - b...', "“a” – b…", true],
  ["a.b", "a,b", false],
  ["a OR b", "a", false],
])("%j in %j: %s", async ([query, body, found]) => {
  const dir = scratchFolder({ "_.md": body });
  expect(titles(await search({ dir }, { query }))).toEqual(found ? ["_"] : []);
});

test("title matches come first, and mode and limit narrow them", async () => {
  const dir = scratchFolder({
    "A.md": "the plan",
    "Big plans.md": "---\ntags: [x]\n---\n\nOpening\nwords",
    "z/Plan.MD": "a plan",
    "plan.txt": "plan",
    ".obsidian/plan.md": "plan",
  });
  const find = (options: object) => search({ dir }, { query: "PLAN", ...options });

  expect((await find({})).notes).toEqual([
    { title: "z/Plan", snippet: "a plan" },
    { title: "Big plans", snippet: "Opening words" },
    { title: "A", snippet: "the plan" },
  ]);
  expect(titles(await find({ mode: "title" }))).toEqual(["z/Plan", "Big plans"]);
  expect(titles(await find({ mode: "body" }))).toEqual(["A", "z/Plan"]);
  expect(await find({ limit: 2 })).toMatchObject({ notes: { length: 2 }, more: true });
  expect(await find({ limit: 3 })).toMatchObject({ notes: { length: 3 }, more: false });
});

test.for(["phrase", "words"] as const)(
  "the query's own spelling comes first: %s",
  async (match) => {
    const pianos = Array.from({ length: 5 }, (_, n) => [`${n}.md`, "A piano."]);
    const year = `A piano. ${"And so on. ".repeat(30)}Feliz año.`;
    const dir = scratchFolder({ ...Object.fromEntries(pianos), "z.md": year, "Añ.md": "Añojo" });
    const find = (query: string) => search({ dir }, { query, match, limit: 3 });

    const { notes } = await find("AÑO");
    expect(notes.map(({ snippet }) => snippet).sort()).toEqual([
      "A piano.",
      "Añojo",
      expect.stringMatching(/Feliz año\.$/),
    ]);
    expect(notes[2].snippet).toBe("A piano.");
    expect(titles(await find("ano"))).not.toContain("Añ");
    expect(titles(await find("anojo"))).toEqual(["Añ"]);
  },
);

test("the snippet shows the match, whatever folding does to the text before it", async () => {
  const dir = scratchFolder();
  const awkward = fc.constantFrom("ß", "e\u0301", "🙂", "\r\n", "ﷺ", "İ", "한", "word ");
  await fc.assert(
    fc.asyncProperty(fc.array(awkward), fc.nat(500), async (parts, times) => {
      const padding = parts.join("").repeat(times);
      writeFileSync(join(dir, "a.md"), `${padding}Needle${padding}`);
      const [{ snippet }] = (await search({ dir }, { query: "needle" })).notes;
      expect(snippet).toMatch(/^\P{Cs}{0,100}Needle\P{Cs}{0,180}$/u);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.for(savedForms("# Trip\n\nThe “café” in Zürich\n"))(
  "a note saved as %s",
  async ([, bytes]) => {
    const dir = scratchFolder({ "a.md": bytes });
    expect((await search({ dir }, { query: "ZÜRICH" })).notes).toMatchObject([
      { title: "a", snippet: "# Trip The “café” in Zürich" },
    ]);
    expect((await read({ dir }, { title: "a" })).body).toMatch(
      /^# Trip\s+The “café” in Zürich\s*$/,
    );
  },
);

test("spacing and line ends don't change a snippet", async () => {
  const clean = `${"a line\n".repeat(30)}needle\n${"a line\n".repeat(30)}`;
  const dir = scratchFolder({ "a.md": clean, "b.md": clean.replaceAll("\n", "  \r\n\r\n") });
  const [a, b] = (await search({ dir }, { query: "needle" })).notes;
  expect(a.snippet).toMatch(/^….* needle .*…$/);
  expect(b.snippet).toBe(a.snippet);
});

test("files that can't be searched are reported, and the rest are searched", async () => {
  const dir = scratchFolder({ "good.md": "hello", "zip.md": gzipSync("hello"), "huge.md": "" });
  truncateSync(join(dir, "huge.md"), 33 * 1024 * 1024);
  symlinkSync("nowhere", join(dir, "broken.md"));
  symlinkSync(scratchFolder({ "secret.md": "hello" }), join(dir, "outside"));
  symlinkSync(".", join(dir, "loop"));

  const found = await search({ dir }, { query: "hello" });
  expect(titles(found)).toEqual(["good"]);
  expect(Object.fromEntries(found.skipped.map(({ path, reason }) => [path, reason]))).toEqual({
    "broken.md": "it does not exist",
    "huge.md": expect.stringContaining("limit of 32 MB"),
    outside: expect.stringContaining("leaves the notes folder"),
    "zip.md": expect.stringContaining("not a text file"),
  });
  expect(describeSearch("hello", found)).toContain("4 could not be searched");
});

test("a folder that is missing, or is a file, is an error", async () => {
  const parent = scratchFolder({ file: "" });
  const inFolder = (name: string) => search({ dir: join(parent, name) }, { query: "a" });
  await expect(inFolder("gone")).rejects.toThrow(/gone: it does not exist.*--dir/);
  await expect(inFolder("file")).rejects.toThrow(/not a folder.*--dir/);
});

test("words are all needed, in any order and place, and the best note comes first", async () => {
  const filler = "and so on ".repeat(50);
  const dir = scratchFolder({
    "a long.md": `${filler} the parcel ${filler} was late`,
    "b part.md": "A template for parcels.",
    "c short.md": "The parcel was late.",
    "d half.md": "The parcel came.",
    "e Late.md": "The parcel was lost.",
    ...Object.fromEntries([..."0123456789"].map((name) => [`${name}.md`, "Nothing of the kind."])),
  });
  const find = async (query: string, mode?: "title" | "body") =>
    titles(await search({ dir }, { query, mode, match: "words" }));

  const found = await find("Late, parcel?");
  expect(found.toSorted()).toEqual(["a long", "b part", "c short", "e Late"]);
  expect(found.slice(0, 2)).toEqual(["e Late", "c short"]);
  expect(await find("late parcel", "body")).not.toContain("e Late");
  expect(await find("late e", "title")).toEqual(["e Late"]);
  expect(titles(await search({ dir }, { query: "late parcel" }))).toEqual([]);
});

test("words of one or two characters are found and ranked too", async () => {
  const dir = scratchFolder({
    "a.md": `${"今天天气很好".repeat(40)}会议和预算`,
    "b.md": "预算会议",
    "c.md": "会议",
  });
  expect(titles(await search({ dir }, { query: "会议 预算", match: "words" }))).toEqual(["b", "a"]);
});

test("a short query is found when it is too common to look up", async () => {
  const many = Array.from({ length: 600 }, (_, n) => `x${String.fromCodePoint(0x4e00 + n)}`);
  const dir = scratchFolder({ "a.md": many.join(""), "b.md": "x🙂", "c.md": "y" });
  expect(titles(await search({ dir }, { query: "x" }))).toEqual(["a", "b"]);
  writeFileSync(join(dir, "d.md"), "x".repeat(400_000));
  expect(titles(await search({ dir }, { query: "x" }))).toEqual(["a", "b", "d"]);
});

// Work that grew with the square of these would outlast the test.
test.for([
  ["combining marks", "\u0301\u0316"],
  ["half-width sound marks", "\u0301\uff9e"],
  ["carriage returns", "\r"],
  ["brackets", "[["],
])("a note with a long run of %s is searched, read and added to", async ([, unit]) => {
  const dir = scratchFolder({ "a.md": `[[b]] a${unit.repeat(600_000)} needle`, "b.md": "" });
  await write({ dir }, { title: "a", body: "thread", mode: "append" });
  expect(titles(await search({ dir }, { query: "thread needle", match: "words" }))).toEqual(["a"]);
  expect(await read({ dir }, { title: "a" })).toMatchObject({ links: ["b"] });
});

test("a match is found after many notes that only seem to match", async () => {
  const nearly = Array.from({ length: 200 }, (_, n) => [`${n}.md`, "one,two"]);
  const dir = scratchFolder({ ...Object.fromEntries(nearly), "z.md": "one.two" });
  expect(titles(await search({ dir }, { query: "one.two" }))).toEqual(["z"]);
});
