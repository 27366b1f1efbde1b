import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connectTo, textOf } from "@larkspur/testing/connect";
import { builtServer, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { deleteNote, read, search, write } from "../src/tools.ts";
import { contentsOf } from "./contents.ts";

const MAIN = builtServer("notes");

test.for(["legacy", "modern"] as const)("a note's life over MCP (%s)", async (protocol) => {
  const dir = scratchFolder();
  const { client } = await connectTo(MAIN, { args: ["--dir", dir], protocol });
  const call = (name: string, input: Record<string, unknown>) =>
    client.callTool({ name, arguments: input });

  const { tools } = await client.listTools();
  expect(tools.map((tool) => [tool.name, tool.annotations?.readOnlyHint])).toEqual([
    ["search", true],
    ["read", true],
    ["write", false],
    ["delete", false],
  ]);
  expect(tools.filter((tool) => !tool.outputSchema)).toEqual([]);
  expect(tools[0].inputSchema).toMatchObject({
    required: ["query"],
    properties: {
      limit: { minimum: 1, maximum: 100, default: 10 },
      mode: { enum: ["title", "body", "both"], default: "both" },
    },
  });

  const title = "Café/C# is 50% done";
  expect((await call("write", { title, body: "hello" })).structuredContent).toEqual({ title });
  expect(textOf(await call("search", { query: "HELLO" }))).toBe(`- ${title}: hello`);

  writeFileSync(join(dir, `${title}.md`), "edited");
  expect((await call("read", { title })).structuredContent).toEqual({
    title,
    body: "edited",
    links: [],
    backlinks: [],
    more_links: false,
  });
  const nothing = await call("search", { query: "hello" });
  expect([nothing.isError, textOf(nothing)]).toEqual([undefined, 'No notes match "hello".']);

  for (const path of [title, encodeURI(title), encodeURIComponent(title)]) {
    expect((await client.readResource({ uri: `note:///${path}` })).contents).toMatchObject([
      { mimeType: "text/markdown", text: "edited" },
    ]);
  }
  await expect(client.readResource({ uri: "note:///Nope" })).rejects.toMatchObject({
    code: -32602,
  });
  const { completion } = await client.complete({
    ref: { type: "ref/resource", uri: "note:///{+title}" },
    argument: { name: "title", value: "c#" },
  });
  expect(completion.values).toEqual([title]);

  expect(textOf(await call("delete", { title }))).toBe(`deleted: ${title}`);
  const again = await call("delete", { title });
  expect([again.isError, textOf(again)]).toEqual([true, `unknown note title: ${title}`]);

  for (const bad of [
    { mode: "fuzzy" },
    { match: "any" },
    { limit: 0 },
    { limit: 101 },
    { query: "" },
  ]) {
    const result = await call("search", { query: "a", ...bad });
    expect(result.isError).toBe(true);
    expect(textOf(result)).toContain(Object.keys(bad)[0]);
  }
});

test("a read-only user can neither see nor call write and delete", async () => {
  const dir = scratchFolder({ "a.md": "text" });
  const { client } = await connectTo(MAIN, { args: ["--dir", dir, "--read-only"] });
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["search", "read"]);
  await expect(client.callTool({ name: "delete", arguments: { title: "a" } })).rejects.toThrow(
    "not found",
  );
  expect(contentsOf(dir)).toEqual({ "a.md": "text" });
});

test("a missing --dir fails every tool, and is not created", async () => {
  const dir = join(scratchFolder(), "typo");
  const { client } = await connectTo(MAIN, { args: ["--dir", dir] });
  for (const name of ["search", "read", "write", "delete"]) {
    const result = await client.callTool({ name, arguments: { query: "a", title: "a", body: "" } });
    expect(result.isError).toBe(true);
    expect(textOf(result)).toContain(`${dir}: it does not exist`);
  }
  expect(existsSync(dir)).toBe(false);
});

test("an empty --dir is bad usage", async () => {
  await expect(connectTo(MAIN, { args: ["--dir", ""] })).rejects.toThrow("--dir is empty");
});

test.for([
  [["--dir", "missing"], /^Can't open the notes folder .*missing: it does not exist/],
  [["--dir", "."], /^$/],
  [[], /^$/],
] as const)("with %j, the start warns only of a missing folder", async ([args, warning]) => {
  const { child, done } = startScript(MAIN, [...args]);
  child.stdin.end();
  expect(await done).toEqual({ status: 0, stdout: "", stderr: expect.stringMatching(warning) });
});

test("a plain function refuses the same arguments as its tool's schema", async () => {
  const dir = scratchFolder();
  const { client } = await connectTo(MAIN, { args: ["--dir", dir] });
  for (const [name, run, input] of [
    ["search", search, { query: "" }],
    ["search", search, { query: "a".repeat(1001) }],
    ["search", search, { query: "a", limit: 101 }],
    ["search", search, { query: "a", mode: "all" }],
    ["search", search, { query: "a", match: "any" }],
    ["read", read, { title: "" }],
    ["write", write, { title: "a" }],
    ["write", write, { title: "a", body: "", mode: "replace" }],
    ["delete", deleteNote, { title: "a".repeat(1001) }],
  ]) {
    const { issues } = await run({ dir }, input).catch((error) => error);
    const { content } = await client.callTool({ name, arguments: input });
    expect(content[0].text).toMatch(/^Input validation error/);
    expect(content[0].text).toContain(issues[0].message);
  }
});
