// Most of these tests call the plain functions. The last one talks MCP to the real server.
import assert from "node:assert/strict";
import { globSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { deleteNote, search } from "./notes.ts";

/** A new folder of notes, with one file just outside it. */
function folder(t: TestContext): string {
  const parent = mkdtempSync(join(tmpdir(), "notes-"));
  t.after(() => rmSync(parent, { recursive: true }));
  const dir = join(parent, "notes");
  mkdirSync(dir);
  writeFileSync(join(dir, "Hello.md"), "A greeting.");
  writeFileSync(join(dir, "Phone.md"), "Pick up.\nSay HELLO first.");
  writeFileSync(join(parent, "Outside.md"), "hello");
  return dir;
}

test("search looks where its mode says, in any case", (t) => {
  const dir = folder(t);
  const titles = (mode?: "title" | "body") =>
    search(dir, { query: "hello", mode }).notes.map(({ title }) => title);
  assert.deepEqual(titles(), ["Hello", "Phone"]);
  assert.deepEqual(titles("title"), ["Hello"]);
  assert.deepEqual(titles("body"), ["Phone"]);
});

test("search keeps to its limit, and says when there is more", (t) => {
  const dir = folder(t);
  assert.deepEqual(search(dir, { query: "hello", limit: 1 }), {
    notes: [{ title: "Hello", snippet: "" }],
    more: true,
  });
  assert.throws(() => search(dir, { query: "hello", limit: 101 }), /limit/);
});

test("a note that Windows saved reads like any other, or is refused by name", (t) => {
  const dir = folder(t);
  const save = (encoding: BufferEncoding) =>
    writeFileSync(join(dir, "Lunch.md"), "\uFEFFCafé at noon\r\nBring cash", encoding);
  save("utf8");
  assert.equal(search(dir, { query: "CAFÉ" }).notes[0]?.snippet, "Café at noon");
  save("utf16le");
  assert.throws(() => search(dir, { query: "CAFÉ" }), /Lunch\.md\. Save it as UTF-8/);
});

test("delete moves a note to the trash, and can't leave the folder", (t) => {
  const dir = folder(t);
  deleteNote(dir, "Phone");
  assert.deepEqual(search(dir, { query: "pick up" }).notes, []);
  assert.equal(globSync(".trash/*/Phone.md", { cwd: dir }).length, 1);
  assert.throws(() => deleteNote(dir, "../Outside"), /unknown note title/);
});

test("over MCP, a bad mode and an unknown title are errors that the model can read", async (t) => {
  const client = new Client({ name: "test", version: "0.1.0" });
  const args = [join(import.meta.dirname, "server.ts")];
  const env = { NOTES_DIR: folder(t) };
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  t.after(() => client.close());

  const badMode = { name: "search", arguments: { query: "hello", mode: "everywhere" } };
  assert.equal((await client.callTool(badMode)).isError, true);

  const call = { name: "delete", arguments: { title: "Hello" } };
  assert.deepEqual((await client.callTool(call)).content, [
    { type: "text", text: "deleted: Hello" },
  ]);
  const again = await client.callTool(call);
  assert.equal(again.isError, true);
  assert.match(JSON.stringify(again.content), /unknown note title: Hello/);
});
