// Joins lines that were broken to fit the page. A hyphen at the break may belong to the word
// ("part-time") or to the break ("reim-bursement"). With no dictionary for every language, the
// rest of the document decides.

/** Marks the end of a line that was full. A line's own text never holds it. */
export const WRAP = "\r";

const BROKEN_WORD = /(?<!\p{L})(\p{L}+)([-\u2010\u00ad])\r(\p{L}+)/gu;
const WORD = /\p{L}+/gu;
const COMPOUND = /(?<!\p{L})(?=(\p{L}+-\p{L}+))/gu;
// Chinese and Japanese have no spaces between words, and a hyphen or dash has none after it.
const TIGHT_BREAK =
  /(?<=[\u2e80-\u9fff\uff00-\uffef])\r(?=[\u2e80-\u9fff\uff00-\uffef])|(?<=\S[-\u2010–—])\r/g;

export function unwrapper(document: string[]): (text: string) => string {
  const all = document.join("\n").toLowerCase();
  const unbroken = all.replace(BROKEN_WORD, " ");
  const known = new Set(unbroken.match(WORD));
  for (const [, compound = ""] of unbroken.matchAll(COMPOUND)) known.add(compound);

  // Most programs break lines only at hyphens that were there, and then every hyphen stays.
  let evidence = 0;
  for (const [, head, , tail] of all.matchAll(BROKEN_WORD)) {
    evidence += Number(known.has(`${head}${tail}`)) - Number(known.has(`${head}-${tail}`));
  }

  function belongsToWord(head: string, tail: string): boolean {
    if (known.has(`${head}-${tail}`)) return true;
    if (known.has(head + tail)) return false;
    if (evidence < 0) return true;
    return evidence > 0 ? known.has(head) && known.has(tail) : known.has(head) || known.has(tail);
  }

  function dehyphenate(_: string, head: string, hyphen: string, tail: string): string {
    const isName = /\p{Ll}$/u.test(head) && /^\p{Lu}/u.test(tail);
    const stays = isName || belongsToWord(head.toLowerCase(), tail.toLowerCase());
    return hyphen !== "\u00ad" && stays ? `${head}-${tail}` : head + tail;
  }

  return (text) =>
    text.replace(BROKEN_WORD, dehyphenate).replace(TIGHT_BREAK, "").replaceAll(WRAP, " ");
}
