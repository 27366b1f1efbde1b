import { linkSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { failureReport } from "../src/reports/report.ts";
import { reportWriter } from "../src/reports/write.ts";

test("a report goes into the file that its path leads to, as one mounted into a container needs", () => {
  const folder = scratchFolder({ "earlier.md": "A pass" });
  const path = (name) => join(folder, name);
  linkSync(path("earlier.md"), path("hard.md"));
  symlinkSync(path("new.md"), path("soft.md"));
  reportWriter([path("hard.md"), path("soft.md")])(failureReport("It broke", "compare"));
  for (const name of ["earlier.md", "new.md"])
    expect(readFileSync(path(name), "utf8")).toContain("It broke");
});
