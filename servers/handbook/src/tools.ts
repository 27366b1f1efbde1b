// The search as a plain function, and its result as text.

import { skippedFiles } from "@larkspur/retrieval/index/store";
import { type Hit, MAX_NAMED_PLACES } from "@larkspur/retrieval/search/copies";
import { searchWordings } from "@larkspur/retrieval/search/fusion";
import type { Mode } from "@larkspur/retrieval/search/modes";
import { MAX_RESULTS, query, rewordings } from "@larkspur/retrieval/search/query";
import * as z from "zod";
import type { Handbook, ProgressOptions } from "./handbook.ts";
import { describeChunk, describePlace } from "./resources.ts";

const MAX_SKIPPED_NAMED = 10;
const WEAK = "Weak matches (confident: false). The handbook may not answer this.";

export const resultLimit = z.int().min(1).max(MAX_RESULTS).default(5);

// A program may call `searchHandbook` with no server, so it checks its own arguments.
const searchArguments = z.object({ query, also: rewordings.optional(), limit: resultLimit });

export interface SearchInput {
  query: string;
  /** Other wordings of the query. */
  also?: string[];
  limit?: number;
}

/** `also_in` has the first few other places of a passage, and `also_in_count` counts them all. */
type Passage = Hit & { also_in_count?: number };

export type Found = {
  mode: Mode;
  /** False when no passage is a strong match. */
  confident: boolean;
  chunks: Passage[];
  /** Why a better mode was not used, and what to run. */
  notice?: string;
  /** The files that could not be read, or only in part. */
  skipped?: { count: number; files: { path: string; reason: string }[] };
};

/** The passages that best match a query, best first. Throws when there is nothing to search. */
export async function searchHandbook(
  handbook: Handbook,
  input: SearchInput,
  progress?: ProgressOptions,
): Promise<Found> {
  const { query, also = [], limit } = searchArguments.parse(input);

  return handbook.withIndex(async (index) => {
    const { mode, confident, hits, notice } = await searchWordings([query, ...also], (wording) =>
      handbook.search(index, wording, progress),
    );
    const found: Found = { mode, confident, chunks: hits.slice(0, limit).map(withFewPlaces) };
    if (notice) found.notice = notice;

    const files = skippedFiles(index);
    if (files.length === 0) return found;
    return { ...found, skipped: { count: files.length, files: files.slice(0, MAX_SKIPPED_NAMED) } };
  }, progress);
}

function withFewPlaces({ also_in, ...hit }: Hit): Passage {
  if (!also_in) return hit;
  return { ...hit, also_in: also_in.slice(0, MAX_NAMED_PLACES), also_in_count: also_in.length };
}

/** A search's result as the model reads it. */
export function describeSearch({ mode, confident, chunks, notice, skipped }: Found): string {
  const parts = chunks.map(describePassage);
  if (parts.length === 0) parts.push("No passage in the handbook has these words. Try others.");
  else if (!confident) parts.unshift(WEAK);
  parts.push(`Search mode: ${mode}. ${notice ?? ""}`.trim());

  if (skipped) {
    const lines = skipped.files.map(({ path, reason }) => `${path}: ${reason}`);
    parts.push(list("Not searched, or only in part:", lines, skipped.count));
  }
  return parts.join("\n\n");
}

function describePassage({ also_in, also_in_count = 0, ...chunk }: Passage): string {
  if (!also_in) return describeChunk(chunk);
  const others = list("The same text is in:", also_in.map(describePlace), also_in_count);
  return `${describeChunk(chunk)}\n${others}`;
}

/** The first few of `count` items, under a title. */
function list(title: string, items: string[], count: number): string {
  const rest = count > items.length ? [`and ${count - items.length} more`] : [];
  return [title, ...items, ...rest].join("\n- ");
}
