// Reads and chunks a changed file for the index.
import { join } from "node:path";
import { codeOf, fileProblem } from "@larkspur/platform/errors";
import type { ChunkedPage } from "../documents/chunks.ts";
import { chunkInBackground, readText } from "../documents/folder.ts";
import type { PageText } from "../documents/formats.ts";
import { OverLimitError, type Parser } from "../documents/parser.ts";

export type Reading =
  /** `page` is absent if the index has this text already. */
  | (PageText & { page?: ChunkedPage; missing?: string; problem?: undefined })
  | { problem: string; cause: "content" | "limit" | "system" };

/** Returns a failure, and never throws it. `isIndexed` tells a text that needs no chunking. */
export async function readForIndex(
  root: string,
  path: string,
  isIndexed: (text: string) => boolean,
  parser?: Parser,
): Promise<Reading> {
  try {
    let missing: string | undefined;
    const read = await readText(join(root, path), (reason) => (missing = reason), parser);
    const page = isIndexed(read.text)
      ? undefined
      : await chunkInBackground(path, read.text, parser);
    return { ...read, page, missing };
  } catch (error) {
    const cause = error instanceof OverLimitError ? "limit" : codeOf(error) ? "system" : "content";
    return { problem: fileProblem(error), cause };
  }
}
