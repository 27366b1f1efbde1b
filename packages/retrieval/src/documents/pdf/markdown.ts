// Makes paragraphs and headings of a PDF's lines, going by their spacing and the size of their type.
import { heading, pageMark, paragraph, table } from "../converted.ts";
import { COLUMN_GAP, type Line } from "./lines.ts";
import { findTables, type Table } from "./tables.ts";
import { unwrapper, WRAP } from "./unwrap.ts";

interface Block {
  /** With `WRAP` where a line ended only because it was full. */
  text: string;
  size: number;
}

const HEADING_SIZE = 1.12;
const NARROWEST_COLUMN = 15;
const MAX_HEADING_CHARACTERS = 200;
// Word draws its bullets with a symbol font's private characters.
const BULLET = /^[•◦▪■●○‣\uf000-\uf0ff] ?/;
const LIST_ITEM = /^(?:[•◦▪■●○‣\uf000-\uf0ff]|(?:[-*]|\d{1,2}[.)]) )/;
const SENTENCE_OR_CONTENTS_ENTRY = /(?:[.。]|\| \d+)$/;
const FIRST_WORD = /^(?:[\u2e80-\u9fff]|\S+)/;

export function toMarkdown(pages: Line[][]): string {
  const bodySize = weightedMode(pages.flat().map((line) => [line.size, line.text.length]));
  const spacing = usualSpacing(pages, bodySize);
  let open: Table | undefined;
  const blocks = pages.map((lines) => {
    const tables = findTables(lines, open);
    open = tables.find((found) => lines.slice(-2).some((line) => line === found.lines.at(-1)));
    let from = 0;
    const upToLast = tables.flatMap((found) => {
      const start = lines.indexOf(found.lines[0] as Line, from);
      const above = blocksOf(lines.slice(from, start), spacing);
      from = start + found.lines.length;
      return [...above, { text: table(found.rows), size: 0 }];
    });
    return [...upToLast, ...blocksOf(lines.slice(from), spacing)];
  });
  const unwrap = unwrapper(blocks.flat().map(({ text }) => text));

  const isHeading = ({ text, size }: Block): boolean =>
    size >= bodySize * HEADING_SIZE &&
    text.length <= MAX_HEADING_CHARACTERS &&
    /\p{L}/u.test(text) &&
    !SENTENCE_OR_CONTENTS_ENTRY.test(text);
  const headings = blocks.flat().filter(isHeading);
  const sizes = [...new Set(headings.map(({ size }) => size))].sort((a, b) => b - a).slice(0, 5);

  const write = (block: Block): string => {
    const text = unwrap(block.text).replace(/(?!\n)[\p{Cc}\u00ad]/gu, "");
    if (!isHeading(block)) return paragraph(text);
    const words = text.replaceAll("\n", " ").replaceAll(COLUMN_GAP, " ");
    return heading(sizes.indexOf(block.size) + 1 || 6, words);
  };
  return blocks.flatMap((page, i) => [pageMark(i + 1), ...page.map(write)]).join("\n\n");
}

function blocksOf(lines: Line[], spacing: number): Block[] {
  const groups: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    const above = lines[i - 1];
    const step = above?.size === line.size ? stepBetween(above, line) : 0;
    if (step > 0 && step < spacing * 1.2) groups.at(-1)?.push(line);
    else groups.push([line]);
  }

  return groups.map((group) => {
    const edge = group.reduce((most, { right }) => Math.max(most, right), 0);
    const texts = group.map((line, i) => {
      const next = group[i + 1];
      const end = next ? (wraps(line, next, edge) ? WRAP : "\n") : "";
      return line.text.replace(BULLET, "- ") + end;
    });
    return { text: texts.join(""), size: group[0]?.size ?? 0 };
  });
}

/** Whether the line ended only because the next word would not fit before the edge. */
function wraps(line: Line, next: Line, edge: number): boolean {
  if (LIST_ITEM.test(next.text) || next.text.includes(COLUMN_GAP)) return false;
  if (/\p{L}[-\u2010\u00ad]$/u.test(line.text)) return true;
  // Among lines that are all short, as in an address, the longest is at no edge.
  if (line.right - line.left < NARROWEST_COLUMN * line.size) return false;
  const letters = FIRST_WORD.exec(next.text)?.[0].length ?? 0;
  const wordWidth = ((next.right - next.left) * letters) / next.text.length;
  return line.right + wordWidth + 2 * line.size > edge;
}

/** From one line of a paragraph to the next, as a multiple of the size of the type. */
function usualSpacing(pages: Line[][], bodySize: number): number {
  const steps = pages.flatMap((lines) =>
    lines.flatMap((line, i): [number, number][] => {
      const above = lines[i - 1];
      // A line that ends a sentence may end a paragraph too.
      if (above?.size !== bodySize || /[.:!?。]$/.test(above.text)) return [];
      return [[Math.round(stepBetween(above, line) * 10) / 10, above.text.length]];
    }),
  );
  return weightedMode(steps.filter(([step]) => step > 0.9 && step < 2.6)) || 1.3;
}

function stepBetween(above: Line, line: Line): number {
  return (line.baseline - above.baseline) / line.size;
}

function weightedMode(weighted: [value: number, weight: number][]): number {
  const totals = new Map<number, number>();
  for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}
