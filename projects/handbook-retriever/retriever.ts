// A keyword retriever over a folder of Markdown pages. Nothing in this file knows about MCP.
import { globSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readText } from "./text.ts";

export const Chunk = z.object({ id: z.string().describe("Cite this"), text: z.string() });
type Chunk = z.infer<typeof Chunk>;

const STOP_WORDS = new Set(
  "a an and are can do does for how i in is it of the to we what".split(" "),
);

/** The chunks that share the most words with the query, best first. A rare word counts for more. */
export function searchHandbook(dir: string, query: string, limit: number): Chunk[] {
  const index = loadIndex(dir).map((chunk) => ({ chunk, words: wordsOf(chunk.text), score: 0 }));
  for (const word of new Set(wordsOf(query))) {
    const matches = index.filter(({ words }) => words.includes(word));
    const rarity = Math.log(1 + index.length / matches.length);
    for (const match of matches) match.score += rarity;
  }
  const ranked = index.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return ranked.slice(0, limit).map(({ chunk }) => chunk);
}

/** Splits the pages into one chunk for each heading. They are few, so each search rereads them. */
function loadIndex(dir: string): Chunk[] {
  const chunks = globSync("**/*.md", { cwd: dir })
    .sort()
    .flatMap((page) =>
      readText(join(dir, page))
        .split(/^(?=#+ )/m)
        .filter((text) => text.trim())
        .map((text, index) => ({ id: `${page}#${index + 1}`, text: text.trim() })),
    );
  // No pages is an error. Given an empty result, the model would say the handbook has no answer.
  if (chunks.length === 0) throw new Error(`index not loaded: put Markdown pages in ${dir}`);
  return chunks;
}

/** A text's words, in lower case and without a final s, so that "Refunds" finds "refund". */
function wordsOf(text: string): string[] {
  const words =
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !STOP_WORDS.has(word)).map((word) => word.replace(/s$/, ""));
}
