// Search by meaning, with the real runtime and the real models.
import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectTo, textOf } from "@larkspur/testing/connect";
import { LARKSPUR, larkspur, startScript } from "@larkspur/testing/program";
import { realData } from "@larkspur/testing/real-data";
import { scratchFolder } from "@larkspur/testing/scratch";
import { afterAll, expect, test } from "vitest";
import { loadEmbedder } from "../../../packages/retrieval/src/models/embedder.ts";

const home = mkdtempSync(join(tmpdir(), "larkspur-test-"));
afterAll(() => rmSync(home, { recursive: true, force: true }), 60_000);

const env = { LARKSPUR_HOME: home };
// Downloads need this machine's settings for registries and proxies.
const online = { env: { ...process.env, ...env } };
const DEFAULT_EMBEDDER = join(home, "cache/models/Xenova/all-MiniLM-L6-v2");
// The same model as the default, as its publisher gives it.
const ORIGINAL = "sentence-transformers/all-MiniLM-L6-v2";

const PAGES = {
  "leave.md": "# Bereavement\nStaff may take five days of paid leave for a funeral in the family.",
  "laptops.md": "# Laptops\nA broken computer is replaced within two working days.",
  "food.md": "# Canteen\nLunch is served from noon.",
  "ru.md": "# Отпуск\nОтпуск длится 28 дней.",
};
const PARAPHRASE = "My grandmother died. How long can I be away?";

const index = (...args: string[]) => larkspur(["handbook", "index", ...args], { env });

async function serve(...args: string[]) {
  const { client } = await connectTo(LARKSPUR, { args: ["serve", "handbook", ...args], env });
  const call = (query: string) =>
    client.callTool({ name: "search_handbook", arguments: { query } });
  return { client, call, search: async (query: string) => (await call(query)).structuredContent };
}

test("index names what it would download, and with --yes does so", {
  timeout: 900_000,
}, async () => {
  const refused = await larkspur(["handbook", "index", "--mode", "hybrid"], online);
  expect(refused.stderr).toMatch(/runtime \(\d+ MB\) and Xenova\S+ \(\d+ MB\)\. Add --yes/);
  expect([refused.status, readdirSync(join(home, "cache"))]).toEqual([2, ["handbook"]]);

  const { stdout, stderr } = await larkspur(["handbook", "index", "--yes"], online);
  expect(stdout, stderr).toContain("Ready for the mode rerank");
});

test.for(["hybrid", "rerank"])(
  "%s finds a paraphrase, and doubts what has no answer",
  async (mode) => {
    const dir = scratchFolder(PAGES);
    await index(dir, "--mode", mode);
    const { client, search } = await serve("--dir", dir);

    const { chunks, mode: used } = await search(PARAPHRASE);
    expect([used, chunks[0].path]).toEqual([mode, "leave.md"]);
    for (const { id, text } of chunks) {
      const { contents } = await client.readResource({ uri: `handbook://chunks/${id}` });
      expect(contents[0].text).toContain(text);
    }
    expect(await search("When is lunch served?")).toMatchObject({ confident: true });
    expect(await search("Do we get stock options?")).toMatchObject({ confident: false });
    // The model can't read this, and would find any Russian text a close match.
    expect(await search("Где парковка?")).toEqual({
      mode: "keyword",
      confident: false,
      chunks: [],
      notice: expect.stringContaining("only English"),
    });
  },
);

test("a running server takes up the models, and embeds an edit", async () => {
  const dir = scratchFolder(PAGES);
  const { search } = await serve("--dir", dir);
  expect(await search(PARAPHRASE)).toMatchObject({ mode: "keyword", chunks: [] });

  await index(dir);
  writeFileSync(join(dir, "pets.md"), "Dogs are welcome in the building on Fridays.");
  const { mode, chunks } = await search("May I bring my puppy?");
  expect([mode, chunks[0].path]).toEqual(["rerank", "pets.md"]);
});

test("a kill in mid-embedding leaves keyword search, and the next run goes on", async () => {
  const many = Array.from({ length: 600 }, (_, i) => `## Rule ${i}\nDesk ${i} is by window ${i}.`);
  const dir = scratchFolder({ ...PAGES, "desks.md": many.join("\n\n") });
  const { child, done } = startScript(LARKSPUR, ["handbook", "index", dir], { env });
  child.stderr.on("data", (text) => text.includes("Embedding") && child.kill("SIGKILL"));
  await done;

  const { search } = await serve("--dir", dir);
  const meanwhile = await search("lunch");
  expect(meanwhile).toMatchObject({ mode: "keyword", chunks: [{ path: "food.md" }] });
  const left = Number(/^(\d+) chunks are not embedded yet/.exec(meanwhile.notice)[1]);
  expect(left).toBeLessThan(604);
  const strict = await serve("--dir", dir, "--mode", "hybrid");
  expect(textOf(await strict.call("lunch"))).toContain("Run: larkspur handbook index");

  expect((await index(dir)).stdout).toContain(`0 read, 0 removed, ${left} chunks embedded`);
  expect((await search(PARAPHRASE)).chunks[0].path).toBe("leave.md");
});

test("a model in a folder works, and once changed is not mixed in", async () => {
  const [dir, model] = [scratchFolder(PAGES), scratchFolder()];
  cpSync(DEFAULT_EMBEDDER, model, { recursive: true });
  await index(dir, "--embedder", model, "--mode", "hybrid");
  appendFileSync(join(model, "config.json"), "\n");

  const { search } = await serve("--dir", dir);
  expect(await search("lunch")).toMatchObject({
    mode: "keyword",
    notice: expect.stringContaining("has changed"),
  });
  expect((await index(dir, "--mode", "hybrid")).stdout).toContain("4 chunks embedded");
  expect(await search("lunch")).toMatchObject({ mode: "hybrid" });
});

test("the same files under an E5 name get prompts, and so other vectors", async () => {
  const [dir, model] = [scratchFolder(PAGES), join(scratchFolder(), "e5-small")];
  cpSync(DEFAULT_EMBEDDER, model, { recursive: true });
  await index(dir, "--mode", "hybrid");
  const { stdout } = await index(dir, "--embedder", model, "--mode", "hybrid");
  expect(stdout).toContain("4 chunks embedded");
});

test("an index with no folder gets its models by the command that its error names", async () => {
  const file = join(scratchFolder(), "i.db");
  await index(scratchFolder(PAGES), "--index", file, "--mode", "keyword");
  const { call, search } = await serve("--index", file, "--mode", "hybrid");
  await index(
    ...textOf(await call("lunch"))
      .split("handbook index ")[1]
      .split(" "),
  );
  expect((await search(PARAPHRASE)).chunks[0].path).toBe("leave.md");
});

test("with no --mode, eval answers each question as the server would", async () => {
  const labels = [
    { question: PARAPHRASE, path: "leave.md" },
    { question: "Где парковка?", path: null },
  ];
  const file = join(scratchFolder({ q: labels.map((l) => JSON.stringify(l)).join("\n") }), "q");
  const args = ["handbook", "eval", scratchFolder(PAGES), "--questions", file, "--json"];
  expect(JSON.parse((await larkspur(args, { env })).stdout)).toMatchObject({
    mode: "rerank",
    questions: [{ mode: "rerank", rank: 1 }, { mode: "keyword" }],
  });
});

test("a damaged model, or one of the wrong kind, is named and costs no vectors", async () => {
  const [dir, model] = [scratchFolder(PAGES), scratchFolder()];
  await index(dir);
  cpSync(DEFAULT_EMBEDDER, model, { recursive: true });
  truncateSync(join(model, "onnx/model_quantized.onnx"), 1000);

  expect((await index(dir, "--embedder", model)).stderr).toContain(`Can't load ${model}`);
  expect((await index(dir, "--reranker", DEFAULT_EMBEDDER)).stderr).toContain(
    "not a cross-encoder",
  );
  expect((await index(dir)).stdout).toContain("0 chunks embedded");
});

test("our export of a model agrees with the one made by the usual exporter", async () => {
  const { download, lookUp } = await import("../../../packages/downloads/src/hub.ts");
  for (const path of [
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "model.safetensors",
  ]) {
    await download(await lookUp({ repository: ORIGINAL, path }, online.env), online.env);
  }
  const models = [await loadEmbedder(ORIGINAL, env), await loadEmbedder(DEFAULT_EMBEDDER, env)];
  for (const text of Object.values(PAGES)) {
    const [a, b] = await Promise.all(models.map((model) => model.embedPassage(text)));
    const product = a.reduce((sum, value, i) => sum + value * b[i], 0);
    expect(product / Math.hypot(...a) / Math.hypot(...b)).toBeGreaterThan(0.97);
  }
});

test("on a real handbook, meaning finds more than words do", {
  timeout: 900_000,
}, async (context) => {
  const [dir, file] = ["tts", "tts.questions.jsonl"].map((name) =>
    realData(context, `handbooks/${name}`),
  );
  const found = async (mode: string): Promise<number> => {
    const args = ["handbook", "eval", dir, "--questions", file, "--mode", mode, "--json"];
    const { questions } = JSON.parse((await larkspur(args, { env })).stdout);
    return questions.filter(({ rank }) => rank && rank <= 5).length;
  };
  expect(await found("hybrid")).toBeGreaterThan((await found("keyword")) + 3);
});
