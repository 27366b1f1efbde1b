// The record that the user agreed to the values of one `.env` file.
import { createHmac, hash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { writeAtomically } from "@larkspur/platform/files";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import { canonicalJson } from "@larkspur/platform/json";

const FORMAT_VERSION = 1;

export class Agreement {
  /** The full path of the `.env`. A link is not followed, since a value may be a path from its folder. */
  readonly file: string;
  readonly values: Record<string, string>;
  readonly recordFile: string;

  /** `env` must not hold the file's variables yet, or the file could point at a record of its own. */
  constructor(file: string, values: Record<string, string>, env: Env) {
    this.file = join(realpathSync(dirname(file)), basename(file));
    this.values = values;
    const name = `${hash("sha256", this.file).slice(0, 32)}.json`;
    this.recordFile = join(larkspurHome(env), "env-files", name);
  }

  isRecorded(): boolean {
    try {
      const { version, salt, digest } = JSON.parse(readFileSync(this.recordFile, "utf8"));
      return version === FORMAT_VERSION && digest === this.#digest(salt);
    } catch {
      // A record that is missing or damaged costs only a question.
      return false;
    }
  }

  record(): void {
    const salt = randomUUID();
    const record = { version: FORMAT_VERSION, file: this.file, salt, digest: this.#digest(salt) };
    mkdirSync(dirname(this.recordFile), { recursive: true, mode: 0o700 });
    writeAtomically(this.recordFile, `${JSON.stringify(record)}\n`);
  }

  /** The values include keys, so only this hash of them is stored. */
  #digest(salt: string): string {
    return createHmac("sha256", salt)
      .update(canonicalJson([this.file, this.values]))
      .digest("hex");
  }
}
