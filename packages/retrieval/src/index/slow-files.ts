// A server sets a slow file aside and reads it in the background, so that the other pages can be
// searched meanwhile.
import type { FolderFile } from "../documents/folder.ts";
import { Parser } from "../documents/parser.ts";
import type { Reading } from "./reading.ts";

/** How long a search waits for each file, and then for all those that it set aside. */
export const PATIENCE = { eachMs: 3000, asideMs: 12_000 };

// Each has a process of its own. Further slow files wait for one of these to end.
const MAX_ASIDE = 3;

interface Aside {
  stamp?: string;
  parser: Parser;
  ended: Promise<void>;
  reading?: Reading;
}

/** The files that a server has set aside. Reading them does not keep its program from ending. */
export class SlowFiles {
  /** What a search says of such a file. */
  readonly reason: string;
  readonly #onRead: () => void;
  readonly #aside = new Map<string, Aside>();
  #parser = new Parser({ keepsProgramAlive: false });

  /** `command` would index the folder to the end. `onRead` should refresh the index, to save the file. */
  constructor(command: string, onRead: () => void) {
    this.reason = `it is still being read, so its passages may be missing or out of date; search again later, or run: ${command}`;
    this.#onRead = onRead;
  }

  /**
   * Gives nothing if the file is set aside. One that was slow before gets the short wait too, since
   * the machine may only have been busy, and a server that lives for one call has no other chance.
   */
  async read(
    { path, stamp }: FolderFile,
    isSlow: boolean,
    job: (parser: Parser) => Promise<Reading>,
  ): Promise<Reading | undefined> {
    if (this.#aside.has(path) || (isSlow && this.#isFull())) return undefined;
    const parser = this.#parser;
    const work = job(parser);
    const reading = await within(PATIENCE.eachMs, work);
    if (reading) return reading;

    this.#parser = new Parser({ keepsProgramAlive: false });
    if (this.#isFull()) return void parser.close();
    const ended = work.then((outcome) => {
      aside.reading = outcome;
      if (this.#aside.get(path) === aside && !isSystemFailure(outcome)) this.#onRead();
    });
    const aside: Aside = { stamp, parser, ended };
    this.#aside.set(path, aside);
    return undefined;
  }

  /** The reading of a file that was set aside, once it has ended. */
  readingOf(path: string): Reading | undefined {
    const reading = this.#aside.get(path)?.reading;
    if (reading && isSystemFailure(reading)) this.#aside.delete(path);
    return reading;
  }

  /** Waits until one of these files is read, for at most `ms`. Returns false if none was begun. */
  async wait(files: Iterable<FolderFile>, ms: number): Promise<boolean> {
    const begun = [...files].flatMap(({ path }) => this.#aside.get(path)?.ended ?? []);
    if (begun.length > 0) await within(ms, Promise.race(begun));
    return begun.length > 0;
  }

  /** Gives up on every other file, since it has been saved, changed or removed. */
  keepOnly(unread: FolderFile[]): void {
    for (const [path, { stamp, parser }] of this.#aside) {
      if (unread.some((file) => file.path === path && file.stamp === stamp)) continue;
      parser.close();
      this.#aside.delete(path);
    }
  }

  #isFull(): boolean {
    return [...this.#aside.values()].filter(({ reading }) => !reading).length >= MAX_ASIDE;
  }
}

/** The system's errors, such as a drive that is not ready, may pass. So the file is tried again. */
function isSystemFailure(reading: Reading): boolean {
  return reading.problem !== undefined && reading.cause === "system";
}

/** Gives nothing if the work takes longer. Until then, its timer keeps the program alive. */
function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
