// The Markdown that HTML, PDF and office files become. It keeps what helps a search or a reader of a
// passage (headings, lists, tables, code and links), and escapes only what would pass for those.

/** What a format's reader returns. */
export interface Converted {
  /** From the file's properties, which are often stale or made up by a program. */
  title?: string;
  markdown: string;
  /** What the file holds that the Markdown lacks, each with what to do about it. */
  omissions?: string[];
  /** The encoding that the file was read in, if that is not Unicode. */
  encoding?: string;
}

/** A stretch of a paragraph, or of a cell. */
export interface Run {
  text: string;
  isStruck: boolean;
}

export class LimitError extends Error {}

const MAX_TEXT_CHARACTERS = 5_000_000;
const MAX_REPEATED_CHARACTERS = 200;

// Two invisible characters enclose lowered text until `withTitle` sees what stands beside it.
const LOWERED: [string, string] = ["\u2063", "\u2064"];

/** A line such as `[Page 3]`, which begins each page of a PDF. */
export const PAGE_MARK = /^\[Page (\d+)\]$/m;

// A line that would be read as a heading, its underline, a fence or a page mark.
const LOOKS_LIKE_STRUCTURE = /^(?=#{1,6}(?: |$)|[-=+]+$|```|~~~|\[Page \d+\]$)/gm;

const NO_REAL_TITLE =
  /^(?:untitled(?: document)?|(?:word )?document\d*|about:blank|\(anonymous\))$|^Microsoft Word - |\.(?:docx?|html?|pdf|odt|rtf|txt|md|dvi|tex|indd)$/i;

export function pageMark(page: number): string {
  return `[Page ${page}]`;
}

export function heading(depth: number, words: string): string {
  return `${"#".repeat(depth)} ${words.replace(/[\\*`[<]|\b_|_\b|&(?=#?\w+;)|#$/g, "\\$&")}`;
}

export function paragraph(text: string): string {
  return text.replace(LOOKS_LIKE_STRUCTURE, "\\");
}

/**
 * What goes before and after text that is raised, if the position is above zero, or lowered. Without
 * a mark, $50 with footnote 1 would read as $501.
 */
export function positionMarks(text: string, position: number): [string, string] {
  if (position < 0) return LOWERED;
  return [position > 0 && /^[-−+]?\d/.test(text) ? "^" : "", ""];
}

/** A lowered digit is set apart only from another digit, so that `CO2` is still one word. */
function separateLowered(text: string): string {
  return text
    .replaceAll("\u2064\u2063", "")
    .replace(/(?<=\d)\u2063(?=\d)/g, "_")
    .replace(/(?<=\d)\u2064(?=\d)/g, " ")
    .replace(/[\u2063\u2064]/g, "");
}

/** Puts marks around words, and leaves the spaces at their ends outside. */
export function enclose(words: string, before: string, after: string = before): string {
  return words.trim() ? words.replace(words.trim(), (core) => before + core + after) : words;
}

/** The runs' text, with `~~` around each stretch that is struck out. */
export function joinRuns(runs: Run[]): string {
  const joined: Run[] = [];
  for (const { text, isStruck } of runs) {
    const last = joined.at(-1);
    if (last?.isStruck === isStruck) last.text += text;
    else if (text) joined.push({ text, isStruck });
  }
  return joined.map(({ text, isStruck }) => (isStruck ? enclose(text, "~~") : text)).join("");
}

/** A merged cell's text, as it is repeated in each place that the cell covers but the first. */
export function repeated(text: string): string {
  if (text.length <= MAX_REPEATED_CHARACTERS) return text;
  const start = text.slice(0, MAX_REPEATED_CHARACTERS).toWellFormed().replace(/~+$/, "");
  return start.split("~~").length % 2 ? start : `${start.trimEnd()}~~`;
}

/** A part of a formula, in brackets unless it is one name or number. */
export function term(text: string): string {
  return /^[\p{L}\p{N}.]*$/u.test(text) ? text : `(${text})`;
}

/** The first row is the header. */
export function table(rows: string[][]): string {
  const width = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
  const [head = [], ...body] = rows;
  const names = Array.from({ length: width }, (_, i) => head[i] ?? "");
  return [names, names.map(() => "---"), ...body]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

export function checkTextLength(characters: number): void {
  if (characters <= MAX_TEXT_CHARACTERS) return;
  throw new LimitError(
    `its text is over the limit of ${MAX_TEXT_CHARACTERS / 1e6} million characters; split it`,
  );
}

/** The page's finished text, with the title as front matter unless the first heading says it better. */
export function withTitle({ title = "", markdown: marked }: Converted): string {
  checkTextLength(marked.length);
  const markdown = separateLowered(marked);
  const name = title.replace(/[\s\p{Cc}]+/gu, " ").trim();
  // A site adds its own name to a title, as in "Leave | Staff wiki".
  const first = /^(?:# (.+)|#{2,6} )/m.exec(markdown)?.[1]?.replaceAll("\\", "");
  const isNeeded = name && !NO_REAL_TITLE.test(name) && !(first && name.includes(first));
  return `${isNeeded ? `---\ntitle: ${JSON.stringify(name)}\n---\n\n` : ""}${markdown}\n`;
}
