// Measures search by putting labelled questions to the searcher that the server uses.
import { type Env, userPath } from "@larkspur/platform/folders";
import { resolveFolder, type Skipped } from "../documents/folder.ts";
import {
  cachedIndex,
  indexCommand,
  withIndexOfFolder,
  withStandaloneIndex,
} from "../index/file.ts";
import { pagesOf } from "../search/copies.ts";
import { searchWordings } from "../search/fusion.ts";
import { indexHandbook, type ModelOptions, prepareModels } from "../search/indexing.ts";
import { MODES, type Mode } from "../search/modes.ts";
import { MAX_RESULTS } from "../search/query.ts";
import { createSearcher } from "../search/searcher.ts";
import { loadCorpus, readQueries } from "./beir.ts";
import { average, type Metrics, measure } from "./metrics.ts";
import { addRewordings, type Question, readQuestions } from "./questions.ts";

export interface Outcome extends Partial<Metrics> {
  question: string;
  mode: Mode;
  answerable: boolean;
  /** The place of the first chunk of a right document, or null if none was returned. */
  rank: number | null;
  /** The same for the first chunk of it that holds `answer_contains`, where that is given. */
  passage_rank?: number | null;
  confident: boolean;
}

export interface Evaluation extends Metrics {
  /** The best that answered any question. */
  mode: Mode;
  questions: Outcome[];
  /** Files that could not be read. A question about one of them counts as a miss. */
  skipped: Skipped[];
}

export interface EvaluationOptions extends ModelOptions {
  /** A collection in BEIR's layout or, with `questions`, a handbook. */
  dir: string;
  questions?: string;
  /** A file of other wordings for some of the questions. */
  rewordings?: string;
}

export async function evaluate(options: EvaluationOptions, env: Env): Promise<Evaluation> {
  const { questions, index, skipped } = await prepare(options, env);
  const search = createSearcher(options.mode, indexCommand(undefined, index), env);
  const show = options.meter?.("Searching");

  const outcomes: Outcome[] = [];
  const scores: Metrics[] = [];
  for (const { text, also = [], relevant, phrase } of questions) {
    const { mode, hits, confident } = await withStandaloneIndex(index, (opened) =>
      searchWordings([text, ...also], (wording) => search(opened, wording)),
    );
    // A passage that several pages hold stands for the right ones among them, or else for its own.
    const chunks = hits.slice(0, MAX_RESULTS).flatMap((hit, place) => {
      const right = pagesOf(hit).filter((path) => relevant.has(path));
      const paths = right.length > 0 ? right : [hit.path];
      return paths.map((path) => ({ path, text: hit.text, rank: place + 1 }));
    });
    const rankOf = (words: string): number | null =>
      chunks.find((chunk) => relevant.has(chunk.path) && bare(chunk.text).includes(bare(words)))
        ?.rank ?? null;

    const answerable = relevant.size > 0;
    const metrics = answerable
      ? measure([...new Set(chunks.map(({ path }) => path))], relevant)
      : undefined;
    if (metrics) scores.push(metrics);
    const ranks = { rank: rankOf(""), ...(phrase && { passage_rank: rankOf(phrase) }) };
    outcomes.push({ question: text, mode, answerable, ...ranks, confident, ...metrics });
    show?.(outcomes.length, questions.length);
  }
  const best = MODES.findLast((mode) => outcomes.some((outcome) => outcome.mode === mode));
  return { mode: best ?? "keyword", ...average(scores), questions: outcomes, skipped };
}

/** The labels are read first, since a slip in them should not show only after an hour's embedding. */
async function prepare(
  { questions: file, rewordings, ...options }: EvaluationOptions,
  env: Env,
): Promise<{ questions: Question[]; index: string; skipped: Skipped[] }> {
  const dir = resolveFolder(userPath(options.dir));
  // Trying other models must not replace those of the index that the server uses.
  const { embedder, reranker } = options;
  const isTrial = file === undefined || embedder !== undefined || reranker !== undefined;
  const location = cachedIndex(
    isTrial ? JSON.stringify([dir, !file, embedder, reranker]) : dir,
    env,
  );

  const asked = await (file === undefined ? readQueries(dir) : readQuestions(userPath(file), dir));
  const questions =
    rewordings === undefined ? asked : await addRewordings(userPath(rewordings), asked);

  if (file !== undefined) {
    const index = isTrial ? location.file : undefined;
    return { questions, ...(await indexHandbook({ ...options, dir, index }, env)) };
  }
  await withIndexOfFolder(location, async (index) => {
    await loadCorpus(index, dir, questions);
    await prepareModels(index, options, env);
  });
  return { questions, index: location.file, skipped: [] };
}

/** Only the letters and digits, so that a line break or bold type does not hide a phrase. */
function bare(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\]\(\S*\)|[^\p{L}\p{N}\p{M}]/gu, "")
    .toLowerCase();
}
