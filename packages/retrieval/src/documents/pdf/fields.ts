// What was filled into a form, or typed onto a page, is kept apart from the page's own text.
import * as z from "zod";
import { type Cell, COLUMN_GAP, type Line } from "./lines.ts";
import type { Page } from "./page.ts";

const annotation = z.object({
  subtype: z.enum(["Widget", "FreeText"]),
  rect: z.tuple([z.number(), z.number(), z.number(), z.number()]),
  hidden: z.literal(false).optional(),
  password: z.literal(false).optional(),
  fieldName: z.string().catch(""),
  alternativeText: z.string().catch(""),
  fieldValue: z.union([z.string(), z.array(z.string())]).catch(""),
  options: z.array(z.object({ exportValue: z.string(), displayValue: z.string() })).catch([]),
  checkBox: z.boolean().catch(false),
  radioButton: z.boolean().catch(false),
  exportValue: z.string().nullish(),
  buttonValue: z.string().nullish(),
  contentsObj: z.object({ str: z.string() }).catch({ str: "" }),
});

/** Puts each value beside its label. One with no label beside it goes below, with the field's name. */
export async function addFields(page: Page, lines: Line[]): Promise<void> {
  const viewport = page.getViewport({ scale: 1 });
  for (const found of await page.getAnnotations()) {
    const field = annotation.safeParse(found).data;
    const text = field && shownIn(field).replace(/\s+/g, " ").trim();
    if (!text) continue;
    const [x1, y1] = viewport.convertToViewportPoint(field.rect[0], field.rect[1]);
    const [x2, y2] = viewport.convertToViewportPoint(field.rect[2], field.rect[3]);
    const [left, right] = [Math.min(x1, x2), Math.max(x1, x2)];
    const [top, bottom] = [Math.min(y1, y2), Math.max(y1, y2)];

    const line = lines.find(({ baseline, size }) => baseline > top && baseline < bottom + size / 3);
    if (line) {
      line.cells = joinLabels(
        [...line.cells, { text, left, right }].sort((a, b) => a.left - b.left),
      );
      line.text = line.cells.map((cell) => cell.text).join(COLUMN_GAP);
    } else {
      const name = field.alternativeText || field.fieldName;
      const cell = { text: name ? `${name}: ${text}` : text, left, right };
      const place = lines.findLastIndex(({ baseline }) => baseline <= top) + 1;
      // With no size of its own, it is never a heading.
      lines.splice(place, 0, {
        ...cell,
        cells: [cell],
        baseline: bottom,
        size: 1,
        inMargin: false,
      });
    }
  }
}

/** `Name:` and its value are one cell, as are a box and the words after it. */
function joinLabels(cells: Cell[]): Cell[] {
  const joined: Cell[] = [];
  for (const cell of cells) {
    const last = joined.at(-1);
    if (last && /[:：][ _]*$|^\[.\]$/.test(last.text) && !cell.text.startsWith("[")) {
      Object.assign(last, { text: `${last.text} ${cell.text}`, right: cell.right });
    } else {
      joined.push(cell);
    }
  }
  return joined;
}

function shownIn(field: z.output<typeof annotation>): string {
  const { subtype, fieldValue, options, exportValue, buttonValue } = field;
  if (subtype === "FreeText") return field.contentsObj.str;
  if (field.checkBox || field.radioButton) {
    return fieldValue === (buttonValue ?? exportValue) ? "[x]" : "[ ]";
  }
  const shown = (value: string): string =>
    options.find((option) => option.exportValue === value)?.displayValue ?? value;
  return [fieldValue].flat().map(shown).join(", ");
}
