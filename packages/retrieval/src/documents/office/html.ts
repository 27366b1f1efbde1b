// Makes an HTML tree of the converter's document, so that every format has the same Markdown.
import type { Block, Document, Inline, List, Table } from "@firecrawl/anydoc-wasm";
import type { Root } from "hast";
import { type Child, h } from "hastscript";
import { STRUCK } from "./parts.ts";

const ROMAN_ONES = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];

export function toHtml({ blocks, notes }: Document): Root {
  const noteNumbers = new Map(notes.map(({ id }, i) => [id, i + 1]));

  function inline({
    kind,
    text,
    style,
    content = [],
    target,
    noteId = "",
    ...rest
  }: Inline): Child {
    if (kind === "image") return h("img", { alt: rest.alt });
    if (kind === "checkbox") return rest.checked ? "[x] " : "[ ] ";
    if (kind === "lineBreak") return h("br");
    if (kind === "noteRef") return `[${noteNumbers.get(noteId) ?? "?"}]`;
    if (kind === "link") return h("a", { href: target?.value }, ...content.map(inline));
    const words = text?.replaceAll(STRUCK, "");
    return style?.strike || words !== text ? h("s", words) : words;
  }

  function block({ kind, level = 1, content = [], blocks = [], ...rest }: Block): Child {
    if (rest.list) return list(rest.list);
    if (rest.table) return table(rest.table);
    if (kind === "codeBlock")
      return h("pre", rest.text?.replaceAll(STRUCK + STRUCK, "").replaceAll(STRUCK, "~~"));
    if (kind === "math") return h("p", rest.text);
    if (kind === "blockQuote") return h("div", ...blocks.map(block));
    return h(kind === "heading" ? `h${Math.min(level, 6)}` : "p", ...content.map(inline));
  }

  function list({ marker, start, items }: List): Child {
    // Markdown can only count 1, 2, 3, and a clause is cited by its own label.
    const labels = items.map((item, i) => item.markerLabel ?? labelOf(marker, start + i));
    const isCounted = marker === "decimal" && !labels.some(Boolean);
    const entries = items.map(({ blocks: [first, ...others] }, i) => {
      const label = labels[i] ?? (marker === "decimal" && !isCounted ? `${start + i}.` : "");
      const lead = first?.content
        ? [h("p", `${label} `, ...first.content.map(inline))]
        : [label, first && block(first)];
      return h("li", ...lead, ...others.map(block));
    });
    return h(isCounted ? "ol" : "ul", { start }, entries);
  }

  function table({ grid }: Table): Child {
    const rows = grid.map((slots) =>
      slots.flatMap(({ cell }) => {
        if (!cell) return [];
        const { colSpan, rowSpan, blocks } = cell;
        return h("td", { colSpan, rowSpan }, ...blocks.map(block));
      }),
    );
    return h(
      "table",
      rows.map((cells) => h("tr", cells)),
    );
  }

  const noteItems = notes.map((note) => h("li", ...note.blocks.map(block)));
  return h(null, ...blocks.map(block), notes.length > 0 ? h("ol", noteItems) : undefined);
}

function labelOf(marker: string, number: number): string | undefined {
  if (marker === "bullet" || marker === "decimal") return undefined;
  if (number < 1 || number > 39) return `${number}.`;
  const label = marker.endsWith("Roman")
    ? "x".repeat(number / 10) + ROMAN_ONES[number % 10]
    : String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  return `${marker.startsWith("upper") ? label.toUpperCase() : label}.`;
}
