// When two texts or two names count as the same, and how a match is shown.
import { foldCase, foldSpelling } from "@larkspur/platform/fold";

export const MAX_TITLE = 1000;

// A snippet shows this many characters before and after the start of a match.
const BEFORE = 60;
const AFTER = 120;
// Only this many characters on each side of a match are examined for its snippet.
const NEARBY = 2000;

const MEDIA =
  /\.(?:3gp|avif?|bmp|flac|gif|heic|ico|jpe?g|m4a|mkv|mov|mp[34]|og[gv]|otf|png|svg|tiff?|ttf|wav|web[mp]|woff2?)$/i;

export type Fold = (text: string) => string;

/** Text with no case, one Unicode form, plain punctuation and one kind of line end. Accents count. */
export function asSpelled(text: string): string {
  return foldCase(withPlainPunctuation(withLineFeeds(text)));
}

/** Text as the index holds it: the same, in its plainest spelling. */
export function fold(text: string): string {
  return foldSpelling(asSpelled(text));
}

/** Undoes what editors and phones do to quotes, dashes, dots and spaces as they are typed. */
function withPlainPunctuation(text: string): string {
  return text
    .replace(/[‘’‚‛ʼ′´＇]/g, "'")
    .replace(/[“”„‟″]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[\u00a0\u202f]/g, " ")
    .replaceAll("…", "...");
}

export function isMarkdown(name: string): boolean {
  return /\.(?:md|mdx|markdown|mdown|mkd|qmd|rmd)$/i.test(name);
}

/** Whether a file is a picture, a sound, a video or a font, and so holds no text to search. */
export function isMedia(name: string): boolean {
  return MEDIA.test(name);
}

/** Only `.md` is left out of a title, so that `Plan.md` and `Plan.mdx` are two notes. */
export function withoutExtension(name: string): string {
  return name.replace(/\.md$/i, "");
}

/** The form in which names are compared. Names that are one file on macOS, or that look alike, get the same key. */
export function nameKey(name: string): string {
  return withPlainPunctuation(name).toLowerCase().replaceAll("ς", "σ").normalize("NFC");
}

/** The key of a title's file name, without its folders. */
export function fileKey(title: string): string {
  return nameKey(title.slice(title.lastIndexOf("/") + 1));
}

/** A folded query's words, without a sentence's punctuation. `C++` and `7.2.14` stay whole. */
export function wordsOf(query: string): string[] {
  const words = query
    .split(/[\s、。]+/)
    .map((word) => word.replace(/^["'(¿¡]+|["').,;:!?]+$/g, ""))
    .filter(Boolean);
  return words.length > 0 ? [...new Set(words)] : [query];
}

/** One line of a note, around a place in the text that `folding` makes of it. */
export function snippetAt(text: string, foldedIndex: number, folding: Fold): string {
  const lines = withLineFeeds(text);
  const index = unfoldIndex(lines, foldedIndex, folding);
  return excerpt(lines.slice(0, index), lines.slice(index));
}

/** One line from the start of a note, after its front matter if there is more. */
export function opening(text: string): string {
  const lines = withLineFeeds(text);
  const end = lines.startsWith("---\n") ? lines.indexOf("\n---\n") : -1;
  const prose = end < 0 ? "" : lines.slice(end + "\n---\n".length).trim();
  return excerpt("", prose || lines.trim());
}

function excerpt(head: string, tail: string): string {
  // White space is collapsed first, so that it does not use up the snippet.
  const before = head.slice(-NEARBY).replace(/\s+/g, " ").trimStart();
  const after = tail.slice(0, NEARBY).replace(/\s+/g, " ").trimEnd();
  const start = before.length > BEFORE ? `…${before.slice(-BEFORE)}` : before;
  const end = after.length > AFTER ? `${after.slice(0, AFTER)}…` : after;
  // Cutting may split a surrogate pair, such as an emoji, so a lone half is removed.
  return (start + end).replace(/\p{Cs}/gu, "");
}

function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Turns an index in folded text into one in the original. Folding changes lengths, so this is a binary search. */
function unfoldIndex(text: string, foldedIndex: number, folding: Fold): number {
  let [low, high, remaining] = [0, text.length, foldedIndex];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    const { length } = folding(text.slice(low, middle));
    if (length > remaining) high = middle;
    else [low, remaining] = [middle, remaining - length];
  }
  return low;
}
