// Tells a file's format by the end of its name, and checks that its bytes agree.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the signatures are of bytes
import { extname } from "node:path";
import { decodeText, detectEncoding, legacyName } from "@larkspur/platform/text";

export type OfficeFormat = "docx" | "pptx" | "xlsx" | "odt" | "csv" | "tsv";
export type Format = "markdown" | "text" | "html" | "pdf" | OfficeFormat;

const FORMATS = new Map<string, Format>([
  [".md", "markdown"],
  [".markdown", "markdown"],
  [".mdx", "markdown"],
  [".txt", "text"],
  [".text", "text"],
  [".html", "html"],
  [".htm", "html"],
  [".xhtml", "html"],
  [".docx", "docx"],
  [".pptx", "pptx"],
  [".xlsx", "xlsx"],
  [".odt", "odt"],
  [".csv", "csv"],
  [".tsv", "tsv"],
  [".pdf", "pdf"],
]);

export function maxMegabytes(format: Format): number {
  if (["markdown", "text", "csv", "tsv"].includes(format)) return 5;
  // Most of a large HTML, PDF or office file is its pictures.
  return format === "html" ? 50 : 200;
}

// People expect these to be searched, so unlike images they are reported as skipped.
const OTHER_DOCUMENTS = /\.(docm?|pptm?|xls[mb]?|od[ps]|rtf|mht(ml)?|rst|adoc)$/i;

export function formatOf(path: string): Format | undefined {
  return FORMATS.get(extname(path).toLowerCase());
}

/** The type of a page's text, or nothing for a file that is not a page. */
export function mimeTypeOf(path: string): string | undefined {
  const format = formatOf(path);
  return format && (format === "text" ? "text/plain" : "text/markdown");
}

export function isDocument(path: string): boolean {
  return formatOf(path) !== undefined || OTHER_DOCUMENTS.test(path);
}

const SIGNATURES: [start: RegExp, rightFor: Format[], problem: string][] = [
  [/^%PDF-\d\.\d\s*(?:%|\d+ \d+ obj)/, ["pdf"], "it is really a PDF; rename it to end in .pdf"],
  [
    /^PK\x03\x04/,
    ["docx", "pptx", "xlsx", "odt"],
    "it is really a ZIP archive or an Office file; if it is one, rename it to end in .docx, .pptx, .xlsx or .odt",
  ],
  [
    // Office keeps an encrypted file in the container of its old format.
    /^\xd0\xcf\x11\xe0/,
    [],
    "it has a password or is in Word's old format, or PowerPoint's or Excel's; save it as .docx, .pptx or .xlsx with no password",
  ],
  [/^\{\\rtf1/, [], "it is really RTF; save it as .docx"],
  [
    /^(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)/i,
    ["html", "markdown", "text"],
    "it is really a web page; download it again, or rename it to end in .html",
  ],
];

/** Throws if the bytes are plainly of another format than the file's name says. */
export function checkSignature(bytes: Buffer, format: Format): void {
  const start = bytes.toString("latin1", 0, 200);
  for (const [signature, rightFor, problem] of SIGNATURES) {
    if (!rightFor.includes(format) && signature.test(start)) throw new Error(problem);
  }
}

export interface PageText {
  text: string;
  /** The encoding that the file was read in, if that is not Unicode. */
  encoding?: string;
}

/** A file's text, the same in whichever encoding and with whichever line ends it was saved. */
export async function readPlain(bytes: Buffer, declared?: string): Promise<PageText> {
  const encoding = declared ?? (await detectEncoding(bytes));
  const text = await decodeText(bytes, encoding);
  // Some exports pad a file with zeros, and DOS ends one with Ctrl-Z. Neither makes it binary.
  let end = text.length;
  while (text[end - 1] === "\0" || text[end - 1] === "\x1a") end--;
  const content = text.slice(0, end);

  const controls = content.slice(0, 8000).match(/(?!\s)\p{Cc}/gu)?.length ?? 0;
  if (controls > 2 + Math.min(end, 8000) / 20) throw new Error("it is not text");
  const lines = content.replaceAll("\0", "").replace(/\r\r\n|\r\n?/g, "\n");
  return { text: lines, encoding: legacyName(encoding) };
}
