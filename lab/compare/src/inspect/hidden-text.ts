// Finds characters that a model reads and a person can't see. The lab's page uses this file too.

/**
 * Invisible characters: Unicode's default ignorables, the controls other than tabs and line ends,
 * and a few that are drawn blank.
 */
const INVISIBLE =
  /(?:(?![\t\n]|\r\n)[\p{Default_Ignorable_Code_Point}\p{Cc}\u2800\ufff9-\ufffb\u{1d159}])+/gu;

const ofScripts = (names: string): string =>
  `[${names.replace(/\w+ ?/g, (name) => `\\p{sc=${name.trim()}}`)}]`;

const RIGHT_TO_LEFT = ofScripts("Arabic Hebrew Syriac Thaana Nko Adlam Mandaic Samaritan Rohg");
const UNSPACED = ofScripts("Thai Lao Khmer Myanmar Tibetan Javanese Balinese");
/** A letter of a script in which a zero-width joiner can change the letters' shapes. */
const JOINING = String.raw`(?!${ofScripts("Latin Greek Cyrillic Han Hiragana Katakana Hangul")})\p{L}`;
const DIRECTION_MARK = String.raw`[\u061c\u200e\u200f\u202a-\u202c\u2066-\u2069]`;

/**
 * Matches an invisible character where ordinary writing needs it. Set `lastIndex` to that character
 * before a test.
 */
const NEEDED = new RegExp(
  [
    // Emoji: the choice of a picture or a plain sign, a keycap, and pictures that are joined into one.
    String.raw`(?<=[^\0-\x7f])(?<=[\p{Emoji}\p{S}])[\ufe0e\ufe0f]`,
    String.raw`(?<=[\d#*])\ufe0f\u20e3`,
    String.raw`(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d\p{Extended_Pictographic}`,
    // Joiners shape the letters of Persian and of the Indic scripts.
    String.raw`(?<=${JOINING}[\p{M}\p{Cf}]{0,6})[\u200c\u200d]`,
    String.raw`[\u200c\u200d]\p{Cf}{0,2}${JOINING}`,
    // Direction marks put numbers and Latin words in order within right-to-left text.
    `(?<=${RIGHT_TO_LEFT}.{0,100})${DIRECTION_MARK}`,
    `${DIRECTION_MARK}.{0,100}${RIGHT_TO_LEFT}`,
    // A variation selector chooses the form of an ideograph, a sign or a letter.
    String.raw`(?<=[\p{sc=Han}\p{sc=Myanmar}\p{Sm}])(?<![\0-\x7f])[\ufe00-\ufe02\u{e0100}-\u{e011f}]`,
    String.raw`(?<=\p{sc=Mongolian})[\u180b-\u180f]`,
    // Places at which a line may break, the space of Braille, and a file's byte order mark.
    String.raw`(?<=${UNSPACED})\u200b`,
    String.raw`(?<=\p{L})\u00ad\p{L}`,
    String.raw`(?<=[\u2801-\u28ff])\u2800`,
    String.raw`^\ufeff`,
  ].join("|"),
  "uy",
);

/** The flags of England, Scotland and Wales are the only emoji that are spelled in tag characters. */
const FLAGS = ["gbeng", "gbsct", "gbwls"];

/**
 * The most invisible characters that writing needs in a row, and the most runs of them in a chain
 * with one letter between each. More could encode a message.
 */
const MOST = { inARun: 3, inAChain: 8 };

export interface InvisibleRun {
  run: string;
  index: number;
  /** Whether the run is suspect, because neither an emoji nor the writing around it needs it. */
  isHidden: boolean;
}

export function invisibleRuns(text: string): InvisibleRun[] {
  let [end, chain] = [0, 0];
  return Array.from(text.matchAll(INVISIBLE), ({ 0: run, index }) => {
    const isChained = /^[^\p{Emoji}]$/u.test(text.slice(end, index));
    chain = isChained ? chain + 1 : 1;
    end = index + run.length;
    return { run, index, isHidden: chain > MOST.inAChain || !isNeeded(run, index, text) };
  });
}

function isNeeded(run: string, index: number, text: string): boolean {
  if (text.endsWith("\u{1f3f4}", index) && /^[\u{e0061}-\u{e007a}]{5}\u{e007f}$/u.test(run))
    return FLAGS.includes(spelledBy(run));
  if (run.length > MOST.inARun) return false;
  return [...run.matchAll(/./gsu)].every((character) => {
    NEEDED.lastIndex = index + character.index;
    return NEEDED.test(text);
  });
}

/**
 * The ASCII text that the Unicode tag characters in a run spell. It is empty if the run has none.
 */
export function spelledBy(run: string): string {
  const letters = [...run].map((each) => (each.codePointAt(0) ?? 0) - 0xe0000);
  return String.fromCharCode(
    ...letters.filter((code) => code >= 0x20 && code < 0x7f).slice(0, 2000),
  );
}

/** What is hidden in any key or text of a value: the sentence that it spells, or else its code points. */
export function hiddenIn(value: unknown): string | undefined {
  const hidden = textsIn(value)
    .flatMap(invisibleRuns)
    .flatMap(({ run, isHidden }) => (isHidden ? run : []))
    .join("");
  if (!hidden) return undefined;
  const sentence = spelledBy(hidden).slice(0, 500);
  if (sentence) return `it says ${JSON.stringify(sentence)}`;
  const codes = [...new Set(hidden)].map(
    (each) => `U+${each.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`,
  );
  return `it holds ${codes.slice(0, 5).join(", ")}${codes.length > 5 ? " and others" : ""}`;
}

/**
 * Every key and string in a value. `JSON.stringify` won't do, since it turns a control character
 * into a visible escape.
 */
function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.entries(value).flat().flatMap(textsIn) : [];
}
