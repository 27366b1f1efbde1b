// A PDF does not say that text is struck out. It only draws a line over it.
import { getResolvedPDFJS } from "unpdf";
import { joinRuns } from "../converted.ts";
import type { Page } from "./page.ts";

type Matrix = [number, number, number, number, number, number];

interface Item {
  str: string;
  transform: number[];
  width: number;
  fontName: string;
}

/** A thin, level line. Lengths are in points, from the bottom left of the page. */
interface Stroke {
  left: number;
  right: number;
  level: number;
}

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const MAX_THICKNESS = 2.5;
// A page with more is a drawing or a map.
const MAX_STROKES = 5000;

/** Puts `~~` around the letters that a line runs through. */
export async function markStrikes(page: Page, items: Item[]): Promise<void> {
  const { strokes, widths } = await drawingOf(page);
  const crossing = new Map<Item, Stroke[]>();
  for (const stroke of strokes.length > MAX_STROKES ? [] : strokes) {
    const crossed = items.filter((item) => overlap(item, stroke) > 0);
    const covered = crossed.reduce((sum, item) => sum + overlap(item, stroke), 0);
    // The grid of a chart runs through its labels too, but goes on far beyond them.
    if (covered < 0.7 * (stroke.right - stroke.left)) continue;
    for (const item of crossed) crossing.set(item, [...(crossing.get(item) ?? []), stroke]);
  }

  for (const [item, lines] of crossing) {
    const letters = [...item.str];
    const shares = letters.map((letter) => widths.get(item.fontName + letter) ?? 300);
    const scale = item.width / shares.reduce((sum, share) => sum + share, 0);
    let end = item.transform[4] ?? 0;
    const runs = letters.map((text, i) => {
      const width = (shares[i] ?? 0) * scale;
      end += width;
      const middle = end - width / 2;
      return { text, isStruck: lines.some(({ left, right }) => left < middle && middle < right) };
    });
    item.str = joinRuns(runs);
  }
}

/** For how far a stroke runs through the middle of an item's letters. */
function overlap({ transform, width }: Item, { left, right, level }: Stroke): number {
  const [, tilt, , size = 0, x = 0, baseline = 0] = transform;
  const height = (level - baseline) / size;
  if (tilt || !(height > 0.15 && height < 0.5)) return 0;
  return Math.min(right, x + width) - Math.max(left, x);
}

/** The page's strokes, with those of a reviewer, and each letter's width in thousandths of its size. */
async function drawingOf(page: Page): Promise<{ strokes: Stroke[]; widths: Map<string, number> }> {
  const { OPS, Util, AnnotationMode } = await getResolvedPDFJS();
  const strokes: Stroke[] = [];
  const widths = new Map<string, number>();
  const add = ([a, b, c, d, e, f]: Matrix, [x1 = 0, y1 = 0, x2 = 0, y2 = 0]: number[]): void => {
    const xs = [a * x1 + c * y1 + e, a * x2 + c * y2 + e];
    const [from, to] = [b * x1 + d * y1 + f, b * x2 + d * y2 + f];
    if (Math.abs(from - to) > MAX_THICKNESS) return;
    strokes.push({ left: Math.min(...xs), right: Math.max(...xs), level: (from + to) / 2 });
  };

  const drawing = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  let state = { matrix: IDENTITY, font: "" };
  const saved: (typeof state)[] = [];
  for (const [i, operation] of drawing.fnArray.entries()) {
    const args = drawing.argsArray[i];
    const isForm = operation === OPS.paintFormXObjectBegin;
    if (operation === OPS.save || isForm) saved.push({ ...state });
    if (operation === OPS.restore || operation === OPS.paintFormXObjectEnd)
      state = saved.pop() ?? state;
    const change = operation === OPS.transform ? args : isForm && args[0];
    if (change) state.matrix = Util.transform(state.matrix, change) as Matrix;
    if (operation === OPS.setFont) state.font = args[0];
    for (const glyph of operation === OPS.showText ? args[0] : []) {
      if (glyph?.unicode) widths.set(state.font + glyph.unicode, glyph.width);
    }
    // A path's arguments are how it is painted, its points and its bounds.
    if (operation === OPS.constructPath && args[0] !== OPS.endPath && args[2])
      add(state.matrix, args[2]);
  }

  for (const { subtype, quadPoints: corners } of await page.getAnnotations()) {
    for (let i = 0; subtype === "StrikeOut" && i < (corners?.length ?? 0); i += 8) {
      const middle = (corners[i + 1] + corners[i + 5]) / 2;
      add(IDENTITY, [corners[i], middle, corners[i + 2], middle]);
    }
  }
  return { strokes, widths };
}
