// What happens without the models. dev/interop/outside/handbook.test.ts tests search with them.
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countUnembedded, embedChunks, recordModel } from "@larkspur/retrieval/index/vectors";
import { indexHandbook } from "@larkspur/retrieval/search/indexing";
import { connectTo, textOf } from "@larkspur/testing/connect";
import { builtServer, larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { openHandbook } from "../src/handbook.ts";
import { describeSearch, searchHandbook } from "../src/tools.ts";

const MAIN = builtServer("handbook");
const PAGE = "## One\nApples\n## Two\nBananas\n## Three\nCherries\n";

test.for(["hybrid", "rerank"])("--mode %s starts, and a search says what to run", async (mode) => {
  const dir = join(scratchFolder({ "my $docs/a.md": PAGE }), "my $docs");
  const { client } = await connectTo(MAIN, { args: ["--dir", dir, "--mode", mode] });
  const result = await client.callTool({ name: "search_handbook", arguments: { query: "apples" } });
  expect(result.isError).toBe(true);
  expect(textOf(result)).toContain(`Run: larkspur handbook index '${dir}' --mode ${mode}`);
});

test("with no terminal and no --yes, index downloads nothing and says how to", async () => {
  const env = { LARKSPUR_HOME: scratchFolder() };
  expect(await larkspur(["handbook", "index"], { env })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Ready for the mode keyword"),
    stderr: expect.stringContaining("--yes"),
  });
  expect(readdirSync(join(env.LARKSPUR_HOME, "cache"))).toEqual(["handbook"]);
});

test.for([
  ["no such model", "is not a model"],
  [".", "has no config.json"],
])("--embedder %s is refused", async ([embedder, message]) => {
  const { status, stderr } = await larkspur(["handbook", "index", "--embedder", embedder]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test.for([
  ["keyword", "embedder"],
  ["hybrid", "reranker"],
])("--mode %s refuses the --%s that it would not use", async ([mode, role]) => {
  const args = ["handbook", "index", "--mode", mode, `--${role}`, "owner/name"];
  const { status, stderr } = await larkspur(args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`has no ${role}`)]);
});

test.for([
  [{}, 0],
  [{ embedder: "owner/name" }, 1],
  [{ reranker: "owner/name" }, 2],
  [{ mode: "rerank" }, 2],
])("%o can't do without %i models", async ([options, count]) => {
  const obtain = vi.fn().mockRejectedValue(new Error("No network."));
  const dir = scratchFolder({ "a.md": PAGE });
  await expect(
    indexHandbook({ dir, obtain, ...options }, { LARKSPUR_HOME: scratchFolder() }),
  ).rejects.toThrow("No network. Keyword search is ready.");
  expect(obtain.mock.lastCall[0]).toMatchObject({
    helpful: { length: 2 },
    needed: { length: count },
  });
});

test("index with --index alone keeps that index's pages, and needs no folder", async () => {
  const [dir, index] = [scratchFolder({ "a.md": PAGE }), join(scratchFolder(), "i.db")];
  const env = { LARKSPUR_HOME: scratchFolder() };
  await indexHandbook({ dir, index }, env);
  rmSync(join(dir, "a.md"));

  const { stdout } = await larkspur(["handbook", "index", "--index", index], { env });
  expect(stdout).toContain("1 pages in 3 chunks (0 read, 0 removed");
  await expect(
    searchHandbook(openHandbook({ index, mode: "hybrid" }, env), { query: "apples" }),
  ).rejects.toThrow(`Run: larkspur handbook index --index ${index} --mode hybrid`);
});

test("a weak result says so before its passages, and a strong one does not", async () => {
  const handbook = openHandbook({}, { LARKSPUR_HOME: scratchFolder() });
  const weak = await searchHandbook(handbook, { query: "Can a customer pay in Bitcoin?" });
  expect(weak).toMatchObject({ confident: false, chunks: { length: 5 } });
  expect(describeSearch(weak)).toMatch(/^Weak matches.*Search mode: keyword\.$/s);

  const strong = await searchHandbook(handbook, { query: "Do gift cards expire?" });
  expect(strong.confident).toBe(true);
  expect(describeSearch(strong)).toMatch(/^\[/);
});

async function embedded() {
  const [dir, env] = [scratchFolder({ "a.md": PAGE }), { LARKSPUR_HOME: scratchFolder() }];
  const index = new Database((await indexHandbook({ dir }, env)).index);
  onTestFinished(() => void index.close());
  const seen: string[] = [];
  const embedPassage = async (text) => Int8Array.of(seen.push(text));
  const embedder = { name: "owner/first", fingerprint: "1", embedPassage };
  await recordModel(index, "embedder", embedder);
  await embedChunks(index, embedder);
  return { dir, env, index, embedder, seen };
}

test("an edit costs only the vectors of the chunks that it changed", async () => {
  const { dir, env, index, embedder, seen } = await embedded();
  writeFileSync(join(dir, "a.md"), `## Zero\n[Kiwis](x.md)\n${PAGE.replace("Bananas", "Plums")}`);
  await indexHandbook({ dir }, env);
  await embedChunks(index, embedder);
  expect(seen.slice(3)).toEqual(["a > Zero\nKiwis", "a > Two\nPlums"]);
  expect(index.prepare("SELECT count(*) FROM vectors").pluck().get()).toBe(4);
});

test("another embedder starts from nothing, and the first can add no more", async () => {
  const { index, embedder } = await embedded();
  await recordModel(index, "embedder", { name: embedder.name, fingerprint: "2" });
  await expect(embedChunks(index, embedder)).rejects.toThrow("another embedder");
  expect(countUnembedded(index)).toBe(3);
});

test("an index whose model is not on this machine answers by keyword, and says why", async () => {
  const { dir, env } = await embedded();
  expect(await searchHandbook(openHandbook({ dir }, env), { query: "apples" })).toMatchObject({
    mode: "keyword",
    chunks: [{ text: "Apples" }],
    notice: `owner/first or its runtime is not on this machine. Run: larkspur handbook index ${dir}`,
  });
});
