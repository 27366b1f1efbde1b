// Turns pages and queries into words, in the same way. SQLite then folds English endings.
import { foldCase, foldSpelling } from "@larkspur/platform/fold";

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;

// Scripts that put no spaces between words, and Korean, which joins particles to them.
const UNSPACED =
  /((?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]\p{M}*)+)/u;
const LETTER = /\P{M}\p{M}*/gu;

// A link's address and an HTML tag are not what a passage says.
const MARKUP = /\]\([^()\s]*\)|<\/?[a-z][a-z\d]*(?:\s[^<>=]*=[^<>]*| ?\/)?>|&[a-z]+;/gi;

// Questions are full of these, and handbooks are not: "how" would count as a rare word, and weigh much.
const STOP_WORDS = new Set(
  `a am an and are as at be been but by can could d did do does for from had has have how i if in
  into is it its ll m me my of on or our re s should so t than that the their them then there these
  they this to ve was we were what when where which who why will with would you your`.split(/\s+/),
);

// Words that punctuation joins into one name: `7.2.14`, `2026-03-17`, `10:30` or `3/17/26`.
// A comma or a single slash more often makes a list, as in `1/2`.
const JOINED = /[a-z\d]+(?:(?:[.:_\p{Pd}][a-z\d]+)+|(?:\/\d+){2,})?/gu;
// Looking for a longer run in order would cost much, and no name is so long.
const MAX_PARTS = 16;

/** Text as the index compares it. */
export function fold(text: string): string {
  return foldSpelling(foldCase(text));
}

/** A passage as it is indexed. */
export function indexedWords(text: string): string {
  return foldSpelling(wordsOf(text.replace(MARKUP, " ")).join(" "));
}

/** A chunk as a model reads it: under its headings, and without the marks of Markdown. */
export function passageOf({ heading, text }: { heading: string; text: string }): string {
  const plain = text.replace(MARKUP, " ").replace(/https?:\/\/\S+|[*_`#>|[\]]+|-{3,}/g, " ");
  return `${heading}\n${plain.replace(/\s+/g, " ").trim()}`;
}

/** The words to look for, as they are spelled. A query made only of common words is searched as it is. */
export function queryWords(query: string): string[] {
  const words = [...new Set(wordsOf(query))];
  const kept = words.filter((word) => !STOP_WORDS.has(word));
  return kept.length > 0 ? kept : words;
}

/** A text's numbers of several parts, such as `7.2.14`, whose order matters. */
export function compoundNumbers(text: string): string[] {
  const joined = new Set(fold(text).match(JOINED));
  return [...joined].filter((word) => {
    const parts = word.split(/[^a-z\d]/);
    return parts.length <= MAX_PARTS && parts.filter((part) => /\d/.test(part)).length > 1;
  });
}

/** Whether a text has these parts joined: `7.2.14-beta` and `v7.2.14` have 7, 2, 14, and `1.7.2.14` has not. */
export function hasCompound(text: string, parts: string[]): boolean {
  const number = new RegExp(
    `(?<![a-z\\d]|\\d\\.)v?${parts.join("[./:_\\p{Pd}]")}(?![a-z\\d])`,
    "u",
  );
  // Markdown may escape the punctuation, or stress one part.
  return number.test(fold(text).replace(/[\\*]/g, ""));
}

/** A text's words in lower case, as they are spelled. */
export function wordsOf(text: string): string[] {
  const words = foldCase(text).match(WORD) ?? [];
  // Splitting at a captured group leaves the unspaced runs at the odd places.
  return words
    .flatMap((word) =>
      word.split(UNSPACED).flatMap((run, i) => (i % 2 ? lettersAndPairs(run) : run)),
    )
    .filter(Boolean);
}

/** Needs no dictionary, and finds a word of any length: 会议 in 今天的会议记录. */
function lettersAndPairs(run: string): string[] {
  const letters = run.match(LETTER) ?? [];
  return [...letters, ...letters.slice(1).map((letter, i) => letters[i] + letter)];
}
