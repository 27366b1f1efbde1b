// Picks the mode for a search: the one that was asked for, or else the best that is ready.
// An index says which models it uses. They are loaded by the first search, and never downloaded.
import { UsageError } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import type { ProgressOptions } from "../index/refresh.ts";
import type { Index } from "../index/store.ts";
import { countUnembedded, embedChunks, type ModelRecord, recordedModel } from "../index/vectors.ts";
import type { Embedder } from "../models/embedder.ts";
import type { Role } from "../models/names.ts";
import type { Mode } from "./modes.ts";
import { type Ranking, rankByMeaning, rankByWords } from "./rank.ts";

export interface Searched extends Ranking {
  mode: Mode;
  /** Why an index that has a better mode did not answer in it. */
  notice?: string;
}

export type Searcher = (
  index: Index,
  query: string,
  progress?: ProgressOptions,
) => Promise<Searched>;

// A search embeds what an edit has changed, but not so much that it would be kept waiting.
const MAX_BACKFILL_CHUNKS = 100;

/** `command` is what would prepare the index, for errors to name. */
export function createSearcher(asked: Mode | undefined, command: string, env: Env): Searcher {
  const embedderOf = cachedLoader("embedder", env, async (name) =>
    (await import("../models/embedder.ts")).loadEmbedder(name, env),
  );
  const rerankerOf = cachedLoader("reranker", env, async (name) =>
    (await import("../models/reranker.ts")).loadReranker(name, env),
  );

  async function embedderAfterBackfill(
    index: Index,
    progress?: ProgressOptions,
  ): Promise<Embedder> {
    const behind = recordedModel(index, "embedder") ? countUnembedded(index) : 0;
    if (behind > MAX_BACKFILL_CHUNKS)
      throw new UsageError(`${behind} chunks are not embedded yet.`);
    const embedder = await embedderOf(index);
    // The first pass of indexing has reported its own progress, which must not go backwards.
    if (behind > 0) await embedChunks(index, embedder, { signal: progress?.signal });
    return embedder;
  }

  return async (index, query, progress) => {
    const wants = (role: Role, ...modes: Mode[]): boolean =>
      asked ? modes.includes(asked) : !!recordedModel(index, role);

    let notice: string | undefined;
    const notReady = (error: unknown): undefined => {
      if (!(error instanceof UsageError)) throw error;
      const advice = `${error.message} Run: ${command}`;
      if (asked) throw new UsageError(`The mode ${asked} is not ready. ${advice} --mode ${asked}`);
      notice = advice;
    };

    let byMeaning = wants("embedder", "hybrid", "rerank");
    if (byMeaning && !asked && !(await embedderSupports(index, query))) {
      byMeaning = false;
      notice = "This index's embedder reads only English.";
    }
    const embedder = byMeaning && (await embedderAfterBackfill(index, progress).catch(notReady));
    if (!embedder) return { mode: "keyword", ...rankByWords(index, query), notice };

    const reranker = wants("reranker", "rerank")
      ? await rerankerOf(index).catch(notReady)
      : undefined;
    const ranking = await rankByMeaning(index, query, embedder, reranker);
    return { mode: reranker ? "rerank" : "hybrid", ...ranking, notice };
  };
}

/** The default embedder knows English. To it, all text in another script means much the same. */
async function embedderSupports(index: Index, query: string): Promise<boolean> {
  const { DEFAULT_MODELS } = await import("../models/names.ts");
  if (recordedModel(index, "embedder")?.name !== DEFAULT_MODELS.embedder) return true;
  const latin = query.match(/\p{sc=Latin}/gu)?.length ?? 0;
  return latin * 2 >= (query.match(/\p{L}/gu)?.length ?? 0);
}

/** Gives the model that an index names, loading it once. */
function cachedLoader<Model extends ModelRecord>(
  role: Role,
  env: Env,
  load: (name: string) => Promise<Model>,
): (index: Index) => Promise<Model> {
  let model: Model | undefined;

  return async (index) => {
    const record = recordedModel(index, role);
    if (!record) throw new UsageError(`This index has no ${role}.`);
    if (model?.fingerprint === record.fingerprint) return model;

    const { isDownloaded } = await import("../models/names.ts");
    if (!isDownloaded(record.name, env))
      throw new UsageError(`${record.name} or its runtime is not on this machine.`);
    model = await load(record.name);
    if (model.fingerprint === record.fingerprint) return model;
    throw new UsageError(`${record.name} has changed since this index was built.`);
  };
}
