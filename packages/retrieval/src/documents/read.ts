// Reads one file with the parser for its format, which is loaded only when such a file is met.
import { readFile } from "node:fs/promises";
import { type Converted, withTitle } from "./converted.ts";
import { checkSignature, type Format, formatOf, type PageText, readPlain } from "./formats.ts";

/** `omissions` are what the file holds and the text lacks. An error says why it can't be read. */
export async function readDocument(file: string): Promise<PageText & { omissions?: string[] }> {
  const format = formatOf(file) ?? "text";
  const bytes = await readFile(file);
  checkSignature(bytes, format);
  if (format === "markdown" || format === "text") return readPlain(bytes);
  if (bytes.length === 0) throw new Error("it is empty; download or save it again");

  const converted = await convert(bytes, format);
  const { encoding, omissions } = converted;
  return { text: withTitle(converted), encoding, omissions };
}

async function convert(
  bytes: Buffer,
  format: Exclude<Format, "markdown" | "text">,
): Promise<Converted> {
  if (format === "html") return (await import("./html/read.ts")).readHtml(bytes);
  if (format === "pdf") return (await import("./pdf/read.ts")).readPdf(bytes);
  return (await import("./office/read.ts")).readOffice(bytes, format);
}
