import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { savedForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { replaceFile } from "../src/edit.ts";
import { deleteNote, read, write } from "../src/tools.ts";
import { contentsOf } from "./contents.ts";
import { useScratchHome } from "./home.ts";

useScratchHome();

test.for(["create", "overwrite", "append"] as const)("%s makes a missing note", async (mode) => {
  const dir = scratchFolder();
  expect(await write({ dir }, { title: "a/b/New.md", body: "hi", mode })).toEqual({
    title: "a/b/New",
  });
  expect(contentsOf(dir)).toEqual({ "a/b/New.md": "hi" });
});

test("create never replaces a note, in any case of its title", async () => {
  const dir = scratchFolder({ "Plan.md": "old" });
  for (const title of ["Plan", "plan"]) {
    await expect(write({ dir }, { title, body: "new" })).rejects.toThrow("Plan already exists");
  }
  expect(contentsOf(dir)).toEqual({ "Plan.md": "old" });
});

const OLD = "---\ndate: 2026-03-16\n---\nCafé\n";
const ADDED = "“one”\ntwo\n";

test.for(savedForms(OLD))("append follows a note saved as %s", async ([form, bytes]) => {
  const dir = scratchFolder({ "a.md": bytes });
  await write({ dir }, { title: "a", body: ADDED, mode: "append" });
  const expected = new Map(savedForms(OLD + ADDED)).get(form === "no final line end" ? "" : form);
  expect(readFileSync(join(dir, "a.md"))).toEqual(expected ?? Buffer.from(OLD + ADDED));
});

test("append refuses text that the note's encoding can't hold", async () => {
  const bytes = Buffer.from("Café\n", "latin1");
  const dir = scratchFolder({ "a.md": bytes });
  await expect(write({ dir }, { title: "a", body: "会议", mode: "append" })).rejects.toThrow(
    /windows-1252.*Nothing was changed/,
  );
  expect(readFileSync(join(dir, "a.md"))).toEqual(bytes);
});

test.for(["a/Note", "n".repeat(252)])("the trash keeps every old text of %s", async (title) => {
  const dir = scratchFolder({ [`.trash/${title}.md`]: "0", [`${title}.md`]: "1" });
  await write({ dir }, { title, body: "2", mode: "overwrite" });
  await write({ dir }, { title, body: "3", mode: "overwrite" });
  expect(await deleteNote({ dir }, { title })).toEqual({ title });

  const trash = contentsOf(join(dir, ".trash"));
  expect(trash[`${title}.md`]).toBe("0");
  expect(Object.values(trash).sort()).toEqual(["0", "1", "2", "3"]);
  expect(Object.keys(contentsOf(dir))).toHaveLength(4);
});

test("nothing changes when the trash is a link", async () => {
  const dir = scratchFolder({ "a.md": "old" });
  const elsewhere = scratchFolder();
  symlinkSync(elsewhere, join(dir, ".trash"));
  await expect(deleteNote({ dir }, { title: "a" })).rejects.toThrow(".trash is a link");
  await expect(write({ dir }, { title: "a", body: "", mode: "overwrite" })).rejects.toThrow("link");
  expect([contentsOf(dir), contentsOf(elsewhere)]).toEqual([{ "a.md": "old" }, {}]);
});

test.for([0o600, 0o664])(
  "a note keeps the mode %i, and its old text is no more open",
  async (mode) => {
    const dir = scratchFolder({ "a.md": "old" });
    chmodSync(join(dir, "a.md"), mode);
    await write({ dir }, { title: "a", body: "more", mode: "append" });
    await write({ dir }, { title: "a", body: "new", mode: "overwrite" });
    expect(statSync(join(dir, "a.md")).mode & 0o777).toBe(mode);
    expect(statSync(join(dir, ".trash/a.md")).mode & 0o777 & ~mode).toBe(0);
  },
);

test("what could not be read back is not written", async () => {
  const full = "x".repeat(4 * 1024 * 1024);
  const dir = scratchFolder({ "full.md": full, "over.md": `${full}x` });
  await expect(write({ dir }, { title: "a", body: `${full}x` })).rejects.toThrow("4 MB");
  await expect(write({ dir }, { title: "a", body: "\0" })).rejects.toThrow("NUL");
  await expect(write({ dir }, { title: "full", body: "x", mode: "append" })).rejects.toThrow(
    "4 MB",
  );
  await expect(read({ dir }, { title: "over" })).rejects.toThrow("4 MB");
  expect((await read({ dir }, { title: "full" })).body).toHaveLength(full.length);
});

test("an editor's save during a write is not overwritten", async () => {
  const dir = scratchFolder({ "a.md": "old" });
  const file = join(dir, "a.md");
  const writing = replaceFile(file, Buffer.from("ours"), statSync(file));
  writeFileSync(file, "the editor's");
  await expect(writing).rejects.toThrow("nothing was written");
  expect(contentsOf(dir)).toEqual({ "a.md": "the editor's" });
});

test.skipIf(process.platform === "win32")("running out of room leaves the note whole", () => {
  const dir = scratchFolder({ "a.md": "old" });
  const script = `
    import { write } from ${JSON.stringify(new URL("../src/tools.ts", import.meta.url))};
    process.on("SIGXFSZ", () => {});
    await write({ dir: process.argv[1] }, { title: "a", body: "x".repeat(3e6), mode: "append" });`;
  const node = [process.execPath, "--input-type=module", "-e", script, dir];
  const { stderr } = spawnSync("sh", ["-c", 'ulimit -f 2000 && exec "$@"', "sh", ...node]);
  expect(String(stderr)).toContain("Can't write a: it would be larger than the disk");
  expect(contentsOf(dir)).toEqual({ "a.md": "old" });
});

test.for<[string, Buffer]>([
  ["UTF-8 that ends inside a character", Buffer.from("Café “é” 会").subarray(0, -1)],
  [
    "UTF-16 with half a character at its end",
    Buffer.from("\uFEFFnote!", "utf16le").subarray(0, -1),
  ],
  ["Windows-1252", Buffer.from("Caf\xe9", "latin1")],
  ["Windows-1251", Buffer.from("cff0e8e2e5f22c20eae0ea20e4e5ebe0", "hex")],
  ["only a byte order mark", Buffer.from("\uFEFF")],
])("a note in %s reads the same after an append, or is left alone", async ([, bytes]) => {
  for (const body of ["plain", "Ã©", "été", "Привет", "会议", "\uFEFFmarked"]) {
    const dir = scratchFolder({ "a.md": bytes });
    const before = (await read({ dir }, { title: "a" })).body;
    const refusal = await write({ dir }, { title: "a", body, mode: "append" }).then(
      () => undefined,
      String,
    );
    if (refusal) {
      expect([refusal, readFileSync(join(dir, "a.md"))]).toEqual([
        expect.stringContaining("Nothing was changed"),
        bytes,
      ]);
    } else {
      const added = body.replace("\uFEFF", "");
      expect((await read({ dir }, { title: "a" })).body).toBe(
        before ? `${before}\n${added}` : added,
      );
    }
  }
});
