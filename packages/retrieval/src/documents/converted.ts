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

const MAX_TEXT_CHARACTERS = 5_000_000;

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

/** The mark before a superscript. Without one, $50 with footnote 1 would read as $501. */
export function superscriptMark(text: string): string {
  return /^[-−+]?\d/.test(text) ? "^" : "";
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
  throw new Error(
    `its text is over the limit of ${MAX_TEXT_CHARACTERS / 1e6} million characters; split it`,
  );
}

/** The page's text, with the title as front matter unless the first heading says it better. */
export function withTitle({ title = "", markdown }: Converted): string {
  checkTextLength(markdown.length);
  const name = title.replace(/[\s\p{Cc}]+/gu, " ").trim();
  // A site adds its own name to a title, as in "Leave | Staff wiki".
  const first = /^(?:# (.+)|#{2,6} )/m.exec(markdown)?.[1]?.replaceAll("\\", "");
  const isNeeded = name && !NO_REAL_TITLE.test(name) && !(first && name.includes(first));
  return `${isNeeded ? `---\ntitle: ${JSON.stringify(name)}\n---\n\n` : ""}${markdown}\n`;
}
