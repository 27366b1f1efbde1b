// The server's source of pages: a folder with an index that is kept up to date, or an index alone.
import { statSync } from "node:fs";
import { join } from "node:path";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { type Env, userPath } from "@larkspur/platform/folders";
import { readText, scanFolder, stampOf } from "@larkspur/retrieval/documents/folder";
import type { PageText } from "@larkspur/retrieval/documents/formats";
import {
  indexCommand,
  indexLocation,
  peekAtIndex,
  withIndexOfFolder,
  withStandaloneIndex,
} from "@larkspur/retrieval/index/file";
import { type ProgressOptions, refresh } from "@larkspur/retrieval/index/refresh";
import { SlowFiles } from "@larkspur/retrieval/index/slow-files";
import {
  encodingOf,
  type Index,
  pagePaths,
  pageText,
  refusalOf,
} from "@larkspur/retrieval/index/store";
import type { Mode } from "@larkspur/retrieval/search/modes";
import { createSearcher, type Searcher } from "@larkspur/retrieval/search/searcher";
import { warn } from "@larkspur/server-kit";

export type { ProgressOptions };

export interface Handbook extends Source {
  search: Searcher;
  /** What the pages are about, in the words of whoever serves them. */
  about?: string;
}

interface Source {
  /** Runs a query on an index that is up to date. */
  withIndex<T>(query: (index: Index) => T | Promise<T>, progress?: ProgressOptions): Promise<T>;
  /** The path of every page, in order. */
  paths(): Promise<string[]>;
  /** The whole text of one page, by its path. */
  page(path: string): Promise<PageText>;
}

const SAMPLE_HANDBOOK = join(import.meta.dirname, "../data");

// The text goes into the tool's description, and some model services refuse one of over 1,024 characters.
const MAX_ABOUT_CHARACTERS = 800;

// Looking at every file costs more than a search does, so a large folder is scanned less often.
const LARGE_FOLDER_PAGES = 2000;
const LARGE_FOLDER_SCAN_INTERVAL_MS = 1000;

/** Opens a handbook without reading any file, so the server starts at once. The first request does. */
export function openHandbook(
  { dir, index, mode, about }: { dir?: string; index?: string; mode?: Mode; about?: string },
  env: Env,
): Handbook {
  if (dir === "") throw new UsageError("--dir is empty. Name the handbook's folder.");
  if (index === "") throw new UsageError("--index is empty. Name the index's file.");
  const subject = about?.replace(/\s+/g, " ").trim();
  if (subject === "") throw new UsageError("--about is empty. Say what the folder holds.");
  if (subject && subject.length > MAX_ABOUT_CHARACTERS)
    throw new UsageError(
      `--about is longer than the limit of ${MAX_ABOUT_CHARACTERS} characters. Shorten it.`,
    );

  const [folder, file] = [dir && userPath(dir), index && userPath(index)];
  const isStandalone = file && !folder;
  return {
    ...(isStandalone
      ? standaloneIndex(file)
      : folderWithIndex(folder ?? SAMPLE_HANDBOOK, file, env)),
    search: createSearcher(mode, indexCommand(folder, file), env),
    about: subject,
  };
}

function standaloneIndex(file: string): Source {
  return {
    withIndex: (query) => withStandaloneIndex(file, query),
    paths: () => withStandaloneIndex(file, pagePaths),
    page: (path) =>
      withStandaloneIndex(file, (index) => ({
        text: pageText(index, path),
        encoding: encodingOf(index, path),
      })),
  };
}

function folderWithIndex(dir: string, named: string | undefined, env: Env): Source {
  const warned = new Set<string>();
  let nextScan = 0;
  // A slow file is saved as soon as it is read, since the server may stop before the next search.
  const slow = new SlowFiles(indexCommand(dir, named), () => {
    // If this fails, so will the next search, which reports it.
    withOpenIndex((index) => update(index)).catch(() => {});
  });

  async function update(index: Index, progress?: ProgressOptions): Promise<void> {
    const { pages, skipped } = await refresh(index, scanFolder(dir), progress, slow);
    nextScan = pages > LARGE_FOLDER_PAGES ? performance.now() + LARGE_FOLDER_SCAN_INTERVAL_MS : 0;

    for (const { path, reason } of skipped) {
      const warning = `handbook: skipped ${path}: ${reason}`;
      if (!warned.has(warning)) warn(warning);
      warned.add(warning);
    }
  }

  async function withOpenIndex<T>(
    use: (index: Index, isComplete: boolean) => Promise<T>,
  ): Promise<T> {
    return withIndexOfFolder(indexLocation(dir, named, env), use);
  }

  /** A file that the index has refused is not parsed again to learn the same. */
  async function readPage(path: string): Promise<PageText> {
    const file = join(dir, path);
    const refusal = await peekAtIndex(indexLocation(dir, named, env).file, (index) =>
      refusalOf(index, path, stampOf(statSync(file))),
    );
    if (refusal) throw new Error(refusal);
    return readText(file);
  }

  return {
    withIndex: (query, progress) =>
      withOpenIndex(async (index, isComplete) => {
        if (!isComplete || performance.now() >= nextScan) await update(index, progress);
        return query(index);
      }),

    // Hosts list resources as soon as they connect, so pages come from the folder, with no index.
    paths: async () => scanFolder(dir).files.flatMap((file) => (file.problem ? [] : file.path)),
    page: (path) =>
      readPage(path).catch((error) => {
        throw new Error(`Can't read ${path}: ${fileProblem(error)}.`);
      }),
  };
}
