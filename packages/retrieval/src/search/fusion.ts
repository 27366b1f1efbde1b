// One ranking from several wordings of a query. A chunk's scores are added up (CombSUM), since
// every wording's are on one scale. Fusing by rank would count a poor first place as a good one.
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { type Hit, mergeCopies, pagesOf } from "./copies.ts";
import { MODES } from "./modes.ts";
import { diversified } from "./rank.ts";
import type { Searched } from "./searcher.ts";

// As many as a search shows by default.
const TOP = 5;

/** Searches for a query and then its other wordings. A chunk that several of them find rises. */
export async function searchWordings(
  wordings: string[],
  search: (wording: string) => Promise<Searched>,
): Promise<Searched> {
  const results: Searched[] = [];
  for (const wording of new Set(wordings.map((text) => text.trim()).filter(Boolean))) {
    // Other requests are answered in between.
    if (results.length > 0) await yieldToEventLoop();
    results.push(await search(wording));
  }
  const [only, second] = results;
  if (only && !second) return only;

  return {
    mode: MODES.findLast((mode) => results.some((result) => result.mode === mode)) ?? "keyword",
    confident: results.some(
      (result, i) => result.confident && (i === 0 || isCorroborated(result, results)),
    ),
    hits: fuse(results.flatMap(({ hits }) => hits)),
    notice: results.find(({ notice }) => notice)?.notice,
  };
}

/**
 * Each rewording is one more chance of a strong match by accident, and may ask something else. So
 * its best page must also be near the top for another wording.
 */
function isCorroborated(result: Searched, results: Searched[]): boolean {
  const others = results.flatMap((other) => (other === result ? [] : other.hits.slice(0, TOP)));
  const best = result.hits.slice(0, 1).flatMap(pagesOf);
  return others.flatMap(pagesOf).some((path) => best.includes(path));
}

function fuse(hits: Hit[]): Hit[] {
  const fused = mergeCopies(hits, (a, b) => a + b);
  return diversified(fused.sort((a, b) => b.score - a.score));
}
