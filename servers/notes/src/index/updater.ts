// Keeps the index in step with the folder. Each call first brings it up to date: from file system
// events if none can have been missed, or else by a walk that checks every file's size and times.
import { hash } from "node:crypto";
import { type Dirent, existsSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { fileProblem } from "@larkspur/platform/errors";
import { Cache } from "./cache.ts";
import { linksIn } from "./links.ts";
import { isMarkdown, isMedia } from "./text.ts";
import { TRIGRAMS_VERSION, type TrigramIndex } from "./trigrams.ts";
import { Watch } from "./watch.ts";

// Up to this many files, a walk takes a few milliseconds, so every call makes one.
export const SMALL_FOLDER = 1_000;

// File times are as coarse as 2 s, so a file that changed this recently can change again unnoticed.
export const SETTLE_MS = 2_500;

// Merging FTS5's segments rewrites the whole index, so it is worth it only after this many files were read.
const MERGE_AFTER = 10_000;

/** The reason given for skipping a file such as a PDF. It is reported, since it may hold a match. */
export const NOT_MARKDOWN = "it is not a Markdown file";

/** A folder of Markdown files, and how to read them. If `read` or `checkLink` throws, the file is reported as skipped. */
export interface Vault {
  /** The folder's real path. */
  root: string;
  cacheFolder: string;
  read: (file: string, title: string) => Promise<{ text: string; encoding: string }>;
  /** Throws if a symbolic link must not be followed. */
  checkLink: (file: string) => void;
  warn: (message: string) => void;
}

/** The reason why each skipped file or folder could not be read, by its path. */
type Skipped = Map<string, string>;

type Work<T> = (index: TrigramIndex, skipped: Skipped) => T | Promise<T>;

const updaters = new Map<string, IndexUpdater>();

/**
 * Runs `work` on the vault's up-to-date index. For `titles`, only names and times are read. For
 * `texts`, so is each file that has changed.
 */
export async function withIndex<T>(
  vault: Vault,
  needs: "titles" | "texts",
  work: Work<T>,
  signal?: AbortSignal,
): Promise<T> {
  // Another folder may be moved to the same path, or mounted there.
  const { dev, ino } = statSync(vault.root);
  const key = `${dev} ${ino} ${vault.root}`;
  const updater = updaters.get(key) ?? new IndexUpdater(vault, cacheFile(vault, ino));
  updaters.set(key, updater);
  return updater.use(needs, work, signal);
}

/** The file for a vault's index. Undefined if it would be inside the vault, where it must not be written. */
function cacheFile({ root, cacheFolder }: Vault, inode: number): string | undefined {
  let existing = cacheFolder;
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  const real = existsSync(existing) ? realpathSync.native(existing) : existing;
  if (join(real, sep).startsWith(join(root, sep))) return undefined;
  // How text is folded depends on the version of Unicode.
  const name = hash("sha256", `${process.versions.unicode} ${inode} ${root}`).slice(0, 16);
  return join(cacheFolder, `${name}.v${TRIGRAMS_VERSION}.sqlite`);
}

/** A function for a long loop to call on each round. It does `work` only every so often. */
export function throttled(ms: number, work: () => Promise<unknown>): () => Promise<void> {
  let last = performance.now();
  return async () => {
    if (performance.now() - last < ms) return;
    await work();
    last = performance.now();
  };
}

class IndexUpdater {
  readonly #vault: Vault;
  readonly #cache: Cache;
  readonly #problems: Skipped = new Map();
  /** Symbolic and hard links. Their content can change with no event in their folder, so each call checks them. */
  readonly #linkedFiles = new Set<string>();
  #watch: Watch | undefined;
  #lastWalk: { began: number; index: TrigramIndex; count: number } | undefined;

  constructor(vault: Vault, file: string | undefined) {
    this.#vault = vault;
    this.#cache = new Cache(file, vault.warn);
  }

  use<T>(needs: "titles" | "texts", work: Work<T>, signal?: AbortSignal): Promise<T> {
    const asked = performance.now();
    return this.#cache.use(async (index) => {
      await this.#update(index, asked);
      const skipped = new Map(this.#problems);
      if (needs === "texts") await this.#readChanged(index, skipped, signal);
      return work(index, skipped);
    });
  }

  async #update(index: TrigramIndex, asked: number): Promise<void> {
    // The events of all changes made before this call are delivered within two turns of the event loop.
    await yieldToEventLoop();
    await yieldToEventLoop();

    if (this.#lastWalk?.index !== index) return this.#walk(index);
    // Calls that waited together share one walk.
    if (this.#lastWalk.began > asked) return;
    const changed = this.#watch?.takeChanges();
    if (!changed) return this.#walk(index);

    for (const path of changed) index.remove(path);
    for (const path of new Set([...changed, ...this.#linkedFiles])) {
      this.#problems.delete(path);
      this.#linkedFiles.delete(path);
      const found = this.#examine(path);
      if (found === "folder") await this.#visit(`${path}/`, index, new Map());
      if (Array.isArray(found)) index.record(path, found.join(" "));
      else index.remove(path);
    }
  }

  async #walk(index: TrigramIndex): Promise<void> {
    const began = performance.now();
    this.#watch?.stop();
    this.#watch = this.#lastWalk && this.#lastWalk.count <= SMALL_FOLDER ? undefined : new Watch();
    this.#lastWalk = undefined;
    this.#problems.clear();
    this.#linkedFiles.clear();

    const unvisited = index.digests();
    const count = await this.#visit("", index, unvisited);
    for (const folder of unvisited.keys()) {
      index.removeFolder(folder);
      await yieldToEventLoop();
    }
    if (count <= SMALL_FOLDER) this.#watch?.stop();
    this.#lastWalk = { began, index, count };
  }

  /** Records the notes in a folder and its subfolders, and returns how many there are. `folder` is empty, or ends with a slash. */
  async #visit(
    folder: string,
    index: TrigramIndex,
    unvisited: Map<string, string | null>,
  ): Promise<number> {
    const absolute = resolve(this.#vault.root, folder);
    this.#watch?.add(absolute, folder);
    let entries: Dirent[];
    try {
      entries = readdirSync(absolute, { withFileTypes: true });
    } catch (error) {
      if (folder === "") throw error;
      this.#problems.set(folder.slice(0, -1), fileProblem(error));
      return 0;
    }

    const [names, versions]: [string[], number[]] = [[], []];
    let [turn, below] = [0, 0];
    for (const entry of entries) {
      // The work is synchronous, so other requests need a turn now and then.
      if (turn++ % 1024 === 0) await yieldToEventLoop();
      if (entry.name.startsWith(".")) continue;
      const path = folder + entry.name;
      const found = this.#examine(path, entry);
      if (found === "folder") below += await this.#visit(`${path}/`, index, unvisited);
      else if (found) {
        names.push(entry.name);
        versions.push(...found);
      }
    }

    // Deno, which runs the notebooks, hashes no typed array but one of bytes.
    const bytes = new Uint8Array(new Float64Array(versions).buffer);
    // Comparing a whole folder at once takes far less time than looking up each of its files.
    const digest = hash("sha1", names.join("/")) + hash("sha1", bytes);
    if (unvisited.get(folder) !== digest) {
      const gone = new Set(index.pathsIn(folder));
      for (const [i, name] of names.entries()) {
        if (i % 256 === 255) await yieldToEventLoop();
        index.record(folder + name, versions.slice(i * 4, i * 4 + 4).join(" "));
        gone.delete(folder + name);
      }
      for (const path of gone) index.remove(path);
      index.setDigest(folder, digest);
    }
    unvisited.delete(folder);
    return below + names.length;
  }

  /** Returns a Markdown file's version, which is four numbers that change whenever it does, or "folder" for a folder. */
  #examine(path: string, listed?: Dirent): number[] | "folder" | undefined {
    const file = this.#vault.root + sep + path;
    try {
      const kind = listed ?? lstatSync(file, { throwIfNoEntry: false });
      if (kind?.isDirectory()) return "folder";
      const isWanted = isMarkdown(listed?.name ?? path);
      if (kind?.isSymbolicLink()) {
        this.#linkedFiles.add(path);
        // A linked folder is either refused, or listed under its real name.
        const isFolder = statSync(file).isDirectory();
        if (isFolder || isWanted) this.#vault.checkLink(file);
        if (isFolder) return undefined;
      }
      if (kind && !isWanted && !isMedia(path)) this.#problems.set(path, NOT_MARKDOWN);
      if (!kind || !isWanted) return undefined;

      const { ino, size, mtimeMs, ctimeMs, nlink } = statSync(file);
      if (nlink > 1) this.#linkedFiles.add(path);
      // A program can put `mtime` back after an edit, but not `ctime`. Some drives keep no `ctime`.
      const now = Date.now();
      const isSettled = Math.min(Math.abs(now - mtimeMs), Math.abs(now - ctimeMs)) > SETTLE_MS;
      // A file that changed within SETTLE_MS gets a random version, so that the next call reads it again.
      return [ino, size, mtimeMs, isSettled ? ctimeMs : Math.random()];
    } catch (error) {
      this.#problems.set(path, fileProblem(error));
      return undefined;
    }
  }

  /** Indexes the text of new and changed files. One that can't be read stays unread, so every call tries it and reports it. */
  async #readChanged(index: TrigramIndex, skipped: Skipped, signal?: AbortSignal): Promise<void> {
    const maybeYield = throttled(20, () => yieldToEventLoop(undefined, { signal }));
    const save = throttled(1_000, () => this.#cache.save());
    let count = 0;
    for (let file = index.nextUnread(0); file; file = index.nextUnread(file.id)) {
      const { path, title } = file;
      const note = await this.#vault
        .read(join(this.#vault.root, path), title)
        .catch((error) => void skipped.set(path, fileProblem(error)));
      await maybeYield().then(save);
      if (!note) continue;
      index.addText(file, note.text, await linksIn(note.text));
      count++;
    }
    if (count > MERGE_AFTER) while (index.merge()) await maybeYield().then(save);
  }
}
