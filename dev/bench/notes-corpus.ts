// Made-up notes, the same on every run. As in real prose, a few words are everywhere and most are
// rare, most notes are short and a few are long. One note in twenty is in Chinese characters.

const SYLLABLES = ["", ..."bcdfghjklmnprstvw", "ch", "sh", "st", "th", "tr"].flatMap((start) =>
  [..."aeiou", "ea", "ou"].flatMap((vowel) => ["", ..."dlnrst"].map((end) => start + vowel + end)),
);

/** Numbers from 0 to 1 that follow from a seed. */
export function seeded(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
  };
}

const spelling = seeded(-2);

/** From the commonest word to the rarest. Rarer words are longer. */
export const WORDS = Array.from({ length: 500_000 }, (_, rank) =>
  Array.from(
    { length: rank < 100 ? 1 : rank < 10_000 ? 2 : 3 },
    () => SYLLABLES[Math.floor(spelling() * SYLLABLES.length)],
  ).join(""),
);

const HANZI = Array.from({ length: 5_000 }, (_, rank) => String.fromCodePoint(0x4e00 + rank));

export const isChinese = (n: number): boolean => n % 20 === 7;

/** Note number `n`, of a collection whose notes have `bytes` on average. */
export function noteAt(n: number, bytes: number): { name: string; body: string } {
  const random = seeded(n);
  // Zipf's law: a word's share falls with its rank.
  const pick = (from: string[]): string => from[Math.floor(from.length ** random()) - 1] ?? "";

  const name = `${pick(WORDS)} ${pick(WORDS)} ${n}`;
  const length = bytes * (0.25 - 0.75 * Math.log(1 - random()));
  const parts = [`# ${name}\n\n`];
  for (let size = name.length + 4; size < length; ) {
    const part = isChinese(n) ? pick(HANZI) : pick(WORDS) + (random() < 0.08 ? ".\n" : " ");
    parts.push(part);
    size += Buffer.byteLength(part);
  }
  return { name, body: parts.join("") };
}
