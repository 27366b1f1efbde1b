import { lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { writeOutput } from "../src/output.ts";

test.skipIf(process.platform === "win32")("a link stays a link, and a private file private", () => {
  const [file, link] = ["real.html", "link.html"].map((name) => join(scratchFolder(), name));
  writeOutput(file, "old", 0o600);
  symlinkSync(file, link);
  writeOutput(link, "new");
  expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777]).toEqual(["new", 0o600]);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
});
