// Writes the cells of a worksheet or a CSV file as Markdown.
import { checkTextLength, paragraph, repeated, table } from "../converted.ts";

const MAX_TITLE_ROWS = 5;
const MAX_EMPTY_COLUMNS = 5;

export function cellText(text: string): string {
  return text
    .replace(/[\u00ad\u200b]|(?!\s)\p{Cc}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** The columns in which a row has text and the empty ones between them, of which a wide gap gets only one. */
export function usedColumns(rows: Iterable<string[]>): number[] {
  const filled = new Set<number>();
  // A row with one cell far to the right is sparse, and only its keys are quick to go through.
  for (const cells of rows) {
    for (const [x, text] of Object.entries(cells)) if (text) filled.add(Number(x));
  }
  const sorted = [...filled].sort((a, b) => a - b);
  return sorted.flatMap((x, i) => {
    const gap = x - (sorted[i - 1] ?? x - 1) - 1;
    const kept = gap > MAX_EMPTY_COLUMNS ? 1 : gap;
    return Array.from({ length: kept + 1 }, (_, j) => x - kept + j);
  });
}

/** The blocks of these rows, in these columns. */
export function gridBlocks(rows: string[][], columns: number[]): string[] {
  checkTextLength(rows.length * columns.length * " | ".length);
  const grid = rows
    .map((cells) => columns.map((x) => cells[x] ?? ""))
    .filter((cells) => cells.some(Boolean));
  if (columns.length < 2) return grid.flat().map(paragraph);

  // Each piece of a long table is led by its first row, which must be the header and not a title.
  const isTitle = ([first = "", ...rest]: string[]): boolean =>
    /\p{L}/u.test(first) && rest.every((text) => !text || text === repeated(first));
  const header = grid.findIndex((cells) => !isTitle(cells));
  const hasNames = new Set(grid[header]?.filter(Boolean)).size > 1;
  const hasTitles = hasNames && header <= MAX_TITLE_ROWS && header < grid.length - 1;
  const titles = grid.splice(0, hasTitles ? header : 0);
  return [...titles.map(([title = ""]) => paragraph(title)), table(grid)];
}
