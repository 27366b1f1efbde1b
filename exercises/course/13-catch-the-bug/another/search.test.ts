// This answer needs no test runner. It compares search with a second implementation of the rules,
// for every combination of arguments.
import { deepStrictEqual } from "node:assert";
import { search } from "./notes.ts";

const texts = ["Pear", "appear", "a.pe", "plum", "APE"];
const notes = texts.flatMap((title) => texts.map((body) => ({ title, body })));
const parts = { title: ["title"], body: ["body"], both: ["title", "body"] } as const;

for (const query of ["pear", "PE", "a.p", "lu", "fig"]) {
  for (const mode of [undefined, "title", "body", "both"] as const) {
    for (const limit of [undefined, 1, 3, 100]) {
      const expected = [];
      for (const note of notes) {
        const searched = parts[mode ?? "both"].map((part) => note[part].toUpperCase());
        const matches = searched.some((text) => text.includes(query.toUpperCase()));
        if (matches && expected.length < (limit ?? 10)) expected.push(note);
      }
      deepStrictEqual(search(notes, { query, mode, limit }), expected);
    }
  }
}
