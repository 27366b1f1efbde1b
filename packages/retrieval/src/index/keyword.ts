import { foldSpelling } from "@larkspur/platform/fold";
import { termsOf } from "./old-spellings.ts";
import { chunksByNumber, countChunks, type Index, queryMap, queryValue } from "./store.ts";
import { compoundNumbers, hasCompound, queryWords, wordsOf } from "./words.ts";

// BM25 over the page's keywords, the headings and the text. A word in a heading counts twice.
const SEARCH = `
  SELECT rowid, -bm25(words, 1, 2, 1) AS score FROM words WHERE words MATCH ?
  ORDER BY score DESC LIMIT ?`;

const VERSION = /\d+(?:\.\d+)+/;

// What a word loses of its weight in a chunk that spells it otherwise than the query does.
const OTHER_SPELLING = 0.5;
const BEYOND_ASCII = /[[\p{L}\p{M}]--\p{ASCII}]/v;

/**
 * The chunks that best match any of the query's words, by number, each with its coverage. That is
 * 1 for a chunk of usual length that has each word once, and less as it lacks the rarer ones.
 */
export function searchKeywords(index: Index, query: string, limit: number): Map<number, number> {
  // Each word as it is spelled, by its folded form.
  const words = new Map(queryWords(query).map((word) => [foldSpelling(word), word]));
  const byNumbers: [chunk: number, score: number][] = [];
  const total = countChunks(index);
  let whole = 0;

  // A number such as `7.2.14` weighs as much as its parts would. Those are searched alone only
  // if no chunk has the number, since they match `2.7.14` as well.
  for (const number of compoundNumbers(query)) {
    // If no chunk has all of `client-7.2.14-beta`, one may have the version in it.
    const asTyped = searchCompound(index, number, limit);
    const version = asTyped.scores.length === 0 && VERSION.exec(number)?.[0];
    const inner = version && searchCompound(index, version, limit);
    const { parts, forms, scores } = inner && inner.scores.length > 0 ? inner : asTyped;
    if (scores.length > 0) for (const part of parts) words.delete(part);
    for (const [chunk, score] of scores) byNumbers.push([chunk, score * parts.length]);
    whole += weightOf(index, forms, total) * parts.length;
  }

  const terms = new Map([...words.values()].map((word) => [word, termsOf(index, word)]));
  const weights = new Map([...terms].map(([word, forms]) => [word, weightOf(index, forms, total)]));
  for (const weight of weights.values()) whole += weight;
  const scores = search(index, [...terms.values()].flat(), limit);
  for (const [chunk, score] of byNumbers) scores.set(chunk, (scores.get(chunk) ?? 0) + score);

  for (const [chunk, word] of otherSpellings(index, [...scores.keys()], [...terms.keys()])) {
    const kept = 1 - (OTHER_SPELLING * (weights.get(word) ?? 0)) / whole;
    scores.set(chunk, (scores.get(chunk) ?? 0) * kept);
  }
  return new Map([...scores].map(([chunk, score]) => [chunk, score / whole]));
}

/**
 * Each chunk that has a word only in another spelling, while some chunk has the query's own. The
 * index takes `łaska` and `laska` for one word, and they may be two.
 */
function otherSpellings(index: Index, numbers: number[], words: string[]): [number, string][] {
  const spelled = [...chunksByNumber(index, numbers)].map(([number, { heading, text }]) => ({
    number,
    text: `${heading} ${text}`,
  }));
  if (![...words, ...spelled.map(({ text }) => text)].some((text) => BEYOND_ASCII.test(text)))
    return [];

  const chunks = spelled.map(({ number, text }) => {
    const own = new Set(wordsOf(text));
    return { number, own, folded: new Set(foldSpelling([...own].join(" ")).split(" ")) };
  });
  return words
    .filter((word) => chunks.some(({ own }) => own.has(word)))
    .flatMap((word) =>
      chunks
        .filter(({ own, folded }) => !own.has(word) && folded.has(foldSpelling(word)))
        .map(({ number }): [number, string] => [number, word]),
    );
}

/** The index keeps no punctuation, so FTS5 finds the parts in order and the text confirms them. */
function searchCompound(
  index: Index,
  number: string,
  limit: number,
): { parts: string[]; forms: string[]; scores: [number, number][] } {
  // A version is written both with and without a `v`.
  const bare = wordsOf(number.replace(/^v(?=\d)/, ""));
  const forms = [bare.join(" "), `v${bare.join(" ")}`];
  const found = search(index, forms, limit);
  const chunks = chunksByNumber(index, [...found.keys()]);
  const scores = [...found].filter(([chunk]) => {
    const { path, heading, text } = chunks.get(chunk) ?? {};
    return hasCompound(`${path} ${heading} ${text}`, bare);
  });
  return { parts: wordsOf(number), forms, scores };
}

function search(index: Index, terms: string[], limit: number): Map<number, number> {
  return terms.length > 0 ? queryMap(index, SEARCH, anyOf(terms), limit) : new Map();
}

/** A term's weight, by FTS5's own formula. One that no chunk has weighs most. */
function weightOf(index: Index, forms: string[], total: number): number {
  const sql = "SELECT count(*) FROM words WHERE words MATCH ?";
  const having = queryValue<number>(index, sql, anyOf(forms)) ?? 0;
  return Math.max(1e-6, Math.log((total - having + 0.5) / (having + 0.5)));
}

/** A term holds only letters, digits and spaces, and in quotes even `NOT` is no operator to FTS5. */
function anyOf(terms: string[]): string {
  return terms.map((term) => `"${term}"`).join(" OR ");
}
