// Notes in a legacy encoding or with a damaged byte, and files that don't end in `.md`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connectTo } from "@larkspur/testing/connect";
import { builtServer } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { deleteNote, read, search, write } from "../src/tools.ts";
import { contentsOf } from "./contents.ts";
import { useScratchHome } from "./home.ts";

useScratchHome();

const FEE = "The fee is £25 a month.\n";

test("every result about a Windows-1252 note has it as typed, and names the encoding", async () => {
  const dir = scratchFolder({ "Fee.md": Buffer.from(FEE, "latin1"), "Plain.md": FEE });
  const { client } = await connectTo(builtServer("notes"), { args: ["--dir", dir] });
  const named = { type: "text", text: expect.stringContaining("Fee was read as windows-1252") };

  const found = await client.callTool({ name: "search", arguments: { query: "£25" } });
  expect(found.content).toEqual([named]);
  expect(found.structuredContent.notes).toEqual([
    { title: "Fee", snippet: FEE.trim(), encoding: "windows-1252" },
    { title: "Plain", snippet: FEE.trim() },
  ]);
  const note = await client.callTool({ name: "read", arguments: { title: "Fee" } });
  expect(note.content).toEqual([{ type: "text", text: FEE }, named]);
  expect(await client.readResource({ uri: "note:///Fee" })).toMatchObject({
    contents: [{ text: FEE }],
    _meta: { encoding: "windows-1252" },
  });
  const append = { title: "Fee", body: "It was £20.", mode: "append" };
  expect((await client.callTool({ name: "write", arguments: append })).content[1]).toEqual(named);
});

test("a note with a damaged byte names its encoding, and no advice is to overwrite it", async () => {
  const bytes = Buffer.from("Zoë’s café in Zürich is open — on Sundays too.\n");
  bytes[bytes.indexOf("open")] = 0xe9;
  const dir = scratchFolder({ "a.md": bytes });
  const { encoding } = await read({ dir }, { title: "a" });
  expect(encoding).toMatch(/^windows-/);

  const refusal = await write({ dir }, { title: "a", body: "🙂", mode: "append" }).catch(String);
  expect(refusal).toContain(`read as ${encoding}`);
  expect(refusal).not.toMatch(/overwrite|save/);
  await write({ dir }, { title: "a", body: "Closed in May.", mode: "append" });
  expect(readFileSync(join(dir, "a.md"))).toEqual(
    Buffer.concat([bytes, Buffer.from("Closed in May.")]),
  );
});

test.for(["mdx", "markdown", "qmd"])("a .%s file is a note that keeps its ending", async (end) => {
  const title = `Guide.${end}`;
  const dir = scratchFolder({ [title]: "Install it.\n", "Guide.md": `See [it](${title}).` });
  expect(await search({ dir }, { query: "install" })).toMatchObject({
    notes: [{ title }],
    skipped_count: 0,
  });
  expect((await read({ dir }, { title })).backlinks).toEqual(["Guide"]);
  await write({ dir }, { title, body: "Run it.", mode: "append" });
  await deleteNote({ dir }, { title });
  expect(contentsOf(dir)).toEqual({
    [`.trash/${title}`]: "Install it.\nRun it.",
    "Guide.md": `See [it](${title}).`,
  });
});

test("other files that may hold text are named as skipped, after notes that can't be read", async () => {
  const dir = scratchFolder({ "a.txt": "", "b/c.org": "", "d.png": "", "z.md": Buffer.alloc(99) });
  expect((await search({ dir }, { query: "hello" })).skipped).toEqual([
    { path: "z.md", reason: expect.stringContaining("not a text file") },
    { path: "a.txt", reason: "it is not a Markdown file" },
    { path: "b/c.org", reason: "it is not a Markdown file" },
  ]);
});
