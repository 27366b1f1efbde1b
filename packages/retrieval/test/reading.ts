// Reads a file that a test has made, as the index would.
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { chunkPage } from "../src/documents/chunks.ts";
import { readText } from "../src/documents/folder.ts";

export type Content = string | Buffer;

/** The page's text, and why it was read in part, if it was. */
export async function readWhole(name: string, content: Content | Promise<Content>) {
  let missing = "";
  const file = join(scratchFolder({ [name]: await content }), name);
  const { text, encoding } = await readText(file, (reason) => (missing = reason));
  return { text: text.trimEnd(), missing, encoding };
}

export const read = async (name: string, content: Content | Promise<Content>) =>
  (await readWhole(name, content)).text;

export const outline = async (name: string, content: Content | Promise<Content>) =>
  chunkPage(name, await read(name, content)).chunks.map(({ heading, text, page }) =>
    page ? [page, heading, text] : [heading, text],
  );
