// When two spellings count as the same to a search. An index holds folded text, so a change here
// needs a new version of the notes' index, and a migration of the handbook's.
import { deburr } from "radashi";

const NOT_ASCII = /[\x80-\uffff]/;

// Soft hyphens, joiners and the like. The zero-width space stays, since it separates words.
const INVISIBLE = /(?!\u200b)\p{Default_Ignorable_Code_Point}/gu;

// Normalizing a run of combining marks takes quadratic time, so a longer run than any language has
// is cut into pieces. Unicode's own limit for "stream-safe" text is the same.
const THIRTY_MARKS = /([\p{M}\uff9e\uff9f]{30})/u;

// The letters whose accents writers leave out. In other scripts a mark makes another letter, as in
// й, ї, が or कि, and nobody types the word without it.
const ACCENTED = /[[\p{sc=Latin}\p{sc=Greek}ёѐѝ]--\p{ASCII}]+/gv;

// Stress marks, the vowel marks of Hebrew, Arabic and Syriac, and the stroke that stretches an Arabic word.
const OPTIONAL_MARKS = /[\p{M}&&[\u0300-\u036f\u0591-\u074a]]|\u0640/gv;

// The forms of a letter in Arabic script that writers, or Arabic and Persian keyboards, interchange.
const ARABIC_FORMS: [forms: RegExp, letter: string][] = [
  [/[أإآٱ]/g, "ا"],
  [/[ىی]/g, "ي"],
  [/[ةۀ]/g, "ه"],
  [/ک/g, "ك"],
];

// Arabic and Persian digits. In both ranges, the last hexadecimal digit of the code is the value.
const ARABIC_DIGITS = /[\u0660-\u0669\u06f0-\u06f9]/g;

/**
 * Text in lower case and one Unicode form, with no invisible characters. Going through both cases
 * makes ß equal ss. The dot of Turkish İ is dropped, and the final ς is σ.
 */
export function foldCase(text: string): string {
  // For ASCII text this gives the same result, many times faster.
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .replace(INVISIBLE, "")
    .split(THIRTY_MARKS)
    .map((piece) => {
      const upper = piece.normalize("NFKC").toLowerCase().toUpperCase();
      return upper.replaceAll("I\u0307", "I").toLowerCase().replaceAll("ς", "σ").normalize();
    })
    .join("");
}

/**
 * The result of `foldCase` as it is typed with no special keys: œuvre is oeuvre, łódź is lodz, and
 * отчёт is отчет. This joins some different words, such as año and ano, so a search should put the
 * spelling of its query first.
 */
export function foldSpelling(text: string): string {
  if (!NOT_ASCII.test(text)) return text;
  const plain = text
    .replace(ACCENTED, deburr)
    .replace(OPTIONAL_MARKS, "")
    .replace(ARABIC_DIGITS, (digit) => String(digit.charCodeAt(0) % 16));
  return ARABIC_FORMS.reduce((result, [forms, letter]) => result.replace(forms, letter), plain);
}
