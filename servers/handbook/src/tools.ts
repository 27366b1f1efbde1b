import { skippedFiles } from "@larkspur/retrieval/index/store";
import { searchWordings } from "@larkspur/retrieval/search/fusion";
import { MODES } from "@larkspur/retrieval/search/modes";
import { MAX_RESULTS, query, rewordings } from "@larkspur/retrieval/search/query";
import * as z from "zod";
import type { Handbook, ProgressOptions } from "./handbook.ts";
import { describeChunk } from "./resources.ts";

export { MAX_QUERY_CHARACTERS, MAX_RESULTS } from "@larkspur/retrieval/search/query";
// With this, a caller can use the tool as a plain function: `searchHandbook(openHandbook(…), …)`.
export { openHandbook } from "./handbook.ts";

const MAX_SKIPPED_NAMED = 10;
const WEAK = "Weak matches (confident: false). The handbook may not answer this.";

// The model is sent this schema with every request, so its words are few.
export const searchInput = z.object({
  query: query.describe("A question or keywords"),
  also: rewordings.optional().describe("Other wordings"),
  limit: z.int().min(1).max(MAX_RESULTS).default(5).describe("Most passages"),
});

export const searchOutput = z.object({
  mode: z.enum(MODES).describe("How the passages were ranked"),
  confident: z
    .boolean()
    .describe("False when no passage is a strong match: there may be no answer"),
  chunks: z.array(
    z.object({
      id: z.string().describe("Cite this. handbook://chunks/{id} reads the passage again"),
      path: z.string().describe("The page, relative to the handbook's folder"),
      heading: z.string().describe("The page's title, then the headings above the passage"),
      page: z.int().optional().describe("In a PDF, the page's number"),
      text: z.string(),
      encoding: z.string().optional().describe("The page's encoding, if not Unicode"),
      score: z.number().describe("Higher is better. Comparable only within one search"),
    }),
  ),
  notice: z.string().optional().describe("Why a better mode was not used, and what to run"),
  skipped: z
    .object({
      count: z.int(),
      files: z.array(z.object({ path: z.string(), reason: z.string() })).describe("The first few"),
    })
    .optional()
    .describe("Files that could not be read, or only in part"),
});

type Found = z.output<typeof searchOutput>;

/** The passages that best match a query, best first. Throws when there is nothing to search. */
export async function searchHandbook(
  handbook: Handbook,
  input: z.input<typeof searchInput>,
  progress?: ProgressOptions,
): Promise<Found> {
  const { query, also = [], limit } = searchInput.parse(input);

  return handbook.withIndex(async (index) => {
    const { mode, confident, hits, notice } = await searchWordings([query, ...also], (wording) =>
      handbook.search(index, wording, progress),
    );
    const found: Found = { mode, confident, chunks: hits.slice(0, limit) };
    if (notice) found.notice = notice;

    const files = skippedFiles(index);
    if (files.length === 0) return found;
    return { ...found, skipped: { count: files.length, files: files.slice(0, MAX_SKIPPED_NAMED) } };
  }, progress);
}

/** A search's result as the model reads it. */
export function describeSearch({ mode, confident, chunks, notice, skipped }: Found): string {
  const parts = chunks.map(describeChunk);
  if (parts.length === 0) parts.push("No passage in the handbook has these words. Try others.");
  else if (!confident) parts.unshift(WEAK);
  parts.push(`Search mode: ${mode}. ${notice ?? ""}`.trim());

  if (skipped) {
    const lines = skipped.files.map(({ path, reason }) => `- ${path}: ${reason}`);
    const unnamed = skipped.count - lines.length;
    if (unnamed > 0) lines.push(`- and ${unnamed} more`);
    parts.push(["Not searched:", ...lines].join("\n"));
  }
  return parts.join("\n\n");
}
