// A repeated passage comes once in every mode. The models, and SQLite's extension for their vectors,
// are large downloads, so stand-ins take their place.
import { scratchFolder } from "@larkspur/testing/scratch";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { embedChunks, recordModel } from "../src/index/vectors.ts";
import { searchWordings } from "../src/search/fusion.ts";
import { indexHandbook } from "../src/search/indexing.ts";
import { rankByMeaning, rankByWords } from "../src/search/rank.ts";

const MODES = ["keyword", "hybrid", "rerank"];
const BADGE = "Report a lost badge to the front desk within the hour.";

async function searcher(mode: string, pages: Record<string, string>) {
  const env = { LARKSPUR_HOME: scratchFolder() };
  const index = new Database((await indexHandbook({ dir: scratchFolder(pages) }, env)).index);
  onTestFinished(() => void index.close());
  vi.spyOn(index, "loadExtension").mockReturnThis();
  index.function("vec_int8", (vector) => vector);
  index.function("vec_distance_cosine", (a, b) => {
    const shared = a.reduce((sum, x, i) => sum + x * b[i], 0);
    return 1 - shared / (Math.hypot(...a) * Math.hypot(...b) || 1);
  });

  const embed = async (text: string) =>
    Int8Array.from([/lost/i, /badge/i, /dog/i, /smok/i], (topic) => +topic.test(text));
  const embedder = {
    name: "a",
    fingerprint: "1",
    unrelated: 0,
    embedQuery: embed,
    embedPassage: embed,
  };
  await recordModel(index, "embedder", embedder);
  await embedChunks(index, embedder);
  const reranker = mode === "rerank" ? { score: async () => 1 } : undefined;

  return async (...wordings: string[]) => {
    const { hits } = await searchWordings(wordings, async (query) => ({
      mode,
      ...(mode === "keyword"
        ? rankByWords(index, query)
        : await rankByMeaning(index, query, embedder, reranker)),
    }));
    return hits.map(({ heading, also_in = [] }) => [
      heading,
      ...also_in.map((copy) => copy.heading),
    ]);
  };
}

test.for(MODES)("%s: more copies than there are candidates crowd out nothing", async (mode) => {
  const copies = Array.from({ length: 130 }, (_, i) => [`${i}.md`, `## Part ${i}\n${BADGE}`]);
  const pages = {
    ...Object.fromEntries(copies),
    "doors.md": `${"Doors open. ".repeat(9)}Use a badge.`,
  };
  const [first, ...rest] = await (await searcher(mode, pages))("lost badge");
  expect([first.length, rest]).toEqual([130, [["doors"]]]);
});

test.for(MODES)("%s: a short answer is a copy only under the same headings", async (mode) => {
  const search = await searcher(mode, {
    "a.md": "## Dogs\nNot allowed.\n## Smoking\nNot allowed.",
    "b.md": "## Dogs\nNot allowed.",
  });
  expect((await search("dogs or smoking")).map((places) => places.sort()).sort()).toEqual([
    ["a > Dogs", "b > Dogs"],
    ["a > Smoking"],
  ]);
});

test.for(MODES)("%s: of several wordings, the best match chooses the place", async (mode) => {
  const text = "This is not allowed anywhere on the site, or in its car park.";
  const others = Object.fromEntries([..."xyz"].map((name) => [`${name}.md`, name]));
  const search = await searcher(mode, { "Dogs.md": text, "Smoking.md": text, ...others });
  expect(await search("smoking with a lost badge", "dogs")).toEqual([["Dogs", "Smoking"]]);
});
