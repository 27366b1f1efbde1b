// A passage that several pages hold is one result, which names the other places.
import type { Chunk } from "../documents/chunks.ts";

/** Where a chunk stands. */
type Place = Pick<Chunk, "id" | "path" | "heading" | "page">;

export interface Hit extends Chunk {
  score: number;
  /** The other chunks that matched and have the same text, best first. */
  also_in?: Place[];
}

/** A result names no more places than this, so that a footer of every page does not fill it. */
export const MAX_NAMED_PLACES = 10;

// A shorter passage, such as "Yes." or "25 days a year.", means whatever its heading asks.
const MIN_STANDALONE_CHARACTERS = 40;

/** Joins the hits that say the same, under the best of them. `combine` gives their score. */
export function mergeCopies(hits: Hit[], combine: (a: number, b: number) => number): Hit[] {
  const groups = Map.groupBy(
    hits.toSorted((a, b) => b.score - a.score),
    meaningOf,
  );
  return [...groups.values()].map((group) => {
    const [first] = group as [Hit];
    const places = new Map<string, Place>();
    for (const { id, path, heading, page } of group.flatMap(placesOf)) {
      if (id !== first.id) places.set(id, { id, path, heading, ...(page && { page }) });
    }
    const score = group.map((hit) => hit.score).reduce((a, b) => combine(a, b));
    return { ...first, score, ...(places.size > 0 && { also_in: [...places.values()] }) };
  });
}

function meaningOf({ heading, text }: Chunk): string {
  const words = text.replace(/\s+/g, " ");
  // The title is passed over, since the copies of a page often have other names.
  const section = words.length < MIN_STANDALONE_CHARACTERS ? heading.split(" > ").slice(1) : [];
  return [...section, words].join("\n");
}

/** The pages that a result names: its own, and then those of its copies. */
export function pagesOf(hit: Hit): string[] {
  return placesOf(hit)
    .slice(0, 1 + MAX_NAMED_PLACES)
    .map(({ path }) => path);
}

function placesOf(hit: Hit): Place[] {
  return [hit, ...(hit.also_in ?? [])];
}
