import { lstatSync, symlinkSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { UnknownNoteError } from "../src/note.ts";
import { deleteNote, read, search, write } from "../src/tools.ts";
import { contentsOf } from "./contents.ts";
import { useScratchHome } from "./home.ts";

useScratchHome();

test.for([
  "Work/Plan",
  "Plan",
  "Work/Plan.md",
  "Plan.md",
  "work/PLAN",
  " Plan ",
  "[[Plan]]",
  "![[work/plan.md]]",
  "[[Plan#Next steps|the plan]]",
  "[[Plan#a//b]]",
  "[[Plan\\|a/b]]",
])("%j means Work/Plan", async (title) => {
  const dir = scratchFolder({ "Work/Plan.md": "text" });
  expect(await read({ dir }, { title })).toMatchObject({ title: "Work/Plan", body: "text" });
});

test("every title that search gives can be read", async () => {
  const names = ["a", "a.md", "What? 50%: #1", " spaced ", "x/a", "Plan", "Plan/Plan"];
  const dir = scratchFolder(Object.fromEntries(names.map((name) => [`${name}.md`, `=${name}`])));
  const { notes } = await search({ dir }, { query: "=" });
  expect(notes).toHaveLength(names.length);
  for (const { title } of notes) {
    expect(await read({ dir }, { title })).toMatchObject({ title, body: `=${title}` });
  }
});

test("a decomposed name is found, changed and deleted by its composed form", async () => {
  const stored = "Été/Café".normalize("NFD");
  const dir = scratchFolder({ [`${stored}.md`]: "one" });
  const title = "Été/Café";

  expect((await search({ dir }, { query: "café" })).notes).toMatchObject([{ title: stored }]);
  expect((await read({ dir }, { title: "Café" })).body).toBe("one");
  await expect(write({ dir }, { title, body: "" })).rejects.toThrow("already exists");
  await write({ dir }, { title, body: "two", mode: "append" });
  await write({ dir }, { title: "Été/New", body: "new" });
  await deleteNote({ dir }, { title });
  expect(contentsOf(dir)).toEqual({
    [`.trash/${stored}.md`]: "one\ntwo",
    ["Été/New.md".normalize("NFD")]: "new",
  });
});

test("a file name that two notes share is an error that lists both", async () => {
  const files = { "a/Index.md": "a", "b/Index.md": "b" };
  const dir = scratchFolder(files);
  await expect(deleteNote({ dir }, { title: "Index" })).rejects.toThrow("a/Index, b/Index");
  await expect(write({ dir }, { title: "Index", body: "", mode: "overwrite" })).rejects.toThrow(
    "a/Index, b/Index",
  );
  expect(contentsOf(dir)).toEqual(files);
});

test("an unknown title has an error of its own", async () => {
  const dir = scratchFolder({ "Folder.md/a.md": "", "b/a.md": "" });
  for (const title of ["Nope", "no/a", "Folder", "b/a.md/c"]) {
    await expect(read({ dir }, { title })).rejects.toThrow(UnknownNoteError);
    await expect(deleteNote({ dir }, { title })).rejects.toThrow(`unknown note title: ${title}`);
  }
  await expect(read({ dir }, { title: "a" })).rejects.not.toThrow(UnknownNoteError);
});

test("titles and links that leave the folder are refused", async () => {
  const files = { "x.md": "outside", "vault/.obsidian/x.md": "hidden" };
  const parent = scratchFolder(files);
  const dir = join(parent, "vault");
  symlinkSync("../x.md", join(dir, "file.md"));
  symlinkSync("..", join(dir, "up"));
  symlinkSync(".obsidian", join(dir, "settings"));

  const paths = ["../x", "a/../../x", "..\\x", join(parent, "x"), ".obsidian/x", "a//b", "a/"];
  for (const title of [...paths, "file", "up/x", "up/new", "settings/x"]) {
    const refusal = paths.includes(title) ? "not a valid title" : "leaves the notes folder";
    await expect(read({ dir }, { title })).rejects.toThrow(refusal);
    await expect(deleteNote({ dir }, { title })).rejects.toThrow(refusal);
    for (const mode of ["create", "overwrite", "append"] as const) {
      await expect(write({ dir }, { title, body: "x", mode })).rejects.toThrow(refusal);
    }
  }
  for (const link of ["up", "settings"]) unlinkSync(join(dir, link));
  expect(contentsOf(parent)).toEqual(files);
});

test.for(["a:b", "a\\b", "why?", "a\nb", "a\0", "CON", "nul.txt", "a./b", "a /b", "é".repeat(127)])(
  "%j is no name for a new note",
  async (title) => {
    const dir = scratchFolder();
    await expect(write({ dir }, { title, body: "x" })).rejects.toThrow("Change the title");
    expect(contentsOf(dir)).toEqual({});
  },
);

test("the folder may be a link, and may hold links to its own notes", async () => {
  const real = scratchFolder({ "a.md": "one" });
  const dir = join(scratchFolder(), "link");
  symlinkSync(real, dir);
  symlinkSync("a.md", join(real, "alias.md"));

  await write({ dir }, { title: "alias", body: "two", mode: "append" });
  expect(lstatSync(join(real, "alias.md")).isSymbolicLink()).toBe(true);
  await deleteNote({ dir }, { title: "alias" });
  expect((await search({ dir }, { query: "two" })).notes).toEqual([
    { title: "a", snippet: "one two" },
  ]);
});

test("a link names the note to write or delete, and never becomes a file's name", async () => {
  const dir = scratchFolder({ "a/b/Old.md": "old", "C.md": "c", "C# tips.md": "sharp" });
  await write({ dir }, { title: "[[New#Top|the new one]]", body: "one" });
  await write({ dir }, { title: "[[b/Old|label]]", body: "more", mode: "append" });
  await deleteNote({ dir }, { title: "[[C# tips]]" });
  await expect(write({ dir }, { title: "[[#Top]]", body: "" })).rejects.toThrow(
    "not a valid title",
  );
  expect(contentsOf(dir)).toEqual({
    "New.md": "one",
    "a/b/Old.md": "old\nmore",
    "C.md": "c",
    ".trash/C# tips.md": "sharp",
  });
});

test.for([
  ["Mum’s recipes", "Mum's recipes"],
  ["Mum's recipes", "Mum’s recipes"],
  ["Food/Mum’s recipes", "mum's recipes"],
  ["Dad’s/“Best” – so far…", 'Dad\'s/"Best" - so far...'],
  ["9\u202fAM", "9 AM"],
])("%j is the note %j", async ([stored, title]) => {
  const dir = scratchFolder({ [`${stored}.md`]: "one" });
  expect(await write({ dir }, { title, body: "two", mode: "append" })).toEqual({ title: stored });
  expect(contentsOf(dir)).toEqual({ [`${stored}.md`]: "one\ntwo" });
});

test("two notes that differ only in an apostrophe each keep their own title", async () => {
  const dir = scratchFolder({ "it's.md": "it's", "it’s.md": "it’s" });
  for (const title of ["it's", "it’s"]) expect((await read({ dir }, { title })).body).toBe(title);
});
