// The text that a workbook's cell shows. SheetJS gives each cell's value, but not its font, and it
// misreads a few forms, so the file is first rewritten to carry those through it.
import { type CellObject, type Comment, SSF, utils } from "@e965/xlsx";
import { type Document, isTag } from "domhandler";
import { DomUtils } from "htmlparser2";
import { format, isDateFormat } from "numfmt";
import { joinRuns, positionMarks } from "../converted.ts";
import { cellText } from "./grid.ts";
import { all, attribute, child, isOn, nameOf, parseXml } from "./parts.ts";

export interface CellStyle {
  /** Its number format, unless that is General. */
  pattern?: string;
  isStruck: boolean;
}

const DATE = "yyyy-mm-dd";
// The built-in formats that depend on the reader's country, so that the file does not spell them out.
const LOCAL_FORMATS: [ids: RegExp, pattern: string][] = [
  [/^(?:5|6|42)$/, "$#,##0;($#,##0)"],
  [/^(?:7|8|44)$/, "$#,##0.00;($#,##0.00)"],
  [/^41$/, "#,##0;(#,##0)"],
  [/^43$/, "#,##0.00;(#,##0.00)"],
  [/^31$/, 'yyyy"年"m"月"d"日"'],
  [/^(?:14|2[7-9]|30|36|5[0-478]|7[1-4]|81)$/, DATE],
  [/^(?:22|77)$/, `${DATE} hh:mm`],
  // Some of these are times in Chinese, and dates in Japanese.
  [/^(?:3[2-5]|5[56]|7[56])$/, `[<1]h:mm:ss;${DATE}`],
];
const DAYS_FROM_1900_TO_1904 = 1462;

// Each run of a text in several fonts begins with one of these, which Unicode leaves unassigned.
const RUN = { struck: "\ufdd0", plain: "\ufdd1", asCell: "\ufdd2" };
const RUN_START = /(?=[\ufdd0-\ufdd2])/;
const STRING = /<((?:\w+:)?(?:si|is|text))>((?:(?!<\1>).)*?)<\/\1>/gs;
const HAS_RUNS = /<(?:\w+:)?r>/;

export function cellStyles(styles: Document): CellStyle[] {
  const own = new Map(
    all(all(styles, "numFmts")[0], "numFmt").map(({ attribs: a }) => [a.numFmtId, a.formatCode]),
  );
  const fonts = all(all(styles, "fonts")[0], "font");
  return all(all(styles, "cellXfs")[0], "xf").map(
    ({ attribs: { numFmtId = "0", fontId = "0" } }) => {
      const pattern: string | undefined =
        own.get(numFmtId) ??
        LOCAL_FORMATS.find(([ids]) => ids.test(numFmtId))?.[1] ??
        SSF.get_table()[Number(numFmtId)];
      return {
        pattern: /^(?:general|@)?$/i.test(pattern ?? "") ? undefined : pattern,
        isStruck: isOn(child(fonts[Number(fontId)], "strike")),
      };
    },
  );
}

/** Of a cell's style, SheetJS gives only the fill. So in this part, each style's fill is its number. */
export function numberedStyles(styles: CellStyle[]): Buffer {
  const fills = styles.map((_, i) => `<fill><patternFill patternType="${i}"/></fill>`).join("");
  const formats = styles.map((_, i) => `<xf numFmtId="0" fillId="${i}"/>`).join("");
  return Buffer.from(
    `<styleSheet><fills>${fills}</fills><cellXfs>${formats}</cellXfs></styleSheet>`,
  );
}

/** Rewrites a part that holds cells, strings or comments. */
export function preprocessCells(xml: Buffer): Buffer {
  const original = xml.toString();
  // SheetJS misreads some references to characters outside ASCII.
  const source = original.replace(/&#(x[\da-f]{2,5}|\d{3,6});/gi, (reference, digits) => {
    const code = Number(`0${digits}`);
    return code > 127 ? String.fromCodePoint(code) : reference;
  });
  const result = HAS_RUNS.test(source)
    ? source.replace(STRING, (whole, tag, content) =>
        HAS_RUNS.test(content) ? `<${tag}><t>${flattenRuns(content)}</t></${tag}>` : whole,
      )
    : source;
  return result === original ? xml : Buffer.from(result);
}

function flattenRuns(xml: string): string {
  const runs = parseXml(xml)
    .children.filter(isTag)
    .filter((run) => /^[rt]$/.test(nameOf(run)));
  const texts = runs.map((run) => {
    const font = child(run, "rPr");
    const text = DomUtils.textContent(nameOf(run) === "t" ? run : all(run, "t"));
    const position = { superscript: 1, subscript: -1 }[attribute(child(font, "vertAlign")) ?? ""];
    const [before, after] = positionMarks(text, position ?? 0);
    const ownKind = isOn(child(font, "strike")) ? RUN.struck : RUN.plain;
    return (font ? ownKind : RUN.asCell) + before + text + after;
  });
  return texts.join("").replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** A text that `preprocessCells` may have rewritten, with `~~` around what is struck out. */
function withStrikes(text: string, isCellStruck = false): string {
  const runs = text.split(RUN_START).map((run) => ({
    text: run.replace(/^[\ufdd0-\ufdd2]/, ""),
    isStruck: run.startsWith(RUN.struck) || (isCellStruck && !run.startsWith(RUN.plain)),
  }));
  return cellText(joinRuns(runs));
}

/** SheetJS gives a threaded comment as its bytes of XML. */
export function commentText({ t: text = "", T: isThreaded }: Comment): string {
  return withStrikes(
    isThreaded ? DomUtils.textContent(parseXml(Buffer.from(text, "latin1"))) : text,
  );
}

export function shownIn(cell: CellObject, styles: CellStyle[], isFrom1904: boolean): string {
  const { pattern, isStruck } = styles[Number(cell.s?.patternType)] ?? {};
  return withStrikes(formatted(cell, pattern, isFrom1904), isStruck);
}

function formatted(cell: CellObject, pattern: string | undefined, isFrom1904: boolean): string {
  const value = cell.v;
  if (cell.f && !value) return `=${cell.f}`;
  if (cell.t === "e") return utils.format_cell(cell) || "#N/A";
  if (value === undefined) return "";
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  // Excel keeps 15 digits, so 0.1 + 0.2 shows as 0.3.
  const plain = String(typeof value === "number" ? Number(value.toPrecision(15)) : value);
  if (!pattern) return plain;
  const options = { throws: false, invalid: plain, overflow: plain };
  const show = (shown: unknown): string => format(pattern, shown, options).trim();
  if (typeof value !== "number") return show(value);
  // An elapsed time, such as `[h]:mm`, counts from no date.
  if (isFrom1904 && isDateFormat(pattern) && !/\[[hms]+\]/i.test(pattern))
    return show(value + DAYS_FROM_1900_TO_1904);
  // Some formats tell a negative number only by its colour.
  const lacksSign = value < 0 && /[1-9]/.test(show(value)) && show(value) === show(-value);
  return (lacksSign ? "-" : "") + show(value);
}
