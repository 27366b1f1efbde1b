// One writer at a time. The lock is inside the notes folder, the only place that every process
// which uses the folder is sure to share.

import { rmdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Queue, serialQueue } from "@larkspur/platform/async";
import { codeOf } from "@larkspur/platform/errors";
import { memoize } from "@larkspur/platform/memoize";
import { type Notes, openFolder } from "./folder.ts";
import { NoteError } from "./note.ts";

// The holder touches the lock every second. One that has not for this long was killed.
const ABANDONED_MS = 5_000;
const WAIT_MS = 30_000;

type Release = () => Promise<void>;

// Within a process, writers wait in line instead of all polling the lock.
const queueOf = memoize<Notes, Queue>(serialQueue);

/** Runs `work` on the folder's real path, while no other Larkspur process can change it. */
export function withLock<T>(notes: Notes, work: (root: string) => Promise<T>): Promise<T> {
  const enqueue = queueOf(notes);
  return enqueue(async () => {
    const root = openFolder(notes);
    const release = await acquire(join(root, ".larkspur.lock"));
    try {
      return await work(root);
    } finally {
      await release();
    }
  });
}

async function acquire(path: string): Promise<Release> {
  const deadline = Date.now() + WAIT_MS;
  while (Date.now() < deadline) {
    const release = await tryLock(path, Number.POSITIVE_INFINITY);
    if (release) return release;
    await clearIfAbandoned(path);
    await sleep(5 + Math.random() * 20);
  }
  throw new NoteError(
    `Another process has kept the notes locked for ${WAIT_MS / 1000} s, so nothing was changed. ` +
      `Try again, or remove ${path} if no other notes server is running.`,
  );
}

/**
 * The library can clear an abandoned lock itself, but when two processes do that together, the
 * slower removes the quicker one's new lock and both write. So clearing has a lock of its own.
 */
async function clearIfAbandoned(path: string): Promise<void> {
  const abandoned = (): Promise<boolean> =>
    stat(path).then(
      ({ mtimeMs }) => Date.now() - mtimeMs > ABANDONED_MS,
      () => false,
    );
  if (!(await abandoned())) return;

  const release = await tryLock(`${path}-clearing`, ABANDONED_MS);
  if (!release) return;
  try {
    if (await abandoned()) await rmdir(path);
  } finally {
    await release();
  }
}

async function tryLock(path: string, stale: number): Promise<Release | undefined> {
  // Loading it installs signal handlers, which a server that only reads has no use for.
  const { lock } = (await import("proper-lockfile")).default;
  try {
    const release = await lock(path, {
      lockfilePath: path,
      realpath: false,
      stale,
      update: 1000,
      // A suspended process can lose its lock. `replaceFile` then sees if the note has changed.
      onCompromised: () => {},
    });
    // The change is made by now, and a lock left behind clears itself.
    return () => release().catch(() => {});
  } catch (error) {
    if (codeOf(error) === "ELOCKED") return undefined;
    throw error;
  }
}
