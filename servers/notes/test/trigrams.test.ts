import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { TrigramIndex } from "../src/index/trigrams.ts";

test("merging ends with one segment, and the same files are found", () => {
  const database = new Sqlite(":memory:");
  const index = new TrigramIndex(database);
  for (const text of ["pear", "apple", "plum", "pineapple"]) {
    index.record(`${text}.md`, "1");
    index.addText(index.nextUnread(0), text, []);
  }
  const segments = database.prepare("SELECT count(DISTINCT segid) FROM texts_idx").pluck();
  expect(segments.get()).toBe(4);

  while (index.merge());
  expect(segments.get()).toBe(1);
  const found = [...index.candidates(["apple"], { ranked: false })];
  expect(found.map(({ title }) => title)).toEqual(["apple", "pineapple"]);
});
