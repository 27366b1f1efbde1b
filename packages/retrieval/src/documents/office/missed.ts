// Checks a library's work against the file, so that no text is lost in silence.
import { type Document, isTag, isText, type ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";
import { heading, joinRuns, paragraph, type Run } from "../converted.ts";
import { nameOf, STRUCK } from "./parts.ts";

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

const PARAGRAPH = /^[ph]$/;
// The second copy of a drawing, and numbers that count notes or slides.
const NOT_TEXT = /^(?:Fallback|note-citation|fld)$/;
const SPACE = /^(?:tab|ptab|br|cr|s|line-break|\w+noteReference|note|drawing|pict|frame)$/;
const WORD = /[\p{L}\p{N}]+/gu;
// The marks of Markdown, the numbers of notes, and the addresses of links.
const NOT_WORDS = /\p{Cf}|~~|`|(?<=\[)\d+(?=\])|(?<=\]\()[^\s)]{1,300}/gu;
// All that a footer often says. Any other number, such as a date or a version, is the author's.
const PAGE_NUMBER =
  /^[-– ]*(?:(?:p|pg|page|p[aá]gina|seite)\.? ?)?\d{1,3}(?: ?(?:\/|of|de|di|sur|von) ?\d{1,3})?[-– ]*$/i;

/** What a part holds that can't be read, each with what to do about it. */
export function omissionsIn(xml: Buffer, part: Document): string[] {
  const unread = UNREAD.filter(([names]) =>
    DomUtils.existsOne((element) => names.test(element.name) || names.test(nameOf(element)), part),
  ).map(([, omission]) => omission);
  // The parser would close what was left open, and say nothing.
  const root = part.children.find(isTag);
  const isTruncated = root?.children.length && !xml.subarray(-4096).includes(`</${root.name}`);
  return isTruncated ? ["its text is cut short; save it again", ...unread] : unread;
}

export function paragraphsOf(part: ParentNode, isMargin = false): string[] {
  const paragraphs: string[] = [];
  const read = (node: ParentNode): Run[] => {
    const name = isTag(node) ? nameOf(node) : "";
    if (NOT_TEXT.test(name)) return [];
    // Word and PowerPoint keep all text in `t`, and spaces elsewhere only lay out the XML.
    const isLaidOut = name !== "t" && isTag(node) && !node.name.startsWith("text:");
    const runs = node.children.flatMap((child) => {
      if (isTag(child)) return read(child);
      if (!isText(child) || isLaidOut) return [];
      return { text: child.data.replaceAll(STRUCK, ""), isStruck: child.data.includes(STRUCK) };
    });
    if (PARAGRAPH.test(name)) paragraphs.push(joinRuns(runs).replace(/\s+/g, " ").trim());
    return PARAGRAPH.test(name) || SPACE.test(name) ? [{ text: " ", isStruck: false }] : runs;
  };
  read(part);
  return paragraphs.filter((text) => text && !(isMargin && PAGE_NUMBER.test(text)));
}

/** The paragraphs that have a word, or two words in a row, which the converted text lacks. */
export function missedParagraphs(paragraphs: string[], converted: string): string[] {
  const phrasesOf = (text: string): string[] => {
    const words = text.replace(NOT_WORDS, "").match(WORD) ?? [];
    return words.flatMap((word, i) => (i ? [word, `${words[i - 1]} ${word}`] : word));
  };
  const known = new Set(phrasesOf(converted));
  return paragraphs.filter((text) => phrasesOf(text).some((phrase) => !known.has(phrase)));
}

/** The blocks of a last section, for paragraphs that have no place in the body. */
export function otherText(paragraphs: string[]): string[] {
  if (paragraphs.length === 0) return [];
  return [heading(2, "Other text"), ...[...new Set(paragraphs)].map(paragraph)];
}
