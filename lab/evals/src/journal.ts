// Keeps each finished piece of a model's work on disk, so that a run which is stopped can go on.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { hashOf } from "@larkspur/host/catalog/catalog";
import { fileProblem } from "@larkspur/platform/errors";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import { parseExact } from "@larkspur/platform/json";

/** Each line of a journal is `[key, result]`. The version is in the file's name. */
const FORMAT_VERSION = 1;

/** An older journal is deleted, since a hosted model or server may have changed under its name. */
const MAX_DAYS = 7;

export class Journal {
  readonly #file: string | undefined;
  /** The results of earlier processes only, so that work which is asked for twice is done twice. */
  readonly #earlier = new Map<string, unknown>();

  /** The journal of a command. `about` is what makes two commands the same one. */
  static of(about: unknown, env: Env, { fresh = false } = {}): Journal {
    const folder = join(larkspurHome(env), "cache", "evals");
    const file = join(folder, `${hashOf(about).slice(0, 32)}.v${FORMAT_VERSION}.jsonl`);
    for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
      const path = join(folder, name);
      const written = fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Date.now() - written > MAX_DAYS * 86_400_000 || (fresh && path === file))
        fs.rmSync(path, { force: true });
    }
    return new Journal(file);
  }

  /** With no file, nothing is kept. */
  constructor(file?: string) {
    this.#file = file;
    const text = file && fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
    // A line that a kill cut short is no JSON, and its work is done again.
    for (const line of text.split("\n").map(parseExact))
      if (Array.isArray(line)) this.#earlier.set(line[0], line[1]);
  }

  /** Whether there is anything to go on from. */
  get hasResults(): boolean {
    return this.#file !== undefined && fs.existsSync(this.#file);
  }

  has(inputs: unknown): boolean {
    return this.#earlier.has(hashOf(inputs));
  }

  /** The kept result for these inputs, or else that of `work`. They must be all that it depends on. */
  async once<Result>(inputs: unknown, work: () => Promise<Result>): Promise<Result> {
    const key = hashOf(inputs);
    if (this.#earlier.has(key)) return this.#earlier.get(key) as Result;
    const result = await work();
    if (!this.#file) return result;
    try {
      fs.mkdirSync(dirname(this.#file), { recursive: true });
      // The line break comes first, so that a line which was cut short can't spoil this one.
      fs.appendFileSync(this.#file, `\n${JSON.stringify([key, result])}`, { mode: 0o600 });
    } catch (error) {
      throw new Error(
        `Can't keep the results so far in ${this.#file}: ${fileProblem(error)}. Set LARKSPUR_HOME to another folder.`,
      );
    }
    return result;
  }

  /** Deletes the journal of a finished command, so that the same command measures afresh. */
  remove(): void {
    if (!this.#file) return;
    fs.rmSync(this.#file, { force: true });
    try {
      fs.rmdirSync(dirname(this.#file));
      fs.rmdirSync(dirname(dirname(this.#file)));
    } catch {
      // The folder holds other files.
    }
  }
}
