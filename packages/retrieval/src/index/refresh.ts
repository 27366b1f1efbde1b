import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { codeOf, fileProblem } from "@larkspur/platform/errors";
import {
  chunkInBackground,
  type Folder,
  noPagesError,
  readText,
  type Skipped,
} from "../documents/folder.ts";
import {
  completedFolder,
  encodingOf,
  hasChunks,
  hasPage,
  type Index,
  markComplete,
  markIncomplete,
  pageStamps,
  pagesReadInPart,
  refusalOf,
  removePage,
  saveBatch,
  savePage,
  saveRefusal,
  skippedFiles,
  stampPage,
} from "./store.ts";

/** How a caller follows, or gives up on, indexing that takes a while. */
export interface ProgressOptions {
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => Promise<void>;
}

export interface Refreshed {
  /** Pages in the index now. */
  pages: number;
  /** Pages that were new or had changed. */
  updated: number;
  /** Pages that left the index. */
  removed: number;
  /** Files that could not be read, or only in part. */
  skipped: Skipped[];
}

// Work is saved this often. A kill loses no more, and other processes get their turn in between.
const BATCH_MS = 500;
const BATCH_CHANGES = 500;

/** Makes the index agree with the folder, reading only the files that may have changed. */
export async function refresh(
  index: Index,
  { root, files }: Folder,
  { signal, onProgress }: ProgressOptions = {},
): Promise<Refreshed> {
  if ((completedFolder(index) ?? root) !== root)
    await saveBatch(index, [() => markIncomplete(index)]);

  const stamps = pageStamps(index);
  const problems = new Map(files.map(({ path, problem }) => [path, problem]));
  const stale = files.filter(
    ({ path, stamp, problem }) => !problem && (!stamp || stamp !== stamps.get(path)),
  );

  const inPart = pagesReadInPart(index);
  const batch: (() => unknown)[] = [];
  let batchStart = performance.now();
  let updated = 0;
  let hasReported = false;
  for (const [done, { path, stamp }] of stale.entries()) {
    if (batch.length >= BATCH_CHANGES || performance.now() - batchStart > BATCH_MS) {
      await saveBatch(index, batch);
      batchStart = performance.now();
      signal?.throwIfAborted();
      await onProgress?.(done, stale.length);
      hasReported = true;
    }

    problems.set(path, refusalOf(index, path, stamp));
    if (problems.get(path)) continue;

    const refuse = (error: Error): undefined => {
      problems.set(path, fileProblem(error));
      // The system's errors, such as a drive that is not ready, may pass.
      if (stamp && !codeOf(error)) batch.push(() => saveRefusal(index, path, stamp, error.message));
    };
    const wasInPart = inPart.delete(path);
    const read = await readText(join(root, path), (reason) => inPart.set(path, reason)).catch(
      refuse,
    );
    if (!read) continue;
    const { text, encoding } = read;

    if (!hasPage(index, path, text)) {
      const page = await chunkInBackground(path, text).catch(refuse);
      if (!page) continue;
      batch.push(() => savePage(index, path, text, page));
      updated++;
    }
    const missing = inPart.get(path);
    if (stamp || missing || wasInPart || encoding !== encodingOf(index, path))
      batch.push(() => stampPage(index, { path, text, stamp, missing, encoding }));
  }

  const gone = [...stamps.keys()].filter((path) => !problems.has(path) || problems.get(path));
  for (const path of gone) batch.push(() => removePage(index, path));

  const skipped = [...problems].flatMap(([path, problem]) => {
    const reason = problem ?? inPart.get(path);
    return reason ? { path, reason } : [];
  });
  if (!completedFolder(index) || !isDeepStrictEqual(skipped, skippedFiles(index))) {
    batch.push(() => markComplete(index, root, skipped));
  }
  await saveBatch(index, batch);
  if (hasReported) await onProgress?.(stale.length, stale.length);

  if (!hasChunks(index)) throw noPagesError(root, skipped);
  const pages = files.filter(({ path }) => !problems.get(path)).length;
  return { pages, updated, removed: gone.length, skipped };
}
