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

/** A level line, or a box. Lengths are in points, rightwards and upwards on the page as it is shown. */
interface Stroke {
  left: number;
  right: number;
  level: number;
  thickness: number;
}

const MAX_THICKNESS = 6;
// As a share of the letters' size. A thicker line is a highlight.
const MAX_WEIGHT = 0.25;
// A page with more is a drawing or a map.
const MAX_STROKES = 5000;
// PDF.js gives a path as numbers: three for each of a rectangle's five points, and one to close it.
const RECTANGLE_LENGTH = 16;

/** Puts `~~` around the letters that a line runs through. */
export async function markStrikes(page: Page, items: Item[]): Promise<void> {
  const { Util } = await getResolvedPDFJS();
  // A landscape page may be drawn on its side, and turned when it is shown.
  const upright = Util.transform([1, 0, 0, -1, 0, 0], page.getViewport({ scale: 1 }).transform);
  const { strokes, widths } = await drawingOf(page, upright as Matrix);
  const placed = items.map((item) => ({
    item,
    width: item.width,
    transform: Util.transform(upright, item.transform),
  }));
  const crossing = new Map<(typeof placed)[number], Stroke[]>();
  for (const stroke of strokes.length > MAX_STROKES ? [] : strokes) {
    const crossed = placed.filter((item) => overlap(item, stroke) > 0);
    const covered = crossed.reduce((sum, item) => sum + overlap(item, stroke), 0);
    // The grid of a chart runs through its labels too, but goes on far beyond them.
    if (covered < 0.7 * (stroke.right - stroke.left)) continue;
    for (const item of crossed) crossing.set(item, [...(crossing.get(item) ?? []), stroke]);
  }

  for (const [{ item, transform }, lines] of crossing) {
    const letters = [...item.str];
    const shares = letters.map((letter) => widths.get(item.fontName + letter) ?? 300);
    const scale = item.width / shares.reduce((sum, share) => sum + share, 0);
    let end = transform[4] ?? 0;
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
function overlap(
  { transform, width }: Pick<Item, "transform" | "width">,
  { left, right, level, thickness }: Stroke,
): number {
  const [, tilt, , size = 0, x = 0, baseline = 0] = transform;
  const height = (level - baseline) / size;
  if (tilt || thickness > MAX_WEIGHT * size || !(height > 0.15 && height < 0.5)) return 0;
  return Math.min(right, x + width) - Math.max(left, x);
}

/** The page's strokes, with those of a reviewer, and each letter's width in thousandths of its size. */
async function drawingOf(
  page: Page,
  upright: Matrix,
): Promise<{ strokes: Stroke[]; widths: Map<string, number> }> {
  const { OPS, Util, AnnotationMode } = await getResolvedPDFJS();
  let strokes: Stroke[] = [];
  const widths = new Map<string, number>();

  const drawing = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  // By PDF's own names, the width of a line, and the opacity of a line and of a fill.
  let state = { matrix: upright, font: "", LW: 1, CA: 1, ca: 1 };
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
    if (operation === OPS.setLineWidth) state.LW = args[0];
    if (operation === OPS.setGState) Object.assign(state, Object.fromEntries(args[0]));
    for (const glyph of operation === OPS.showText ? args[0] : []) {
      if (glyph?.unicode) widths.set(state.font + glyph.unicode, glyph.width);
    }
    if (operation !== OPS.constructPath || strokes.length > MAX_STROKES) continue;

    const [painting, [points], bounds] = args;
    const isFill = painting === OPS.fill || painting === OPS.eoFill;
    if (painting === OPS.endPath || !bounds || (isFill ? state.ca : state.CA) === 0) continue;
    const stroke = strokeOf(state.matrix, bounds, isFill ? 0 : state.LW);
    if (stroke.thickness <= MAX_THICKNESS) strokes.push(stroke);
    // A label on an arrow or a frame has a plain box behind it, which covers the line.
    else if (isFill && state.ca === 1 && points?.length <= RECTANGLE_LENGTH)
      strokes = strokes.filter((earlier) => !covers(stroke, earlier));
  }

  for (const { subtype, quadPoints: corners } of await page.getAnnotations()) {
    for (let i = 0; subtype === "StrikeOut" && i < (corners?.length ?? 0); i += 8) {
      const box = strokeOf(upright, [corners[i], corners[i + 1], corners[i + 6], corners[i + 7]]);
      strokes.push({ ...box, thickness: 0 });
    }
  }
  return { strokes, widths };
}

/** What a pen of this width draws between two opposite corners. */
function strokeOf(matrix: Matrix, [x1 = 0, y1 = 0, x2 = 0, y2 = 0]: number[], pen = 0): Stroke {
  const [a, b, c, d, e, f] = matrix;
  const xs = [a * x1 + c * y1 + e, a * x2 + c * y2 + e];
  const [from, to] = [b * x1 + d * y1 + f, b * x2 + d * y2 + f];
  const thickness = Math.abs(from - to) + pen * Math.hypot(b, d);
  return { left: Math.min(...xs), right: Math.max(...xs), level: (from + to) / 2, thickness };
}

function covers(box: Stroke, { left, right, level }: Stroke): boolean {
  const shared = Math.min(box.right, right) - Math.max(box.left, left);
  return Math.abs(box.level - level) < box.thickness / 2 && shared > (right - left) / 2;
}
