// Turns a text into a vector, so that texts with like meanings point the same way.
import { importFrom } from "@larkspur/downloads/addon";
import type { Env } from "@larkspur/platform/folders";
import * as z from "zod";
import { loadModel } from "./load.ts";
import { POOLING_FILE, PROMPTS_FILE } from "./names.ts";
import { RUNTIME, type SqliteVec, type Tensor } from "./runtime.ts";

export interface Embedder {
  name: string;
  fingerprint: string;
  /** The file of SQLite's extension for comparing vectors. */
  extension: string;
  /** The cosine of texts that have nothing in common: about 0 in some models, and 0.7 in others. */
  unrelated: number;
  embedQuery: (text: string) => Promise<Int8Array>;
  embedPassage: (text: string) => Promise<Int8Array>;
}

const pooling = z.object({ pooling_mode_cls_token: z.boolean().optional() });
const prompts = z.object({ prompts: z.record(z.string(), z.string()).optional() });

// The E5 models were trained with these, but their files don't say so.
const E5_PROMPTS: Record<string, string> = { query: "query: ", document: "passage: " };

const UNRELATED: [query: string, passage: string][] = [
  ["Who painted the ceiling?", "Salt lowers the freezing point of water."],
  ["When do swallows migrate?", "The invoice lists each part and its price."],
  ["How are stairs built?", "A sonnet has fourteen lines."],
  ["Why do engines overheat?", "The goalkeeper saved two penalties."],
];

export async function loadEmbedder(name: string, env: Env): Promise<Embedder> {
  const { fingerprint: files, settings, run } = await loadModel(name, "embedder", env);
  const firstTokenOnly = pooling.parse(await settings(POOLING_FILE)).pooling_mode_cls_token;
  const isE5 = /\be5\b[^/\\]*$/i.test(name);
  const prefix = isE5 ? E5_PROMPTS : prompts.parse(await settings(PROMPTS_FILE)).prompts;
  // The same files under another name get no prompts, and so make other vectors.
  const fingerprint = isE5 ? `${files} e5` : files;

  const embed = async (text: string): Promise<Int8Array> => pool(await run(text), firstTokenOnly);
  const embedQuery: Embedder["embedQuery"] = (text) => embed((prefix?.query ?? "") + text);
  const embedPassage: Embedder["embedPassage"] = (text) => embed((prefix?.document ?? "") + text);

  let unrelated = 0;
  for (const [query, passage] of UNRELATED) {
    unrelated += cosine(await embedQuery(query), await embedPassage(passage)) / UNRELATED.length;
  }
  const extension = (await importFrom<SqliteVec>(RUNTIME, "sqlite-vec", env)).getLoadablePath();
  return { name, fingerprint, extension, unrelated, embedQuery, embedPassage };
}

/** Adds up the tokens' vectors. Only the direction counts, so a byte for each number is enough. */
function pool({ data, dims: [, tokens = 0, size = 0] }: Tensor, firstOnly?: boolean): Int8Array {
  const sum = new Float32Array(size).map((_, i) => {
    let total = 0;
    for (let token = 0; token < (firstOnly ? 1 : tokens); token++)
      total += data[token * size + i] ?? 0;
    return total;
  });
  const scale = 127 / Math.max(...sum.map(Math.abs));
  return Int8Array.from(sum, (value) => Math.round(value * scale));
}

function cosine(a: Int8Array, b: Int8Array): number {
  const product = a.reduce((sum, value, i) => sum + value * (b[i] ?? 0), 0);
  return product / Math.hypot(...a) / Math.hypot(...b);
}
