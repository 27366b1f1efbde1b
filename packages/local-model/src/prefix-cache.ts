// What a model computed from the fixed start of a prompt, kept on disk so that it is read only once.
import { hash, randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { appendFile, mkdir, readdir, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { rename } from "@larkspur/platform/rename";
import type { Sequence } from "./runtime.ts";

/** When the cache is larger than this, the least recently used files are deleted. */
const MAX_BYTES = 2e9;

/** A temporary file that is older than this was left by a process that was killed. */
const DRAFT_MILLISECONDS = 600_000;

/** A file is the runtime's own state, followed by its CRC-32. A damaged state would crash the process. */
const FORMAT_VERSION = 1;
/** The CRC-32 of any bytes that are followed by their own CRC-32. */
const CRC_RESIDUE = 0x2144df1c;

/** A cache that can't be read or written only costs time, so nothing here throws. */
export class PrefixCache {
  readonly #folder: string;
  readonly #model: string;
  readonly #maxBytes: number;
  readonly #checked = new Set<string>();

  /**
   * `model` identifies the weights and the runtime. Loading the state of other ones can crash the
   * process.
   */
  constructor(folder: string, model: string, maxBytes: number = MAX_BYTES) {
    this.#folder = folder;
    this.#model = model;
    this.#maxBytes = maxBytes;
  }

  /**
   * If these tokens were saved before, loads them in place of what the sequence holds, and returns
   * true.
   */
  async restore(sequence: Sequence, tokens: number[]): Promise<boolean> {
    const file = this.#fileFor(tokens);
    try {
      await utimes(file, new Date(), new Date());
      if (!this.#checked.has(file) && (await crcOf(file)) !== CRC_RESIDUE) return false;
      this.#checked.add(file);
      // A load that fails half-way makes the runtime forget what the sequence still holds.
      await sequence.clearHistory();
      await sequence.loadStateFromFile(file, { acceptRisk: true });
      return sequence.nextTokenIndex === tokens.length;
    } catch {
      return false;
    }
  }

  /** Saves a sequence that holds just these tokens. */
  save(sequence: Sequence, tokens: number[]): Promise<void> {
    return this.#withDraft(sequence, async (draft) => {
      const crc = Buffer.alloc(4);
      crc.writeUInt32LE(await crcOf(draft));
      await appendFile(draft, crc);
      await rename(draft, this.#fileFor(tokens));
      await this.#evict();
    });
  }

  /** The runtime can move a state to another context only through a file. */
  copy(from: Sequence, to: Sequence): Promise<void> {
    return this.#withDraft(from, (draft) => to.loadStateFromFile(draft, { acceptRisk: true }));
  }

  async #withDraft(sequence: Sequence, use: (draft: string) => Promise<void>): Promise<void> {
    const draft = join(this.#folder, `${randomUUID()}.part`);
    try {
      await mkdir(this.#folder, { recursive: true, mode: 0o700 });
      const { fileSize } = await sequence.saveStateToFile(draft);
      // On a full disk, the end of the file can be lost with no error.
      if ((await stat(draft)).size === fileSize) await use(draft);
    } catch {
      // The tokens will be read again.
    }
    await rm(draft, { force: true }).catch(() => {});
  }

  #fileFor(tokens: number[]): string {
    const key = hash("sha256", JSON.stringify([this.#model, tokens]));
    return join(this.#folder, `${key.slice(0, 32)}.v${FORMAT_VERSION}`);
  }

  async #evict(): Promise<void> {
    const paths = (await readdir(this.#folder)).map((name) => join(this.#folder, name));
    const files = await Promise.all(paths.map(async (path) => ({ path, ...(await stat(path)) })));
    let kept = 0;
    for (const { path, size, mtimeMs } of files.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
      const isAbandoned = path.endsWith(".part") && Date.now() - mtimeMs > DRAFT_MILLISECONDS;
      if (isAbandoned || kept + size > this.#maxBytes) await rm(path, { force: true });
      else kept += size;
    }
  }
}

async function crcOf(file: string): Promise<number> {
  let crc = 0;
  for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 20 }))
    crc = crc32(chunk, crc);
  return crc;
}
