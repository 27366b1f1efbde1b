// Lays out Markdown that `marked` has parsed. Nothing is dropped: HTML, and what is not known, stay as written.
import { styleText } from "node:util";
import type { MarkedToken, Token, Tokens } from "marked";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";

const MIN_WIDTH = 20;
const MIN_COLUMN = 6;

/** Styles text. `NO_COLOR` turns styles off, so no meaning may rest on a style alone. */
const paint = (style: Parameters<typeof styleText>[0], text: string): string =>
  styleText(style, text);

export function renderBlocks(blocks: Token[], width: number, isTight = false): string[] {
  const rendered = blocks
    .map((block) => linesOf(block as MarkedToken, Math.max(width, MIN_WIDTH)))
    .filter((lines) => lines.length > 0);
  return rendered.flatMap((lines, index) => (index > 0 && !isTight ? ["", ...lines] : lines));
}

function linesOf(block: MarkedToken, width: number): string[] {
  switch (block.type) {
    case "space":
    case "checkbox":
      return [];
    case "heading": {
      const lines = wrapped(paint("bold", inline(block.tokens)), width);
      const rule = (block.depth === 1 ? "═" : "─").repeat(
        Math.max(...lines.map((line) => stringWidth(line))),
      );
      return [...lines, paint("dim", rule)];
    }
    case "paragraph":
    case "text":
      return wrapped(inline(block.tokens ?? [block]), width);
    // Code is not wrapped, so that it can be copied.
    case "code":
      return block.text
        .replaceAll("\t", "    ")
        .split("\n")
        .map((line) => `  ${paint("cyan", line)}`);
    case "blockquote":
      return renderBlocks(block.tokens, width - 2).map((line) => paint("dim", "│ ") + line);
    case "list": {
      // A list that repeats one number is counted up from it. Any other list keeps its numbers.
      const numbers = block.items.map(({ raw }) => Number.parseInt(raw, 10));
      const step = new Set(numbers).size === 1 ? 1 : 0;
      return block.items.flatMap((item, index) => {
        const box = item.task ? (item.checked ? "[x] " : "[ ] ") : "";
        const mark = (block.ordered ? `${(numbers[index] ?? 0) + step * index}. ` : "• ") + box;
        const [first = "", ...rest] = renderBlocks(item.tokens, width - mark.length, true);
        return [mark + first, ...rest.map((line) => " ".repeat(mark.length) + line)];
      });
    }
    case "table":
      return hasExtraCells(block) ? wrapped(block.raw.trimEnd(), width) : table(block, width);
    case "hr":
      return [paint("dim", "─".repeat(Math.min(width, 40)))];
    default:
      return wrapped(block.raw.trimEnd(), width);
  }
}

function inline(tokens: Token[]): string {
  return (tokens as MarkedToken[])
    .map((token, index) => {
      switch (token.type) {
        case "strong":
        case "em":
          // Text such as `__init__`, `*.ts`, `2*3*4` or `(a)*(b)` is more likely code than
          // emphasis.
          if (
            /^(__\w+__$|\*+[./\\])/.test(token.raw) ||
            /[\w)\]/\\.]$/.test(tokens[index - 1]?.raw ?? "")
          )
            return token.raw;
          return paint(token.type === "em" ? "italic" : "bold", inline(token.tokens));
        case "codespan":
          return paint("cyan", token.text) === token.text ? token.raw : paint("cyan", token.text);
        // The address is always shown, so that a link can't pass for another.
        case "link":
        case "image":
          // A reference's definition may not have arrived whole.
          return token.raw.endsWith(")") && token.raw !== token.text
            ? `${inline(token.tokens)} (${paint("underline", token.href)})`
            : token.raw;
        case "text":
          return token.tokens ? inline(token.tokens) : token.raw;
        case "br":
          return "\n";
        case "checkbox":
          return "";
        // Any other token stays as written. That includes an escape, whose backslash is more often
        // part of a path or a pattern.
        default:
          return token.raw;
      }
    })
    .join("");
}

/** The parser drops the cells of a row that the header has no column for. */
function hasExtraCells({ raw, header }: Tokens.Table): boolean {
  return raw.split("\n").some(
    (row) =>
      row
        .trim()
        .replace(/^\||\|$/g, "")
        .split(/(?<!\\)\|/).length > header.length,
  );
}

function table({ header, rows, align }: Tokens.Table, width: number): string[] {
  const cells = [header, ...rows].map((row) => row.map(({ tokens }) => inline(tokens)));
  const [names = [], ...body] = cells;
  const room = width - 3 * (names.length - 1);
  if (room < names.length * MIN_COLUMN && body.length > 0)
    return body
      .flatMap((row) => [
        ...row.flatMap((cell, i) => wrapped(`${paint("bold", names[i] ?? "")}: ${cell}`, width)),
        "",
      ])
      .slice(0, -1);

  // The widest columns are narrowed first.
  const wanted = names.map((_, i) =>
    cells.reduce((most, row) => Math.max(most, stringWidth(row[i] ?? "")), 2),
  );
  let most = width;
  while (most > 2 && wanted.reduce((sum, each) => sum + Math.min(each, most), 0) > room) most--;
  const widths = wanted.map((each) => Math.min(each, most));

  const rowLines = (row: string[]): string[] => {
    const parts = row.map((cell, i) => wrapped(cell, widths[i] ?? most));
    return Array.from({ length: Math.max(...parts.map(({ length }) => length)) }, (_, line) =>
      parts
        .map((part, i) => {
          const space = " ".repeat(Math.max((widths[i] ?? 0) - stringWidth(part[line] ?? ""), 0));
          return align[i] === "right" ? space + (part[line] ?? "") : (part[line] ?? "") + space;
        })
        .join(paint("dim", " │ "))
        .trimEnd(),
    );
  };
  const rule = paint("dim", widths.map((each) => "─".repeat(each)).join("─┼─"));
  return [...rowLines(names.map((name) => paint("bold", name))), rule, ...body.flatMap(rowLines)];
}

function wrapped(text: string, width: number): string[] {
  return wrapAnsi(text.replaceAll("\t", " "), width, { hard: true }).split("\n");
}
