// Text laid out for a terminal. A server's words are made printable before they are measured.
import { revealed } from "@larkspur/platform/printable";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";

const GAP = "  ";

function screenWidth(): number {
  return Math.min(Math.max(process.stdout.columns || 100, 60), 160);
}

export function figure(number: number): string {
  return number.toLocaleString("en");
}

/** Wraps a text to a width. Past `most` lines it is cut, and ends in an ellipsis. */
function wrap(text: string, width: number, most = Number.POSITIVE_INFINITY): string[] {
  const start = revealed(text.slice(0, (most + 1) * width * 4).toWellFormed()).replaceAll(
    "\t",
    " ",
  );
  const lines = wrapAnsi(start, width, { hard: true }).split("\n");
  if (lines.length <= most) return lines;
  // The last line is filled to its end, since one long word may be all that is left.
  const rest = lines.slice(most - 1, most + 1).join(" ");
  const [last] = wrapAnsi(rest, width - 1, { wordWrap: false, hard: true }).split("\n");
  return [...lines.slice(0, most - 1), `${last}…`];
}

export function paragraph(text: string, indent = "", most?: number): string[] {
  return wrap(text, screenWidth() - indent.length, most).map((line) => indent + line);
}

/** Groups of lines, with a blank line between. An empty group is left out. */
export function sections(groups: string[][]): string {
  return groups.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}

/** Lays rows out in columns. `right` holds the indexes of the columns that are aligned to the right. */
export function table(rows: string[][], right: number[] = []): string[] {
  const cells = rows.map((row) => row.map((cell) => revealed(cell).replace(/[\n\t]/g, " ")));
  const widths = (cells[0] ?? []).map((_, i) =>
    cells.reduce((most, row) => Math.max(most, stringWidth(row[i] ?? "")), 0),
  );
  return cells.map((row) =>
    row
      .map((cell, i) => pad(cell, widths[i] ?? 0, right.includes(i)))
      .join(GAP)
      .trimEnd(),
  );
}

/** A label and two texts, each wrapped in its own column. */
export function sideBySide(label: string, a: string, b: string, most?: number): string[] {
  const LABEL = 14;
  const width = Math.floor((screenWidth() - LABEL - GAP.length * 2) / 2);
  const [left, right] = [wrap(a, width, most), wrap(b, width, most)];
  return Array.from({ length: Math.max(left.length, right.length) }, (_, i) =>
    [pad(i === 0 ? label : "", LABEL), pad(left[i] ?? "", width), right[i] ?? ""]
      .join(GAP)
      .trimEnd(),
  );
}

function pad(text: string, width: number, toTheRight = false): string {
  const space = " ".repeat(Math.max(width - stringWidth(text), 0));
  return toTheRight ? space + text : text + space;
}
