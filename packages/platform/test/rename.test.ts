import * as fs from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeAtomically } from "../src/files.ts";
import { rename } from "../src/rename.ts";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});

/** Makes the next renames fail with these codes, as on Windows while a scanner holds the file. */
function held(platform, ...codes) {
  const folder = scratchFolder({ draft: "new", file: "old" });
  const real = process.platform;
  Object.defineProperty(process, "platform", { value: platform });
  onTestFinished(() => {
    Object.defineProperty(process, "platform", { value: real });
    fs.renameSync.mockReset();
  });
  for (const code of codes)
    fs.renameSync.mockImplementationOnce(() => {
      throw Object.assign(new Error(code), { code });
    });
  const file = join(folder, "file");
  return { draft: join(folder, "draft"), file, content: () => fs.readFileSync(file, "utf8") };
}

test.for([
  ["rename", rename],
  ["writeAtomically", (_draft, file) => writeAtomically(file, "new")],
])("on Windows, %s waits for a file that is held", async ([, replace]) => {
  const { draft, file, content } = held("win32", "EPERM", "EACCES", "EBUSY");
  await replace(draft, file);
  expect(content()).toBe("new");
});

test.for([
  ["linux", "EACCES"],
  ["win32", "ENOSPC"],
])("on %s, %s is not tried again", async ([platform, code]) => {
  const { draft, file } = held(platform, code);
  await expect(rename(draft, file)).rejects.toThrow(code);
});

test("the check runs before each try, and can end them", async () => {
  const { draft, file, content } = held("win32", "EPERM");
  const renaming = rename(draft, file, () => {
    if (content() !== "old") throw new Error("It has changed.");
  });
  fs.writeFileSync(file, "the editor's");
  await expect(renaming).rejects.toThrow("It has changed.");
  expect(content()).toBe("the editor's");
});
