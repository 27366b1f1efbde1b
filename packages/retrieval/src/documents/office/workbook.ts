// Reads a workbook with SheetJS, which keeps only the cells that are there, however far apart.
import { type CellObject, read, utils, type WorkSheet } from "@e965/xlsx";
import { type Element, isTag } from "domhandler";
import { type Converted, checkTextLength, heading, repeated } from "../converted.ts";
import { cellStyles, commentText, numberedStyles, preprocessCells, shownIn } from "./cells.ts";
import { gridBlocks, usedColumns } from "./grid.ts";
import { omissionsIn, otherText, paragraphsOf } from "./missed.ts";
import {
  all,
  attribute,
  child,
  isOn,
  type OfficeFile,
  type Parts,
  pack,
  parseXml,
  refusal,
  relatedTo,
  rewriteAll,
  unpack,
} from "./parts.ts";
import { shapes } from "./slides.ts";

const HIDDEN =
  "its hidden sheets, rows or columns are left out; unhide any that should be searched, or delete them";
const STRUCK_BY_RULE =
  "a conditional format may strike out cells that are read as current; strike them out by hand";

const HOLDS_TEXT = /sheet|strings|comment/i;
const CELLS = /<(?:\w+:)?sheetData>(?:.*<\/(?:\w+:)?sheetData>|.*)/s;
// A program that writes formulas gives them no result, or 0 with a request to work them all out.
const UNCALCULATED =
  /fullCalcOnLoad="[1t]|<(\w+:|)c\b(?![^<>]*t="str")[^<>]*>\s*<\1f\b[^<>]*>[^<]+<\/\1f>\s*(?:<\1v ?\/>|<\1v><\/\1v>)?\s*<\/\1c>/;
// A name that nobody chose says less than the file's.
const DEFAULT_NAME =
  /^(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|planilha|blad|arkusz|лист|シート|工作表) ?\d*$/i;

export function readWorkbook(bytes: Buffer): Converted {
  try {
    return readSheets({ parts: unpack(bytes), omissions: new Set() });
  } catch (cause) {
    throw refusal(cause, "xlsx");
  }
}

function readSheets(file: OfficeFile): Converted {
  const { parts, omissions } = file;
  const main = relatedTo(parts, "", /^officeDocument$/)[0]?.path ?? "xl/workbook.xml";
  const stylesPath = relatedTo(parts, main, /^styles$/)[0]?.path ?? "xl/styles.xml";
  const stylesPart = parseXml(parts.get(stylesPath));
  const styles = cellStyles(stylesPart);
  const ruleFormats = all(all(stylesPart, "dxfs")[0], "dxf");
  const paths = new Map(relatedTo(parts, main, /^worksheet$/).map(({ id, path }) => [id, path]));

  for (const [name, xml] of parts) if (HOLDS_TEXT.test(name)) parts.set(name, preprocessCells(xml));
  parts.set(stylesPath, numberedStyles(styles));
  // Without its theme, SheetJS takes a default one. It refuses some that other programs write.
  for (const { path } of relatedTo(parts, main, /^theme$/)) parts.delete(path);
  const book = read(pack(parts), {
    dense: true,
    cellStyles: true,
    cellFormula: [...parts.values()].some((xml) => UNCALCULATED.test(xml.toString())),
    cellHTML: false,
    cellText: false,
  });
  const show = (cell: CellObject): string =>
    shownIn(cell, styles, !!book.Workbook?.WBProps?.date1904);

  const entries: { name?: string; id?: string; Hidden?: number }[] = book.Workbook?.Sheets ?? [];
  const others: string[][] = [];
  const blocks = entries.flatMap(({ name = "", id, Hidden: isHidden }) => {
    const [sheet, path] = [book.Sheets[name], paths.get(id)];
    // A chart's own sheet only draws the cells of the others.
    if (sheet?.["!type"] || (!sheet && !path)) return [];
    if (!sheet) {
      omissions.add(`its sheet ${JSON.stringify(name)} is damaged; save it again`);
      return [];
    }
    if (isHidden) {
      if (sheet["!data"]?.length) omissions.add(HIDDEN);
      return [];
    }

    const xml = parts.get(path ?? "") ?? Buffer.alloc(0);
    const settings = parseXml(xml.toString().replace(CELLS, "<sheetData/>"));
    for (const omission of omissionsIn(xml, settings)) omissions.add(omission);
    const strikes = ({ attribs }: Element): boolean =>
      isOn(child(ruleFormats[Number(attribs.dxfId)], "font", "strike"));
    if (all(settings, "cfRule").some(strikes)) omissions.add(STRUCK_BY_RULE);

    const filters = filteredRows(parts, path ?? "", settings.children.find(isTag));
    const { rows, columns, comments, hasHidden } = shownCells(sheet, show, filters);
    if (hasHidden) omissions.add(HIDDEN);
    others.push(comments, textBoxes(file, path ?? ""));
    const grid = gridBlocks(rows, columns);
    return grid.length > 0 && entries.length > 1 ? [heading(2, name), ...grid] : grid;
  });

  const name = entries.length === 1 ? entries[0]?.name : undefined;
  return {
    title: DEFAULT_NAME.test(name ?? "") ? undefined : name,
    markdown: [...blocks, ...otherText(others.flat())].join("\n\n"),
    omissions: [...omissions],
  };
}

/** The first and last row of each range that a filter is at work on: the sheet's own, or a table's. */
function filteredRows(parts: Parts, path: string, root: Element | undefined): [number, number][] {
  // An advanced filter leaves no range behind.
  const isAdvanced = isOn(child(root, "sheetPr"), "filterMode") && !child(root, "autoFilter");
  const tables = relatedTo(parts, path, /^table$/).map((table) =>
    child(parseXml(parts.get(table.path)), "table"),
  );
  const ranges = [root, ...tables].flatMap((holder): [number, number][] => {
    const filter = child(holder, "autoFilter");
    if (!all(filter, "filterColumn").some((column) => column.children.some(isTag))) return [];
    const { s, e } = utils.decode_range(attribute(filter, "ref") ?? "");
    return [[s.r, e.r]];
  });
  return isAdvanced && ranges.length === 0 ? [[0, Number.POSITIVE_INFINITY]] : ranges;
}

/** The rows and columns that have text and are not hidden. A filter is only a view, and hides none. */
function shownCells(
  sheet: WorkSheet,
  show: (cell: CellObject) => string,
  filters: [number, number][],
): { rows: string[][]; columns: number[]; comments: string[]; hasHidden: boolean } {
  const isRowShown = (y: number): boolean => {
    const { hidden, hpt: height } = sheet["!rows"]?.[y] ?? {};
    return (!hidden && height !== 0) || filters.some(([first, last]) => first <= y && y <= last);
  };
  const isColumnShown = (x: number): boolean => {
    const { hidden, width } = sheet["!cols"]?.[x] ?? {};
    return !hidden && width !== 0;
  };

  const texts = new Map<number, string[]>();
  const comments: string[] = [];
  let hasHidden = false;
  let characters = 0;
  for (const [y, cells] of entriesOf<CellObject[]>(sheet["!data"] ?? [])) {
    const row: string[] = [];
    for (const [x, cell] of entriesOf(cells)) {
      const text = show(cell);
      if (text) row[x] = text;
      const isShown = isRowShown(y) && isColumnShown(x);
      hasHidden ||= !isShown && text !== "";
      if (!isShown) continue;
      // A small file can show one long string in any number of cells.
      characters += text.length;
      checkTextLength(characters);
      if (cell.c) comments.push(...cell.c.map(commentText).filter(Boolean));
    }
    if (row.length > 0) texts.set(y, row);
  }

  const used = usedColumns(texts.values());
  const lastRow = (sheet["!data"]?.length ?? 0) - 1;
  for (const { s: start, e: end } of sheet["!merges"] ?? []) {
    const text = repeated(texts.get(start.r)?.[start.c] ?? "");
    const covered = used.filter((x) => start.c <= x && x <= end.c);
    for (let y = start.r; y <= Math.min(end.r, lastRow); y++) {
      const row = texts.get(y);
      if (row) for (const x of covered) if (x > start.c || y > start.r) row[x] = text;
    }
  }

  const rows = [...texts].filter(([y]) => isRowShown(y)).map(([, row]) => row);
  return { rows, columns: used.filter(isColumnShown), comments, hasHidden };
}

/** The items of a sparse array, with their places. */
function entriesOf<T>(items: T[]): [number, T][] {
  return Object.entries(items).map(([place, item]) => [Number(place), item]);
}

function textBoxes(file: OfficeFile, sheet: string): string[] {
  return relatedTo(file.parts, sheet, /^drawing$/).flatMap(({ path }) => {
    const drawing = parseXml(file.parts.get(path));
    rewriteAll(drawing, shapes(file));
    return paragraphsOf(drawing);
  });
}
