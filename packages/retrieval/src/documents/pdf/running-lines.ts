// Finds headers, footers and page numbers, which would otherwise be in a chunk of every page.
import type { Line } from "./lines.ts";

interface RunningLines {
  all: Set<Line>;
  /** All but the first of each unchanging line, which may be the only place that says something. */
  repeats: Set<Line>;
}

const LINES_AT_EACH_EDGE = 2;
const MAX_CHARACTERS = 300;

export function findRunningLines(pages: Line[][]): RunningLines {
  const occurrences = pages.flatMap((lines, page) =>
    outermost(lines).flatMap((line) =>
      patternsOf(line.text, page).map((pattern) => ({ line, pattern, page })),
    ),
  );
  const groups = Map.groupBy(occurrences, (s) => `${Math.round(s.line.baseline)} ${s.pattern}`);

  const all = new Set<Line>();
  const repeats = new Set<Line>();
  const enough = pages.length > 2 ? 3 : 2;
  for (const group of groups.values()) {
    if (new Set(group.map(({ page }) => page)).size < enough) continue;
    for (const [i, { line, pattern }] of group.entries()) {
      all.add(line);
      if (i > 0 || pattern !== line.text) repeats.add(line);
    }
  }
  return { all, repeats };
}

/** Lines in the margins, with a gap between them and the body. */
function outermost(lines: Line[]): Line[] {
  const downward = lines.toSorted((a, b) => a.baseline - b.baseline);
  const edges = [downward, downward.toReversed()].flatMap((inward) => {
    const lastApart = inward.slice(0, LINES_AT_EACH_EDGE).findLastIndex((line, i) => {
      const next = inward[i + 1];
      return line.inMargin && (!next || Math.abs(next.baseline - line.baseline) > 2 * line.size);
    });
    return inward.slice(0, lastApart + 1);
  });
  // What is larger than the middle of the page is a heading, such as "Step 3" on page 3.
  const largest = (downward[downward.length >> 1]?.size ?? 0) * 1.1;
  return [...new Set(edges)].filter((l) => l.size <= largest && l.text.length <= MAX_CHARACTERS);
}

/** The text, and the text with each of its numbers taken as one that counts the pages. */
function patternsOf(text: string, page: number): string[] {
  const counting = [...text.matchAll(/\d+/g)].map(
    ({ 0: number, index }) =>
      `${text.slice(0, index)}{${Number(number) - page}}${text.slice(index + number.length)}`,
  );
  return [text, ...counting];
}
