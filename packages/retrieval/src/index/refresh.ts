import { isDeepStrictEqual } from "node:util";
import { type Folder, type FolderFile, noPagesError, type Skipped } from "../documents/folder.ts";
import type { Parser } from "../documents/parser.ts";
import { type Reading, readForIndex } from "./reading.ts";
import { PATIENCE, type SlowFiles } from "./slow-files.ts";
import {
  completedFolder,
  encodingOf,
  hasChunks,
  hasPage,
  type Index,
  isSlow,
  markComplete,
  markIncomplete,
  markSlow,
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

/**
 * Makes the index agree with the folder, reading only the files that may have changed. With `slow`,
 * a file that takes long is left to a later refresh. Without it, every file is waited for.
 */
export async function refresh(
  index: Index,
  { root, files }: Folder,
  { signal, onProgress }: ProgressOptions = {},
  slow?: SlowFiles,
): Promise<Refreshed> {
  if ((completedFolder(index) ?? root) !== root)
    await saveBatch(index, [() => markIncomplete(index)]);

  const stamps = pageStamps(index);
  const problems = new Map<string, string | undefined>();
  const stale = files.filter(({ path, stamp, isRecent, problem }) => {
    const hasChanged = isRecent || stamp !== stamps.get(path);
    problems.set(path, problem ?? (hasChanged ? refusalOf(index, path, stamp) : undefined));
    return hasChanged && !problems.get(path);
  });
  slow?.keepOnly(stale);

  const inPart = pagesReadInPart(index);
  const batch: (() => unknown)[] = [];
  let updated = 0;

  function accept({ path, ...file }: FolderFile, reading: Reading, wasSlow = false): void {
    // A recent file is read again next time, in case it changed unseen, unless that costs much.
    const isCostly = wasSlow || (reading.problem !== undefined && reading.cause === "limit");
    const stamp = file.isRecent && !isCostly ? undefined : file.stamp;
    if (reading.problem !== undefined) {
      problems.set(path, reading.problem);
      if (stamp && reading.cause !== "system")
        batch.push(() => saveRefusal(index, path, stamp, reading.problem));
      return;
    }
    const { text, page, missing, encoding } = reading;
    if (page && !hasPage(index, path, text)) {
      batch.push(() => savePage(index, path, text, page));
      updated++;
    }
    const wasInPart = inPart.delete(path);
    if (missing) inPart.set(path, missing);
    if (stamp || missing || wasInPart || encoding !== encodingOf(index, path))
      batch.push(() => stampPage(index, { path, text, stamp, missing, encoding }));
  }

  const late = new Set<FolderFile>();
  let batchStart = performance.now();
  let hasReported = false;
  for (const [done, file] of stale.entries()) {
    if (batch.length >= BATCH_CHANGES || performance.now() - batchStart > BATCH_MS) {
      await saveBatch(index, batch);
      batchStart = performance.now();
      signal?.throwIfAborted();
      await onProgress?.(done, stale.length);
      hasReported = true;
    }
    // A file that is set aside is still being read when this refresh has closed the index.
    const isIndexed = (text: string): boolean => index.open && hasPage(index, file.path, text);
    const job = (parser?: Parser): Promise<Reading> =>
      readForIndex(root, file.path, isIndexed, parser);
    const reading = await (slow?.read(file, isSlow(index, file.path, file.stamp), job) ?? job());
    if (reading) accept(file, reading);
    else late.add(file);
  }

  // Each late file is waited for by one search. With no other page to search, every search waits.
  const firstTimeLate = (): FolderFile[] =>
    [...late].filter(({ path, stamp }) => !isSlow(index, path, stamp));
  const deadline = performance.now() + PATIENCE.asideMs;
  while (slow && late.size > 0) {
    for (const file of late) {
      const reading = slow.readingOf(file.path);
      if (reading && late.delete(file)) accept(file, reading, true);
    }
    await saveBatch(index, batch);
    signal?.throwIfAborted();
    const isAwaited = firstTimeLate().length > 0 && performance.now() < deadline;
    if (!(isAwaited || !hasChunks(index)) || !(await slow.wait(late, BATCH_MS))) break;
  }
  for (const { path, stamp } of firstTimeLate()) batch.push(() => markSlow(index, path, stamp));
  for (const { path } of late) if (slow) inPart.set(path, slow.reason);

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
