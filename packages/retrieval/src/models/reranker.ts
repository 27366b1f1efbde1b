// A cross-encoder reads the question and the passage together. That is better than comparing two
// vectors, and too slow for more than a few passages.
import type { Env } from "@larkspur/platform/folders";
import { loadModel } from "./load.ts";

export interface Reranker {
  name: string;
  fingerprint: string;
  /** The log of the odds that the passage answers the question: above 0, it likely does. */
  score: (query: string, passage: string) => Promise<number>;
}

// The two share the model's few tokens, and the passage must have most of them.
const MAX_QUERY_CHARACTERS = 500;

export async function loadReranker(name: string, env: Env): Promise<Reranker> {
  const { fingerprint, run } = await loadModel(name, "reranker", env);
  const score: Reranker["score"] = async (query, passage) =>
    (await run(query.slice(0, MAX_QUERY_CHARACTERS), passage)).data.at(-1) ?? 0;
  return { name, fingerprint, score };
}
