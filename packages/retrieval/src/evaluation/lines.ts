// Files with one record a line. They may be large, so they are read piece by piece.
import { createReadStream } from "node:fs";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { parseJson } from "@larkspur/platform/json";
import { decodeUnicode } from "@larkspur/platform/unicode";
import type * as z from "zod";

const MAX_LINE_CHARACTERS = 5_000_000;

/** Each line that is not blank, with its `FILE:LINE`. */
export async function* readLines(file: string): AsyncGenerator<[line: string, where: string]> {
  let number = 0;
  let rest = "";
  try {
    for await (const piece of decodeUnicode(createReadStream(file))) {
      // A CRLF that is cut in two adds only a blank line.
      const lines = piece.split(/\r\n?|\n/);
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      if (rest.length > MAX_LINE_CHARACTERS) throw new Error("it has a line of over 5 MB");
      for (const line of lines) {
        number++;
        if (line.trim()) yield [line.trim(), `${file}:${number}`];
      }
    }
    if (rest.trim()) yield [rest.trim(), `${file}:${number + 1}`];
  } catch (error) {
    throw new UsageError(`Can't read ${file}: ${fileProblem(error)}.`);
  }
}

/** JSON Lines, of which there must be one. `example` shows a right line, for the error. */
export async function* readRecords<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
  example: string,
): AsyncGenerator<[record: z.output<Schema>, where: string]> {
  let isEmpty = true;
  for await (const [line, where] of readLines(file)) {
    const { data, error } = schema.safeParse(parseJson(line));
    if (error) {
      const field = error.issues[0]?.path.join(".");
      const problem = field ? `"${field}" is missing or wrong` : "not a JSON object";
      throw new UsageError(`${where}: ${problem}. Each line must be like ${example}`);
    }
    isEmpty = false;
    yield [data, where];
  }
  if (isEmpty) throw new UsageError(`${file} is empty. Each line must be like ${example}`);
}
