import { readdirSync, rmSync } from "node:fs";
import { connectTo, textOf } from "@larkspur/testing/connect";
import { builtServer } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

const MAIN = builtServer("notes");
const VARIANT = ["--variant", "protocol-errors"];
const NOTES = { "Hello.md": "hello there", "Blank.md": "" };

test.for(["legacy", "modern"] as const)(
  "protocol-errors succeeds as the default does, and fails with a code (%s)",
  async (protocol) => {
    const dir = scratchFolder(NOTES);
    const [{ client: variant }, { client: usual }] = await Promise.all([
      connectTo(MAIN, { protocol, args: [...VARIANT, "--dir", dir] }),
      connectTo(MAIN, { protocol, args: ["--dir", scratchFolder(NOTES)] }),
    ]);
    expect(await variant.listTools()).toEqual(await usual.listTools());

    for (const [name, args] of [
      ["search", { query: "HELLO" }],
      ["read", { title: "Hello" }],
      ["read", { title: "Blank" }],
      ["write", { title: "New", body: "text" }],
      ["delete", { title: "New" }],
    ] as const) {
      const result = await variant.callTool({ name, arguments: args });
      expect(result).toHaveProperty("structuredContent");
      expect(result).toEqual(await usual.callTool({ name, arguments: args }));
    }

    for (const [code, words, name, args] of [
      [-32601, "unknown note title: Nope", "delete", { title: "Nope" }],
      [-32601, "unknown note title: Nope", "read", { title: "Nope" }],
      [-32602, "mode", "search", { query: "a", mode: "everywhere" }],
      [-32602, "title", "delete", undefined],
      [-32603, "Hello", "write", { title: "Hello", body: "again" }],
    ] as const) {
      const call = { name, arguments: args };
      const message = expect.stringContaining(words);
      await expect(variant.callTool(call)).rejects.toMatchObject({ code, message });
      const result = await usual.callTool(call);
      expect([result.isError, textOf(result)]).toEqual([true, message]);
    }

    rmSync(dir, { recursive: true });
    await expect(
      variant.callTool({ name: "search", arguments: { query: "a" } }),
    ).rejects.toMatchObject({ code: -32603, message: expect.stringContaining("does not exist") });
  },
);

test("protocol-errors lets the read-only role neither see nor call a writing tool", async () => {
  const dir = scratchFolder(NOTES);
  const { client } = await connectTo(MAIN, { args: [...VARIANT, "--dir", dir, "--read-only"] });
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["search", "read"]);

  for (const name of ["write", "delete"]) {
    await expect(
      client.callTool({ name, arguments: { title: "Hello", body: "x", mode: "overwrite" } }),
    ).rejects.toMatchObject({ code: -32602, message: expect.stringContaining("not found") });
  }
  expect(readdirSync(dir).sort()).toEqual(["Blank.md", "Hello.md"]);
  const read = await client.callTool({ name: "read", arguments: { title: "Hello" } });
  expect(textOf(read)).toBe("hello there");
});
