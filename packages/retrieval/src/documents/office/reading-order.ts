// Orders a slide's boxes by cutting it along the gaps between them, as in the method called XY-cut.

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
  paragraphs: number;
}

// Boxes are often drawn larger than their text, and so overlap a little.
const SLACK = 0.1;

/** Column by column, and each from the top. The boxes are given in the order in which they are stored. */
export function inReadingOrder<T extends Box>(boxes: T[]): T[] {
  const rows = cut(boxes, "top", "bottom");
  const columns = cut(boxes, "left", "right");
  if (isTable(boxes, rows, columns)) return rows.flatMap(inReadingOrder);
  if (columns.length > 1) return columns.flatMap(inReadingOrder);
  if (rows.length <= 1) return boxes.toSorted((a, b) => a.top - b.top || a.left - b.left);

  // Between the boxes that span the slide, neighbouring rows may stand in columns.
  const isInColumns = (some: T[]): boolean => cut(some, "left", "right").length > 1;
  const bands: T[][] = [];
  for (const row of rows) {
    const band = bands.at(-1) ?? [];
    if (isInColumns(band) && isInColumns([...band, ...row])) band.push(...row);
    else bands.push(row);
  }
  return bands.flatMap((band) => inReadingOrder(boxes.filter((box) => band.includes(box))));
}

/** The groups that gaps along one axis set apart, each in the order given. */
function cut<T extends Box>(boxes: T[], start: "left" | "top", end: "right" | "bottom"): T[][] {
  const slack = (box: T): number => (box[end] - box[start]) * SLACK;
  const groupOf = new Map<T, number>();
  let [count, reach] = [0, Number.NEGATIVE_INFINITY];
  for (const box of boxes.toSorted((a, b) => a[start] + slack(a) - b[start] - slack(b))) {
    if (box[start] + slack(box) >= reach) count++;
    reach = Math.max(reach, box[end] - slack(box));
    groupOf.set(box, count - 1);
  }
  const groups = Array.from({ length: count }, (): T[] => []);
  for (const box of boxes) groups[groupOf.get(box) ?? 0]?.push(box);
  return groups;
}

/**
 * A full grid of like boxes, such as labels beside their values, is read across. It could as well be
 * short columns, so the order in which its author made it decides, where that is one or the other.
 */
function isTable(boxes: Box[], rows: Box[][], columns: Box[][]): boolean {
  const isGrid =
    rows.length > 1 && columns.length > 1 && rows.length * columns.length === boxes.length;
  const heights = boxes.map(({ top, bottom }) => bottom - top);
  const areAlike =
    boxes.every(({ paragraphs }) => paragraphs === 1) &&
    Math.max(...heights) < 1.5 * Math.min(...heights);
  const isStoredAs = (groups: Box[][]): boolean =>
    groups.flat().every((box, i) => box === boxes[i]);
  return isGrid && areAlike && !isStoredAs(columns) && (rows.length > 2 || isStoredAs(rows));
}
