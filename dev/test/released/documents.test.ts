// What a release misread is read again, though no file has changed, and the rest keeps its ids.
import { cpSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { copyOf, releasesWith } from "./releases.ts";

const INDEX = "documents-index.sqlite.gz";

function chunksIn(file: string) {
  const index = new Database(file);
  const chunks = index.prepare("SELECT id, path, heading, text FROM chunks ORDER BY path, number").all();
  index.close();
  return chunks;
}

test.for(releasesWith(INDEX))("an index from %s", { tags: "slow" }, async (release) => {
  const dir = realpathSync(scratchFolder());
  cpSync(join(import.meta.dirname, "documents"), dir, { recursive: true });
  const file = copyOf(release, INDEX);

  // The copies get the stamps that the release would have given them, so that they look unchanged.
  const index = new Database(file);
  index.prepare("UPDATE completed SET folder = ?").run(dir);
  for (const path of index.prepare("SELECT path FROM pages").pluck().all()) {
    const { ino, size, mtimeMs, ctimeMs } = statSync(join(dir, path));
    index.prepare("UPDATE pages SET stamp = ? WHERE path = ?").run(`${ino} ${size} ${mtimeMs} ${ctimeMs}`, path);
  }
  index.close();
  // A file that was saved in the last two seconds is read again whatever its stamp.
  await sleep(2100);

  const before = chunksIn(file);
  const args = ["handbook", "index", dir, "--index", file, "--mode", "keyword"];
  expect(await larkspur(args)).toMatchObject({ status: 0 });
  const after = chunksIn(file);

  const isKept = ({ text }) => text.includes("Unchanged");
  const kept = (chunks) => chunks.filter(isKept).map(({ id, path }) => [path, id]);
  expect(kept(before)).toHaveLength(8);
  expect(kept(after)).toEqual(kept(before));
  expect(after.filter((chunk) => !isKept(chunk)).map(({ heading, text }) => [heading, text])).toEqual([
    ["leave > Contractors", "No leave."],
    ["leave > Slide 2", "Employees get thirty days."],
    ["limits > Hotels ~~90~~120", "A night."],
    ["mileage", "| Car | 45p |\n| --- | --- |"],
    ["notice > Notice", "It is 60 days."],
    ["rates > Hotels", "~~90~~120"],
    ["steps > Steps", "1. Ring\n2. Sign"],
    ["taxis", "Up to ~~90~~120"],
    ["travel > Hotels", "Up to ~~90~~120"],
  ]);
});
