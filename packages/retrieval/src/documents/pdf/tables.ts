// Finds tables among a page's lines, and puts each cell under the heading that it is drawn under.
import type { Cell, Line } from "./lines.ts";

export interface Table {
  lines: Line[];
  columns: Span[];
  rows: string[][];
}

type Span = Pick<Cell, "left" | "right">;

// Between two rows there may be lines with one cell, where a cell wraps or the others are blank.
const MAX_LINES_BETWEEN = 6;
const MAX_COLUMNS = 100;

/** `before` is the table that ends the page before, whose header one at the top of this page takes. */
export function findTables(lines: Line[], before?: Table): Table[] {
  const tables = runsOf(lines).flatMap((run): Table | [] => {
    const columns = columnsOf(run);
    const rows = run.filter(({ cells }) => cells.length > 1).length;
    // Numbered clauses have two columns too, but their text wraps.
    const isTable = columns.length > 2 ? rows > 1 : rows > 2 && rows === run.length;
    if (!isTable || columns.length < 2 || columns.length > MAX_COLUMNS) return [];
    return { lines: run, columns, rows: rowsOf(run, columns) };
  });

  const [first] = tables;
  const header = before?.rows[0];
  // A header or footer may be drawn ahead of it.
  if (before && header && first && lines.slice(0, 2).some((line) => line === first.lines[0])) {
    const places = first.columns.map((span) => before.columns.findIndex((c) => overlap(c, span)));
    if (!places.includes(-1) && new Set(places).size === places.length) {
      const rows = rowsOf(first.lines, before.columns);
      first.columns = before.columns;
      first.rows = String(rows[0]) === String(header) ? rows : [header, ...rows];
    }
  }
  return tables;
}

/** Stretches that begin and end with a line of several cells. */
function runsOf(lines: Line[]): Line[][] {
  const runs: Line[][] = [];
  let last = Number.NEGATIVE_INFINITY;
  for (const [i, line] of lines.entries()) {
    const row = lines[last];
    if (line.cells.length < 2 || line.cells.length > MAX_COLUMNS) continue;
    const between = row && i - last <= MAX_LINES_BETWEEN + 1 ? lines.slice(last + 1, i) : undefined;
    const isCell = (other: Line): boolean =>
      other.size <= line.size &&
      [row, line].every((r) => (r?.cells.filter((cell) => overlap(cell, other)).length ?? 0) < 2);
    const step = Math.abs(line.baseline - (lines[i - 1]?.baseline ?? 0));
    if (between?.every(isCell) && step < 4 * line.size) runs.at(-1)?.push(...between, line);
    else runs.push([line]);
    last = i;
  }
  return runs;
}

function columnsOf(lines: Line[]): Span[] {
  const columns: Span[] = [];
  // The fullest rows come first, so that a cell which spans two columns does not make them one.
  for (const { cells } of lines.toSorted((a, b) => b.cells.length - a.cells.length)) {
    for (const { left, right } of columns.length > MAX_COLUMNS ? [] : cells) {
      const [own, another] = columns.filter((column) => overlap(column, { left, right }));
      if (!own) columns.push({ left, right });
      else if (!another) widen(own, { left, right });
    }
  }
  columns.sort((a, b) => a.left - b.left);

  // A heading that is set to the left may not overlap its figures, which are set to the right.
  const [head, ...body] = lines;
  const has = (line: Line | undefined, column: Span): boolean =>
    line?.cells.some((cell) => overlap(cell, column)) ?? false;
  const isBare = (column: Span): boolean => !body.some((line) => has(line, column));
  const merged: Span[] = [];
  for (const column of columns) {
    const left = merged.at(-1);
    if (left && isBare(left) && !has(head, column)) widen(left, column);
    else merged.push(column);
  }
  return merged;
}

function rowsOf(lines: Line[], columns: Span[]): string[][] {
  const rows: { baseline: number; cells: string[] }[] = [];
  const join = (a = "", b = ""): string => `${a} ${b}`.trim();
  const steps = lines
    .slice(1)
    .flatMap((line, i) =>
      columns[0] && overlap(line, columns[0]) ? line.baseline - (lines[i]?.baseline ?? 0) : [],
    );
  const betweenRows = steps.sort((a, b) => a - b)[steps.length >> 1] ?? 0;
  let previous = { column: 0, baseline: Number.NEGATIVE_INFINITY };

  for (const { cells, baseline, size } of lines) {
    const places = cells.map((cell) =>
      Math.max(
        0,
        columns.findIndex((c) => overlap(c, cell)),
      ),
    );
    const column = Math.min(...places);
    const step = (baseline - previous.baseline) / size;
    // A row is drawn cell by cell, so after a cell that wraps, the next is drawn higher up.
    const wraps = column === previous.column && step < Math.min(1.6, (0.85 * betweenRows) / size);
    const continuesRow = wraps || (column > previous.column && step < 0.5);
    let row = rows.at(-1);
    if (!row || !continuesRow) {
      row = { baseline, cells: columns.map(() => "") };
      rows.push(row);
    }
    while (continuesRow && row.baseline > baseline + size / 2 && rows.length > 1) {
      const below = rows.pop()?.cells ?? [];
      row = rows.at(-1) ?? row;
      row.cells = row.cells.map((text, i) => join(text, below[i]));
    }
    for (const [i, place] of places.entries())
      row.cells[place] = join(row.cells[place], cells[i]?.text);
    previous = { column: Math.max(...places), baseline };
  }
  return rows.map(({ cells }) => cells);
}

function overlap(a: Span, b: Span): boolean {
  return a.left < b.right && b.left < a.right;
}

function widen(span: Span, { left, right }: Span): void {
  span.left = Math.min(span.left, left);
  span.right = Math.max(span.right, right);
}
