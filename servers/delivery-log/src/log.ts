// Reads the log file, afresh each time.
import { stat } from "node:fs/promises";
import { fileProblem } from "@larkspur/platform/errors";
import { isBinary, NOT_TEXT } from "@larkspur/platform/text";
import { decodeLog, type ReadOptions } from "./decode.ts";

/** The largest resource that is served. A larger one would fill a model's context. */
export const MAX_RESOURCE_BYTES = 2 * 1024 * 1024;

const MAX_LINE_LENGTH = 1_000_000;

/** The log's size in bytes, or an error that says why it can't be read. */
export function measureLog(file: string): Promise<number> {
  return sizeOf(file).catch((error) => {
    throw unreadable(file, error);
  });
}

/** The log's trimmed, non-empty lines. */
export async function readLog(file: string, options?: ReadOptions): Promise<string[]> {
  const size = await measureLog(file);
  if (size > MAX_RESOURCE_BYTES) {
    throw new Error(
      `${file} is ${size.toLocaleString("en")} bytes, over the 2 MB limit for reading a whole log. ` +
        "Read one order with delivery://orders/{id}.",
    );
  }
  return (await Array.fromAsync(streamLog(file, options))).flat();
}

/** The log's trimmed, non-empty lines, a batch at a time, so that memory does not grow with the log. */
export async function* streamLog(
  file: string,
  options: ReadOptions = {},
): AsyncGenerator<string[]> {
  try {
    await sizeOf(file);
    let unfinished = "";
    let atStart = true;
    for await (const text of decodeLog(file, options)) {
      if (atStart && isBinary(text)) throw new Error(NOT_TEXT);
      atStart = false;

      const lines = (unfinished + text).split(/[\r\n]/);
      if (lines.some((line) => line.length > MAX_LINE_LENGTH)) {
        throw new Error("it has a line over the limit of 1,000,000 characters");
      }
      unfinished = lines.pop() ?? "";
      yield tidy(lines);
    }
    yield tidy([unfinished]);
  } catch (error) {
    throw unreadable(file, error);
  }
}

function tidy(lines: string[]): string[] {
  return lines.map((line) => line.trim()).filter((line) => line !== "");
}

async function sizeOf(file: string): Promise<number> {
  const stats = await stat(file);
  if (stats.isDirectory()) throw new Error("it is a folder");
  // A pipe or a device might never end.
  if (!stats.isFile()) throw new Error("it is not a regular file");
  return stats.size;
}

function unreadable(file: string, cause: unknown): Error {
  return new Error(
    `Can't read the delivery log ${file}: ${fileProblem(cause)}. ` +
      "Point --file at a text file with one event a line.",
    { cause },
  );
}
