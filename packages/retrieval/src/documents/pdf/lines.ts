// A PDF has only runs of letters at places on a page. This gathers them into lines.

import { positionMarks } from "../converted.ts";
import type { Page } from "./page.ts";
import { markStrikes } from "./strikes.ts";

/** Lengths are in points, from the top left of the page as it is shown. */
export interface Cell {
  text: string;
  left: number;
  right: number;
}

export interface Line extends Cell {
  /** Its parts between wide gaps. */
  cells: Cell[];
  baseline: number;
  /** Of the font that most of it is in. */
  size: number;
  /** Whether it is where a header or footer could be. */
  inMargin: boolean;
}

/** Stands for a gap as wide as those between a table's columns. */
export const COLUMN_GAP = " | ";

const MARGIN = 0.13;
const DOT_LEADER = / ?(?:\. ?){5,}(?:\| )?|(?<=\| )\| /g;
// Ligatures, Arabic letters by position, and the radicals that fonts share with Chinese characters.
const PRESENTATION_FORMS = /[\u2e80-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]/g;

/** In the order of drawing, which is nearly always that of reading, even across columns. */
export async function linesOf(page: Page): Promise<Line[]> {
  const viewport = page.getViewport({ scale: 1 });
  const items = (await page.getTextContent()).items.filter((item) => "str" in item);
  await markStrikes(page, items);

  const lines: Line[] = [];
  const drawn = new Set<string>();
  let longestRun = 0;
  let isSpaced = false;
  for (const item of items) {
    if (!item.str.trim()) {
      isSpaced ||= item.str !== "";
      continue;
    }
    const [, , skew, height, x, y] = item.transform;
    const [left, baseline] = viewport.convertToViewportPoint(x, y);
    const size = Math.round(Math.hypot(skew, height) * 2) / 2;
    const text = item.str.replace(PRESENTATION_FORMS, (form) => form.normalize("NFKC"));
    const right = left + item.width;

    // Bold type and shadows are often the same letters drawn again, a hair's breadth away.
    const [column = 0, row = 0] = [x, y].map((at) => Math.floor((16 * at) / (size || 1)));
    const spots = [0, 1, 2, 3].map((i) => `${column + (i % 2)} ${row + (i >> 1)} ${size} ${text}`);
    if (spots.some((spot) => drawn.has(spot))) continue;
    for (const spot of spots) drawn.add(spot);

    const line = lines.at(-1);
    const cell = line?.cells.at(-1);
    if (line && cell && isOnLine(line, { left, baseline, size })) {
      const gap = Math.max(left - cell.right, cell.left - right) / Math.max(size, line.size);
      // A footnote's number must not become part of the word or figure before it.
      const rise = (line.baseline - baseline) / line.size;
      const isLowered = rise < -0.1 && size < line.size;
      const [before, after] = positionMarks(text, isLowered ? -1 : Number(rise > 0.2));
      const added = isSpaced || gap > 0.2 ? ` ${text}` : before + text + after;
      // A bullet is no cell, but a row may begin with one digit or letter.
      if (gap > 1.5 && /^[\p{L}\p{N}]|../u.test(cell.text)) {
        line.cells.push({ text, left, right });
      } else {
        cell.text += added;
        cell.left = Math.min(cell.left, left);
        cell.right = Math.max(cell.right, right);
      }
      line.left = Math.min(line.left, left);
      line.right = Math.max(line.right, right);
      if (text.length > longestRun) Object.assign(line, { size, baseline });
      longestRun = Math.max(longestRun, text.length);
    } else {
      const inMargin = Math.abs(baseline / viewport.height - 0.5) > 0.5 - MARGIN;
      lines.push({ text, left, right, cells: [{ text, left, right }], baseline, size, inMargin });
      longestRun = text.length;
    }
    isSpaced = false;
  }
  for (const line of lines) {
    for (const cell of line.cells) cell.text = tidy(cell.text);
    line.text = tidy(line.cells.map(({ text }) => text).join(COLUMN_GAP));
  }
  return lines;
}

/** Small type may be raised or lowered beside large type, but under it, it is the next line. */
function isOnLine(line: Line, run: Pick<Line, "left" | "baseline" | "size">): boolean {
  const isUnder = run.left > line.left - run.size && run.left < line.right - line.size;
  const size = (isUnder ? Math.min : Math.max)(run.size, line.size);
  return Math.abs(run.baseline - line.baseline) < 0.7 * size;
}

function tidy(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/(?<=[^\s~])~~( ?)~~(?=[^\s~])/g, "$1")
    .replace(DOT_LEADER, COLUMN_GAP)
    .trim();
}
