import { readFile, stat } from "node:fs/promises";
import { fileProblem, UsageError } from "./errors.ts";
import { decodeText, isBinary, NOT_TEXT } from "./text.ts";

/** A file that a user saved, in whatever encoding. */
export async function readTextFile(file: string, maxMegabytes: number): Promise<string> {
  try {
    if ((await stat(file)).size > maxMegabytes * 2 ** 20)
      throw new Error(`it is larger than the limit of ${maxMegabytes} MB`);
    const text = await decodeText(await readFile(file));
    if (isBinary(text)) throw new Error(NOT_TEXT);
    return text;
  } catch (error) {
    throw new UsageError(`Can't read ${file}: ${fileProblem(error)}.`);
  }
}
