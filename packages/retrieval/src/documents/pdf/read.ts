import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import * as z from "zod";
import { type Converted, checkTextLength } from "../converted.ts";
import { addFields } from "./fields.ts";
import { type Line, linesOf } from "./lines.ts";
import { toMarkdown } from "./markdown.ts";
import type { Page, Pdf } from "./page.ts";
import { findRunningLines } from "./running-lines.ts";

const MAX_PAGES = 5000;
const DAMAGED = "it is damaged, cut short or not a PDF; download or export it again";
// A PDF stores such a line as it is drawn, from the left, and PDF.js can only guess at the rest.
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]{2}/u;

const properties = z
  .object({ Title: z.string().optional(), IsXFAPresent: z.boolean().optional() })
  .catch({});

export async function readPdf(bytes: Buffer): Promise<Converted> {
  // PDF.js would read what is left of a file that was cut short, and say nothing of the rest.
  const end = bytes.lastIndexOf("%%EOF");
  if (end < 0 || bytes.includes(" obj", end)) throw new Error(DAMAGED);

  // Some Chinese, Japanese and Korean fonts need Adobe's character tables, which are not bundled.
  // Without its table, PDF.js drops or garbles a font's text in silence.
  let lacksTable = false;
  class NoOutsideData {
    async fetch({ kind }: { kind: string }): Promise<never> {
      lacksTable ||= kind === "cMapUrl";
      throw new Error("not bundled");
    }
  }

  const open = (maxImageSize?: number): Promise<Pdf> =>
    getDocumentProxy(new Uint8Array(bytes), {
      // Its messages would go to the console, and stdout is the MCP channel.
      verbosity: 0,
      BinaryDataFactory: NoOutsideData,
      maxImageSize,
    }).catch(explain);

  // Decoding the pictures would take most of the time.
  const pdf = await open(0);
  try {
    const pages = await readPages(pdf);
    if (lacksTable) {
      throw new Error(
        "its East Asian fonts can't be decoded; print it to a new PDF from a browser",
      );
    }
    const { all, repeats } = findRunningLines(pages);
    checkLegible(pages.flat().filter((line) => !all.has(line)));

    const { info } = await pdf.getMetadata().catch(explain);
    const markdown = toMarkdown(pages.map((lines) => lines.filter((line) => !repeats.has(line))));
    const { Title: title, IsXFAPresent: isXfa } = properties.parse(info);
    const bare = pages.flatMap((lines, i) => (lines.every((line) => all.has(line)) ? i + 1 : []));
    const scan = bare.length > 0 && (await firstPicture(await open(), bare).catch(explain));
    const rightToLeft =
      1 + pages.findIndex((lines) => lines.some(({ text }) => RIGHT_TO_LEFT.test(text)));
    const omissions = [
      rightToLeft &&
        `page ${rightToLeft} is the first with right-to-left text, whose letters, words and numbers may be out of order; use the document that it was made from`,
      scan &&
        `page ${scan} is the first with a picture and no text; run text recognition (OCR) on the file`,
      isXfa && "it is an XFA form, whose fields may not be on its pages; print it to a new PDF",
    ].filter((omission) => typeof omission === "string");
    return { title, markdown, omissions };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

async function readPages(pdf: Pdf): Promise<Line[][]> {
  if (pdf.numPages > MAX_PAGES) {
    throw new Error(`it is over the limit of ${MAX_PAGES} pages; split it`);
  }
  const pages: Line[][] = [];
  let characters = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    const lines = await pdf.getPage(number).then(readPage).catch(explain);
    pages.push(lines);
    for (const { text } of lines) characters += text.length;
    checkTextLength(characters);
  }
  return pages;
}

async function readPage(page: Page): Promise<Line[]> {
  const lines = await linesOf(page);
  await addFields(page, lines);
  page.cleanup();
  return lines;
}

/** The first of these pages that draws a picture. The others are blank. */
async function firstPicture(pdf: Pdf, pages: number[]): Promise<number | undefined> {
  const { OPS } = await getResolvedPDFJS();
  const painting = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  try {
    for (const number of pages) {
      const { fnArray } = await (await pdf.getPage(number)).getOperatorList();
      if (fnArray.some((operation) => painting.includes(operation))) return number;
    }
    return undefined;
  } finally {
    await pdf.loadingTask.destroy();
  }
}

function checkLegible(lines: Line[]): void {
  const text = lines.map((line) => line.text).join("");
  // A font that doesn't say which letters its shapes are gives control and private characters.
  const unknown = text.length - text.replace(/[\p{Cc}\p{Co}\uFFFD]/gu, "").length;
  if (unknown > text.length / 4) {
    throw new Error(
      "its fonts don't say which letters they draw; run text recognition (OCR) on it",
    );
  }
  if (!/\p{L}/u.test(text)) {
    throw new Error("it has no text; if it is a scan, run text recognition (OCR) on it");
  }
}

function explain(cause: unknown): never {
  const isLocked = cause instanceof Error && cause.name === "PasswordException";
  throw new Error(isLocked ? "it has a password; save a copy without one" : DAMAGED, { cause });
}
