import { realData } from "@larkspur/testing/real-data";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { deleteNote, read, search, write } from "../src/tools.ts";
import { contentsOf } from "./contents.ts";
import { useScratchHome } from "./home.ts";

useScratchHome();

const notesIn = (dir: string) =>
  Object.entries(contentsOf(dir))
    .filter(([path]) => path.endsWith(".md"))
    .map(([path, text]) => ({ path, title: path.slice(0, -".md".length), text }));

test("search in real vaults agrees with a plain reading of the files", async (context) => {
  const dir = realData(context, "vault");
  const notes = notesIn(dir);
  for (const query of ["KYOTO", "ТАБЛИЦ", "测试", "![[", "%"]) {
    const expected = notes
      .filter(({ title, text }) => `${title}\n${text}`.toLowerCase().includes(query.toLowerCase()))
      .map(({ title }) => title);
    const found = await search({ dir }, { query, limit: 100 });
    expect(expected).not.toEqual([]);
    expect(found.notes.map(({ title }) => title).sort()).toEqual(expected.sort());
    expect(found.skipped.filter(({ path }) => !path.endsWith("/LICENSE.txt"))).toEqual([]);
  }
});

test("every note of a real vault's copy is read, added to and deleted", {
  tags: "slow",
}, async (context) => {
  const notes = notesIn(realData(context, "vault"));
  const dir = scratchFolder(Object.fromEntries(notes.map(({ path, text }) => [path, text])));
  for (const { title, text } of notes) {
    expect(await read({ dir }, { title })).toMatchObject({ title, body: text });
    await write({ dir }, { title, body: "added", mode: "append" });
    await deleteNote({ dir }, { title });
  }
  const after = contentsOf(dir);
  expect(Object.keys(after)).toHaveLength(notes.length);
  for (const { path, text } of notes) {
    expect(after[`.trash/${path}`].startsWith(text)).toBe(true);
    expect(after[`.trash/${path}`].slice(text.length)).toMatch(/^(\r?\n)?added$/);
  }
});

test("in a real vault, each link to a note is one of that note's backlinks", async (context) => {
  const dir = realData(context, "vault");
  const notes = await Promise.all(notesIn(dir).map(({ title }) => read({ dir }, { title })));
  const titles = new Set(notes.map(({ title }) => title));
  const out = notes.flatMap(({ title, links }) =>
    links.filter((to) => titles.has(to)).map((to) => `${title} > ${to}`),
  );
  const back = notes.flatMap(({ title, backlinks }) =>
    backlinks.map((from) => `${from} > ${title}`),
  );
  expect(out).not.toEqual([]);
  expect(back.sort()).toEqual(out.sort());
});
