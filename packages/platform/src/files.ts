import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { fileProblem, UsageError } from "./errors.ts";
import { renameSync } from "./rename.ts";
import { DAMAGED, decodeText, detectEncoding, isBinary, NOT_TEXT } from "./text.ts";
import { decodeUnicode } from "./unicode.ts";

/** Text that a person wrote, such as a prompt, in whatever encoding. */
export function readTextFile(file: string, maxMegabytes: number): Promise<string> {
  return readWith(file, maxMegabytes, async (bytes) => {
    const encoding = await detectEncoding(bytes);
    const text = await decodeText(bytes, encoding);
    if (isBinary(text)) throw new Error(NOT_TEXT);
    if (encoding.startsWith(DAMAGED))
      throw new Error(`it is ${encoding}. Mend its bad characters, and save it as UTF-8`);
    return text;
  });
}

/** A JSON or `.env` file, whose encoding is never guessed. */
export function readUnicodeFile(file: string, maxMegabytes: number): Promise<string> {
  return readWith(file, maxMegabytes, async (bytes) =>
    (await Array.fromAsync(decodeUnicode([bytes]))).join(""),
  );
}

async function readWith(
  file: string,
  maxMegabytes: number,
  decode: (bytes: Buffer) => Promise<string>,
): Promise<string> {
  try {
    if ((await stat(file)).size > maxMegabytes * 2 ** 20)
      throw new Error(`it is larger than the limit of ${maxMegabytes} MB`);
    return await decode(await readFile(file));
  } catch (error) {
    throw new UsageError(`Can't read ${file}: ${fileProblem(error)}.`);
  }
}

/** Writes by a rename, so that a reader or a kill finds the old content or the new. It makes the folder. */
export function writeAtomically(file: string, content: string | Uint8Array, mode?: number): void {
  mkdirSync(dirname(file), { recursive: true });
  const draft = `${file}.${randomUUID().slice(0, 8)}.tmp`;
  try {
    writeFileSync(draft, content, { mode });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
