// Builds an index ahead of time. This is the only way in which one gets its models.
import { UsageError } from "@larkspur/platform/errors";
import { type Env, userPath } from "@larkspur/platform/folders";
import { scanFolder } from "../documents/folder.ts";
import { indexLocation, withIndexOfFolder, withStandaloneIndex } from "../index/file.ts";
import { type ProgressOptions, type Refreshed, refresh } from "../index/refresh.ts";
import { countChunks, type Index, pagePaths, skippedFiles } from "../index/store.ts";
import { embedChunks, recordedModel, recordModel } from "../index/vectors.ts";
import { loadEmbedder } from "../models/embedder.ts";
import { DEFAULT_MODELS, isDownloaded, modelName, type Role } from "../models/names.ts";
import { loadReranker } from "../models/reranker.ts";
import type { Mode } from "./modes.ts";

export interface ModelOptions {
  /** The mode to prepare. Without it, the best that the models at hand allow. */
  mode?: Mode;
  /** A hub name or a folder. The default is the one that the index has, or else ours. */
  embedder?: string;
  reranker?: string;
  /** May fetch what is missing of the models that would help. The options call for `needed`. */
  obtain?: (models: { helpful: string[]; needed: string[] }) => Promise<unknown>;
  /** Makes the function that follows one step of the work. */
  meter?: (step: string) => (done: number, total: number) => void;
}

interface Prepared {
  mode: Mode;
  /** Chunks that were given a vector this time. */
  embedded: number;
}

export interface IndexReport extends Refreshed, Prepared {
  /** The index's file. */
  index: string;
  chunks: number;
}

/**
 * Builds a folder's index or brings it up to date: in the file `index`, or else in the cache that
 * the server uses. Throws a `UsageError` for a folder with no pages or a file that is not an index.
 * With no folder, the index keeps its pages and only gets its models.
 */
export async function indexHandbook(
  { dir, index, ...options }: { dir?: string; index?: string } & ModelOptions,
  env: Env,
): Promise<IndexReport> {
  if (dir === "") throw new UsageError("DIR is empty. Name the handbook's folder.");
  if (index === "") throw new UsageError("--index is empty. Name the index's file.");
  const prepared = async (opened: Index, file: string, pages: Refreshed): Promise<IndexReport> => ({
    index: file,
    ...pages,
    ...(await prepareModels(opened, options, env)),
    chunks: countChunks(opened),
  });

  if (dir === undefined) {
    if (index === undefined) throw new UsageError("Name the handbook's folder, or its index.");
    return withStandaloneIndex(userPath(index), (opened) => {
      const [pages, skipped] = [pagePaths(opened).length, skippedFiles(opened)];
      return prepared(opened, userPath(index), { pages, updated: 0, removed: 0, skipped });
    });
  }
  const folder = scanFolder(userPath(dir));
  const location = indexLocation(folder.root, index, env);
  return withIndexOfFolder(location, async (opened) =>
    prepared(opened, location.file, await refresh(opened, folder, progressOf("Reading", options))),
  );
}

const ROLES: Record<Mode, Role[]> = {
  keyword: [],
  hybrid: ["embedder"],
  rerank: ["embedder", "reranker"],
};

export async function prepareModels(
  index: Index,
  options: ModelOptions,
  env: Env,
): Promise<Prepared> {
  const { mode } = options;
  const roles = ROLES[mode ?? "rerank"];
  const named = ROLES.rerank.findLast((role) => options[role] !== undefined);
  if (named && !roles.includes(named)) {
    throw new UsageError(`The mode ${mode} has no ${named}. Leave out --mode or --${named}.`);
  }
  if (mode === "keyword") return { mode, embedded: 0 };
  // A reranker is of no use without an embedder.
  const needed = mode || named === "reranker" ? roles : roles.filter((role) => role === named);

  const nameOf = (role: Role): string => {
    const typed = options[role];
    if (typed !== undefined) return modelName(typed, env);
    return recordedModel(index, role)?.name ?? DEFAULT_MODELS[role];
  };
  const isReady = (role: Role): boolean => {
    if (isDownloaded(nameOf(role), env)) return true;
    if (!needed.includes(role)) return false;
    throw new UsageError(`${nameOf(role)} or its runtime was not downloaded. Add --yes.`);
  };

  const models = { helpful: roles.map(nameOf), needed: needed.map(nameOf) };
  await options.obtain?.(models).catch((error) => {
    const hybrid = isDownloaded(nameOf("embedder"), env)
      ? ", and --mode hybrid needs no download"
      : "";
    throw new UsageError(`${error.message} Keyword search is ready${hybrid}.`);
  });
  const [embeds, reranks] = roles.map(isReady);
  if (!embeds) return { mode: "keyword", embedded: 0 };

  // Both are loaded before anything is changed, so that a mistyped model costs no vectors.
  const embedder = await loadEmbedder(nameOf("embedder"), env);
  if (reranks) await recordModel(index, "reranker", await loadReranker(nameOf("reranker"), env));
  await recordModel(index, "embedder", embedder);
  const embedded = await embedChunks(index, embedder, progressOf("Embedding", options));
  return { mode: reranks ? "rerank" : "hybrid", embedded };
}

function progressOf(step: string, { meter }: ModelOptions): ProgressOptions {
  const show = meter?.(step);
  return { onProgress: async (done, total) => show?.(done, total) };
}
