import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { writeAtomically } from "../src/files.ts";

let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "larkspur-test-"));
  return () => rmSync(folder, { recursive: true });
});

test("an atomic write replaces a file, and leaves nothing beside it", () => {
  const file = join(folder, "state.json");
  writeFileSync(file, "old");
  writeAtomically(file, "new");

  expect(readFileSync(file, "utf8")).toBe("new");
  expect(readdirSync(folder)).toEqual(["state.json"]);
});

test("an atomic write that fails leaves no temporary file behind", () => {
  const taken = join(folder, "taken");
  mkdirSync(taken);

  expect(() => writeAtomically(taken, "new")).toThrow();
  expect(readdirSync(folder)).toEqual(["taken"]);
});
