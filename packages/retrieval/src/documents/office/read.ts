// Reads Word, PowerPoint, Excel and OpenDocument files with anydoc, a prebuilt converter, and
// checks its work against the file, so that no text is lost in silence.
import { codeOf } from "@larkspur/platform/errors";
import { isTag, isText, type ParentNode } from "domhandler";
import { zipSync } from "fflate";
import { DomUtils } from "htmlparser2";
import { type Converted, heading, paragraph } from "../converted.ts";
import type { OfficeFormat } from "../formats.ts";
import { toMarkdown } from "../html/markdown.ts";
import { textOf } from "../html/tree.ts";
import { toHtml } from "./html.ts";
import { isTruncated, LimitError, nameOf, parseXml, unpack, writeXml } from "./parts.ts";
import { preprocessorFor } from "./preprocess.ts";

const STYLES = /^(?:word\/|xl\/)?styles\.xml$/;
const MARGINS = /^(?:word\/(?:header|footer)\d*|styles)\.xml$/;
const TEXT =
  /^(?:word\/(?:document|footnotes|endnotes)|ppt\/(?:slides|notesSlides)\/\w+|xl\/(?:worksheets\/\w+|drawings\/\w+|comments[\w/]*|sharedStrings)|content)\d*\.xml$/;

// The elements that are not read, or not in full.
const UNREAD: [name: RegExp, omission: string][] = [
  [
    /^m:(?:m|eqArr|acc|bar|groupChr|limLow|limUpp|sPre)$/,
    "an equation has lost its layout, such as a matrix or an accent; write it out in the text",
  ],
  [/^altChunk$/, "it holds a web page or document that is not merged in; save it again in Word"],
  [
    /^(?:OLEObject|oleObj|oleObject|object-ole|draw:object)$/,
    "it holds an embedded object, such as a workbook or a formula; save that as a file of its own",
  ],
];

// In a workbook, a comment stands where a paragraph would.
const PARAGRAPH = /^(?:p|h|comment)$/;
// The second copy of a drawing, and numbers that count notes or slides.
const NOT_TEXT = /^(?:Fallback|note-citation|fld)$/;
const SPACE = /^(?:tab|ptab|br|cr|s|line-break|\w+noteReference|note|drawing|pict|frame)$/;
const WORD = /[\p{L}\p{N}]+/gu;
// The marks of Markdown, the numbers of notes, and the addresses of links.
const NOT_WORDS = /\p{Cf}|~~|`|(?<=\[)\d+(?=\])|(?<=\]\()[^\s)]{1,300}/gu;
// All that a footer often says. Any other number, such as a date or a version, is the author's.
const PAGE_NUMBER =
  /^[-– ]*(?:(?:p|pg|page|p[aá]gina|seite)\.? ?)?\d{1,3}(?: ?(?:\/|of|de|di|sur|von) ?\d{1,3})?[-– ]*$/i;

export async function readOffice(bytes: Buffer, format: OfficeFormat): Promise<Converted> {
  const anydoc = await import("@firecrawl/anydoc").catch((cause) => {
    const message = "the converter is not installed for this system; save it as .pdf or .html";
    throw Object.assign(new Error(message, { cause }), { code: "ERR_NO_CONVERTER" });
  });
  const explain = (cause: unknown): never => {
    throw cause instanceof LimitError ? cause : new Error(problemOf(cause, format), { cause });
  };
  const { file, paragraphs, omissions } = await prepare(bytes, format).catch(explain);
  const tree = toHtml(await anydoc.toDocument(file, format as never).catch(explain));

  const body = toMarkdown(tree);
  const other = missedParagraphs(paragraphs, `${body} ${textOf(tree)}`).map(paragraph);
  const rest = other.length > 0 ? [heading(2, "Other text"), ...other] : [];
  const markdown = [body, ...rest].join("\n\n").trim();
  if (markdown) return { markdown, omissions };
  throw new Error(
    omissions[0] ?? "it has no text; if it holds scanned pages, run text recognition (OCR) on them",
  );
}

/** The file as the converter should see it, and what the file really holds. */
async function prepare(
  bytes: Buffer,
  format: OfficeFormat,
): Promise<{ file: Uint8Array; paragraphs: string[]; omissions: string[] }> {
  const parts = unpack(bytes);
  const [, styles] = [...parts].find(([name]) => STYLES.test(name)) ?? [];
  const preprocess = preprocessorFor(format, parseXml(styles));
  const paragraphs: string[][] = [];
  const omissions = new Set<string>();

  for (const [name, xml] of parts) {
    if (!TEXT.test(name) && !MARGINS.test(name)) continue;
    const part = parseXml(xml);
    if (isTruncated(xml, part)) omissions.add("its text is cut short; save it again");
    for (const [names, omission] of UNREAD) {
      if (DomUtils.existsOne((e) => names.test(e.name) || names.test(nameOf(e)), part)) {
        omissions.add(omission);
      }
    }
    preprocess(part);
    parts.set(name, writeXml(part));
    paragraphs.push(paragraphsOf(part, MARGINS.test(name)));
  }
  return {
    file: zipSync(Object.fromEntries(parts), { level: 0 }),
    paragraphs: paragraphs.flat(),
    omissions: [...omissions],
  };
}

function problemOf(cause: unknown, format: OfficeFormat): string {
  if (codeOf(cause) === "encrypted") return "it has a password; save a copy without one";
  if (codeOf(cause) === "resourceLimit") {
    return "it is over the limit of 2 million XML nodes, 256 levels or 4 million cells; split it";
  }
  return `it is damaged or of another kind; save it again as .${format}`;
}

function paragraphsOf(part: ParentNode, isMargin: boolean): string[] {
  const paragraphs: string[] = [];
  const read = (node: ParentNode): string => {
    const name = isTag(node) ? nameOf(node) : "";
    if (NOT_TEXT.test(name)) return "";
    // Word and PowerPoint keep all text in `t`, and spaces elsewhere only lay out the XML.
    const isLaidOut = name !== "t" && isTag(node) && !node.name.startsWith("text:");
    const text = node.children
      .map((child) => (isTag(child) ? read(child) : isText(child) && !isLaidOut ? child.data : ""))
      .join("");
    if (!PARAGRAPH.test(name)) return SPACE.test(name) ? " " : text;
    paragraphs.push(text.replace(/\s+/g, " ").trim());
    return " ";
  };
  read(part);
  return paragraphs.filter((text) => !(isMargin && PAGE_NUMBER.test(text)));
}

/** The paragraphs that have a word, or two words in a row, which the converted text lacks. */
function missedParagraphs(paragraphs: string[], converted: string): string[] {
  const phrasesOf = (text: string): string[] => {
    const words = text.replace(NOT_WORDS, "").match(WORD) ?? [];
    return words.flatMap((word, i) => (i ? [word, `${words[i - 1]} ${word}`] : word));
  };
  const known = new Set(phrasesOf(converted));
  return [...new Set(paragraphs)].filter((text) => phrasesOf(text).some((p) => !known.has(p)));
}
