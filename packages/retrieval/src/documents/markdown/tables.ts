// Cuts a section so that each piece of a table, written with bars or in HTML, has the header.
import { isTag } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";
import { table } from "../converted.ts";
import { BREAKS, MAX_CHUNK_CHARACTERS, splitText } from "../split.ts";
import { type Block, blocksOf } from "./parse.ts";
import { strikeBySentence } from "./struck.ts";

interface Table {
  start: number;
  /** Where the rows below its header start. */
  body: number;
  end: number;
  header: string;
}

// Rows that don't begin with a bar, but not the first or the rule above it.
const OTHER_ROWS = /(?<=\n)(?<!^[ |:-]+\n)(?![ |:-]+$)(?= *<tr\b|[^\n]*\|)/m;
const ROW_BREAKS = BREAKS.toSpliced(2, 0, OTHER_ROWS);
const MAX_HEADER_CHARACTERS = 1500;

/** As `splitText`, but a passage that begins within a table is led by that table's header. */
export function splitMarkdown(source: string): string[] {
  const text = strikeBySentence(source);
  const mayCutTable = text.length > MAX_CHUNK_CHARACTERS && /\||<table/.test(text);
  const tables = mayCutTable ? tablesOf(text) : [];
  if (tables.length === 0) return splitText(text);

  const passages: string[] = [];
  let next = 0;
  let start = 0;
  const cut = (stretch: string, limit: number): void => {
    for (const passage of splitText(stretch, ROW_BREAKS, limit)) {
      while ((tables[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next++;
      const table = tables[next];
      const header = table && table.start < start ? headerAt(table, start) : "";
      if (header.length + passage.length > MAX_CHUNK_CHARACTERS) {
        cut(passage, MAX_CHUNK_CHARACTERS - header.length);
      } else {
        const end = start + passage.length;
        if (!table || !isOnlyHeader(table, start, end)) passages.push(header + passage);
        start = end;
      }
    }
  };
  cut(text, MAX_CHUNK_CHARACTERS);
  return passages;
}

/** Such a passage is not needed, since the next begins with the same words. */
function isOnlyHeader(table: Table, start: number, end: number): boolean {
  const isCarried = table.body < table.end && table.header.length <= MAX_HEADER_CHARACTERS;
  return isCarried && table.start <= start && end <= table.body;
}

function headerAt({ header, body }: Table, start: number): string {
  // A passage that begins above the body has the rule already.
  const [names = ""] = header.split("\n", 1);
  return `${(start < body ? names : header).slice(0, MAX_HEADER_CHARACTERS).toWellFormed()}\n`;
}

function tablesOf(text: string): Table[] {
  const blocks = blocksOf(text);
  const barred = blocks.flatMap(({ type, start, end }) => {
    if (type !== "table") return [];
    const [names = "", rule = ""] = text.slice(start, end).split("\n", 2);
    const header = `${names}\n${rule.replace(/-{4,}/g, "---")}`.replace(/ +/g, " ");
    return { start, body: start + names.length + rule.length + 2, end, header };
  });
  return [...barred, ...htmlTables(text, blocks)].sort((a, b) => a.start - b.start);
}

/** The outermost ones whose first row has a header cell. */
function htmlTables(text: string, blocks: Block[]): Table[] {
  // Fenced code, which lies between the blocks, is blanked out.
  let html = "";
  for (const { start, end } of text.includes("<table") ? blocks : []) {
    if (start >= html.length) html += " ".repeat(start - html.length) + text.slice(start, end);
  }
  const page = parseDocument(html, { withStartIndices: true, withEndIndices: true });
  let covered = 0;
  return DomUtils.getElementsByTagName("table", page).flatMap((element) => {
    const [start, end] = [element.startIndex ?? 0, element.endIndex ?? 0];
    if (start < covered) return [];
    covered = end;
    const [head, next] = DomUtils.getElementsByTagName("tr", element, true, 2);
    const cells = head?.children.filter(isTag) ?? [];
    if (!next || !cells.some(({ name }) => name === "th")) return [];
    const names = cells.map((cell) => DomUtils.textContent(cell).replace(/\s+/g, " ").trim());
    // The body begins with the indent of its first row.
    const row = next.startIndex ?? 0;
    const body = Math.min(row, text.slice(0, row).trimEnd().length + 1);
    return { start, body, end, header: table([names]) };
  });
}
