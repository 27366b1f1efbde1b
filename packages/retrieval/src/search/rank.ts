// Ranks the chunks for a query: by BM25, then by embeddings too, then with a cross-encoder.
// The figures were chosen by measurement, which docs/benchmarks.md describes.
import { searchKeywords } from "../index/keyword.ts";
import { chunksByNumber, type Index } from "../index/store.ts";
import { similarities } from "../index/vectors.ts";
import { passageOf } from "../index/words.ts";
import type { Embedder } from "../models/embedder.ts";
import type { Reranker } from "../models/reranker.ts";
import { type Hit, mergeCopies } from "./copies.ts";

export interface Ranking {
  /** Best first. */
  hits: Hit[];
  /** Whether any of them is a strong match. */
  confident: boolean;
}

// How many chunks each way of searching puts forward, and how many the cross-encoder reads.
const CANDIDATES = 100;
const RERANKED = 20;
// If copies of one passage leave fewer different ones than this, more are put forward.
const MIN_DISTINCT = 50;

const WORDS_WEIGHT = 0.3;
const RERANKER_WEIGHT = 0.3;
// What a page's further chunks keep of their scores, so that among equals more pages are seen.
const SAME_PAGE = 0.8;

const STRONG_COVERAGE = 0.8;
const STRONG_HYBRID = 0.65;

export function rankByWords(index: Index, query: string): Ranking {
  const hits = best(index, (limit) => searchKeywords(index, query, limit));
  return { hits: diversified(hits), confident: hits.some(({ score }) => score >= STRONG_COVERAGE) };
}

export async function rankByMeaning(
  index: Index,
  query: string,
  embedder: Embedder,
  reranker?: Reranker,
): Promise<Ranking> {
  const vector = await embedder.embedQuery(query);
  const hits = best(index, (limit) => {
    const words = searchKeywords(index, query, limit);
    const also = [...words.keys()];
    const scores = similarities(index, embedder, vector, { nearest: limit, also });
    // Squared, because one shared word is chance, while most of the words together are not.
    for (const [number, coverage] of words) {
      scores.set(number, (scores.get(number) ?? 0) + WORDS_WEIGHT * coverage ** 2);
    }
    return scores;
  });
  const strong = hits.some(({ score }) => score >= STRONG_HYBRID);
  if (!reranker) return { hits: diversified(hits), confident: strong };

  let likely = false;
  for (const hit of hits.slice(0, RERANKED)) {
    const odds = await reranker.score(query, passageOf(hit));
    likely ||= odds > 0;
    hit.score += RERANKER_WEIGHT * flatSigmoid(odds);
  }
  return { hits: diversified(hits.sort(byScore)), confident: strong && likely };
}

/** From 0 to 1, as a probability is, but flatter: it still tells poor passages from worse ones. */
function flatSigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds / 8));
}

/** The different passages, best first, of the chunks that `score` puts forward by number. */
function best(index: Index, score: (limit: number) => Map<number, number>): Hit[] {
  return index.transaction(() => {
    for (let limit = CANDIDATES; ; limit *= 4) {
      const scores = score(limit);
      const all = [...chunksByNumber(index, [...scores.keys()])]
        .map(([number, chunk]) => ({ ...chunk, score: scores.get(number) ?? 0 }))
        .filter((hit) => hit.score > 0)
        .sort(byScore);
      const distinct = mergeCopies(all, Math.max);
      if (all.length - distinct.length <= limit - MIN_DISTINCT) return distinct;
    }
  })();
}

/** Lowers all but the best chunk of each page. `hits` must be best first. */
export function diversified(hits: Hit[]): Hit[] {
  const seen = new Set<string>();
  const lowered = hits.map((hit) => {
    const score = hit.score * (seen.has(hit.path) ? SAME_PAGE : 1);
    seen.add(hit.path);
    return { ...hit, score: Number(score.toPrecision(4)) };
  });
  return lowered.sort(byScore);
}

/** Ties go by path, so that the order does not depend on how the index came to be. */
function byScore(a: Hit, b: Hit): number {
  return b.score - a.score || Number(a.path > b.path) - Number(a.path < b.path);
}
