import { hash } from "node:crypto";
import { parse } from "node:path/posix";
import { formatOf } from "./formats.ts";
import { type Outline, outlineMarkdown } from "./markdown/outline.ts";
import { splitMarkdown } from "./markdown/tables.ts";
import { splitText } from "./split.ts";

export interface Chunk {
  id: string;
  path: string;
  heading: string;
  text: string;
  /** In a PDF, the page that all of it is on, counted from 1. */
  page?: number;
  /** The encoding that its file was read in, if that is not Unicode. */
  encoding?: string;
}

export interface ChunkedPage {
  /** Words that describe the whole page, and so help each of its chunks to rank. */
  about: string;
  chunks: Chunk[];
}

// These are repeated in every chunk of a page, so they must not be as long as a page.
const MAX_TITLE_CHARACTERS = 500;
const MAX_KEYWORD_CHARACTERS = 1000;

// Searches wait while a page's chunks are saved, and a long page of bare headings has a million.
const MAX_CHUNKS = 50_000;

export function chunkPage(path: string, source: string): ChunkedPage {
  const { name } = parse(path);
  const outline = outlineOf(path, normalize(source));
  const title = (outline.title?.replace(/\s+/g, " ").trim() || name).slice(0, MAX_TITLE_CHARACTERS);

  const split = (formatOf(path) ?? "text") === "text" ? splitText : splitMarkdown;
  const chunks: Chunk[] = [];
  const seen = new Map<string, number>();
  for (const { headings, text: section, page } of outline.sections) {
    const heading = [...new Set([title, ...headings])].filter(Boolean).join(" > ");

    for (const passage of split(tidy(section))) {
      const text = tidy(passage);
      if (!/[\p{L}\p{N}]/u.test(text)) continue;

      // An id comes from what the chunk says, not from where it is. So it outlives edits around it,
      // and an old citation can never resolve to new words.
      const identity = JSON.stringify([path, headings.at(-1), text]);
      const repeats = seen.get(identity) ?? 0;
      seen.set(identity, repeats + 1);
      const id = hash("sha256", identity + repeats).slice(0, 16);
      chunks.push({ id, path, heading, text, ...(page && { page }) });
      if (chunks.length > MAX_CHUNKS)
        throw new Error(`it is over the limit of ${MAX_CHUNKS} passages; split it`);
    }
  }
  return { about: `${name} ${outline.keywords.slice(0, MAX_KEYWORD_CHARACTERS)}`, chunks };
}

/** In pieces, since the time to put a run of combining marks in order grows with its square. */
function normalize(text: string): string {
  const pieces = text.split(/(\p{M}{30})/u).map((piece) => piece.normalize());
  return pieces.join("").replaceAll("\u00a0", " ");
}

function outlineOf(path: string, text: string): Outline {
  const format = formatOf(path) ?? "text";
  if (format !== "text") return outlineMarkdown(text, format);
  return { keywords: "", sections: [{ headings: [], text }] };
}

/** Without trailing spaces or spare blank lines, which editors add and remove as they please. */
function tidy(text: string): string {
  const lines = text.split("\n").map((line) => line.trimEnd());
  return lines
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .replace(/^\n+/, "")
    .trimEnd();
}
