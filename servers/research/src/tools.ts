// The tools as plain functions, which need no server.
import * as z from "zod";
import { Arxiv, type ArxivOptions } from "./arxiv.ts";
import { MAX_ID_LENGTH, parseId } from "./ids.ts";
import { CREDIT, type Paper } from "./paper.ts";
import { Store } from "./store.ts";
import { queryFor, topicName, topicSchema, topicUri } from "./topic.ts";

export interface Research {
  store: Store;
  arxiv: Arxiv;
}

/** The tools' dependencies. Nothing is opened or created until a tool is called. */
export function openResearch({ dir, ...options }: { dir: string } & ArxivOptions): Research {
  const store = new Store(dir);
  return { store, arxiv: new Arxiv(store, options) };
}

export const MAX_RESULTS = 100;
export const DEFAULT_RESULTS = 5;

export interface SearchInput {
  topic: string;
  max_results?: number;
}

export interface SearchResult {
  papers: Omit<Paper, "summary" | "pdf_url">[];
  /** The query that was sent to arXiv. */
  query: string;
  /** The resource that holds this topic's papers. */
  uri: string;
  credit: string;
}

// A program may call these functions with no server in between, so they check their arguments too.
const searchArguments = z.object({
  topic: topicSchema,
  max_results: z.int().min(1).max(MAX_RESULTS).default(DEFAULT_RESULTS),
});
const extractArguments = z.object({ paper_id: z.string().max(MAX_ID_LENGTH) });

export async function searchPapers(
  { store, arxiv }: Research,
  input: SearchInput,
  signal?: AbortSignal,
): Promise<SearchResult> {
  const { topic, max_results } = searchArguments.parse(input);
  const query = queryFor(topic);
  const papers = query ? await arxiv.search(query, max_results, signal) : [];
  await store.addToTopic(topic, papers);
  return {
    papers: papers.map(({ id, title, authors, published }) => ({ id, title, authors, published })),
    query,
    uri: topicUri(topicName(topic)),
    credit: CREDIT,
  };
}

export async function extractInfo(
  { arxiv }: Research,
  input: { paper_id: string },
  signal?: AbortSignal,
): Promise<Paper & { credit: string }> {
  const { paper_id } = extractArguments.parse(input);
  const id = parseId(paper_id);
  if (!id) {
    throw new Error(
      `${JSON.stringify(paper_id)} is not an arXiv id. Give one such as 1707.08567 or ` +
        "quant-ph/0201082, or an arxiv.org link. To find a paper by its title, call search_papers.",
    );
  }
  const paper = await arxiv.paper(id, signal);
  if (!paper)
    throw new Error(
      `arXiv has no paper ${id}. Check the id and its version, or call search_papers.`,
    );
  return { ...paper, credit: CREDIT };
}
