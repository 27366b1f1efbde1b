// Splits typed text into words. Unlike in a shell, a backslash is an ordinary character, and so is
// an apostrophe inside a word, because people type paths and place names here.
import { UsageError } from "@larkspur/platform/errors";

export interface Word {
  text: string;
  /**
   * Whether the word began with a quote, which stops `"a=b"` from being read as a key and a value.
   */
  quoted: boolean;
}

// Keyboards and editors mix straight and curly quotes, so any double quote closes any other, and
// likewise for single quotes.
const DOUBLE = '"“”„';
const SINGLE = "'‘’";
const OPENING = new RegExp(`^([^\\s=${DOUBLE}${SINGLE}]+=)?([${DOUBLE}${SINGLE}])`);

/** The first word, and the text after it exactly as it was typed. */
export function takeWord(line: string): [word: Word | undefined, rest: string] {
  const text = line.trimStart();
  if (!text) return [undefined, ""];

  const [opening, key = "", quote = ""] = OPENING.exec(text) ?? [];
  if (!opening) {
    const [word = ""] = /^\S+/.exec(text) ?? [];
    return [{ text: word, quoted: false }, text.slice(word.length).trimStart()];
  }

  const inside = text.slice(opening.length);
  const end = inside.search(new RegExp(`[${DOUBLE.includes(quote) ? DOUBLE : SINGLE}](\\s|$)`));
  if (end === -1) {
    throw new UsageError(
      `The quote in ${text.slice(0, 40)} is not closed. End it with ${quote} and a space.`,
    );
  }
  return [{ text: key + inside.slice(0, end), quoted: !key }, inside.slice(end + 1).trimStart()];
}

export function splitWords(line: string): Word[] {
  const words: Word[] = [];
  for (let [word, rest] = takeWord(line); word; [word, rest] = takeWord(rest)) words.push(word);
  return words;
}

/** A word of the form `key=value`, as its two parts. */
export function keyAndValue({ text, quoted }: Word): [key: string, value: string] | undefined {
  const [, key] = (!quoted && /^([^\s=]+)=/.exec(text)) || [];
  return key ? [key, text.slice(key.length + 1)] : undefined;
}

/** Splits a line that is still being typed. Its last word may be empty, or inside an open quote. */
export function splitLastWord(line: string): { words: Word[]; last: string; typed: string } {
  const words: Word[] = [];
  for (let typed = line.trimStart(); ; ) {
    try {
      const [word, rest] = takeWord(typed);
      if (!word || (!rest && !/\s$/.test(typed))) return { words, last: word?.text ?? "", typed };
      words.push(word);
      typed = rest;
    } catch {
      return { words, last: typed.replace(OPENING, "$1"), typed };
    }
  }
}
