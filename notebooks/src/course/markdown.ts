// What a cell shows. It is Markdown, because both JupyterLab and GitHub render that.
import { codeBlock } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { shortPaths } from "./places.ts";

const DISPLAY = Symbol.for("Jupyter.display");

/** The kernel renders this when it is a cell's last value. */
export interface Shown {
  [DISPLAY]: () => Record<string, string>;
}

export function shown(byMediaType: Record<string, string>): Shown {
  return { [DISPLAY]: () => byMediaType };
}

export function markdown(...paragraphs: string[]): Shown {
  return shown({ "text/markdown": paragraphs.join("\n\n") });
}

/** A server's text must not become a link, an element or, between dollar signs, a formula. */
export function escaped(text: string): string {
  return printable(shortPaths(text.trim()))
    .replace(/[\\`*_[\]|~]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll("$", "<span>&#36;</span>")
    .replace(/\r?\n/g, "<br>");
}

export function fenced(text: string, language = "text"): string {
  return codeBlock(printable(shortPaths(text.trimEnd())), language);
}

export function tableText(rows: object[]): string {
  if (rows.length === 0) return "*No rows.*";
  const records = rows.map((row) => new Map<string, unknown>(Object.entries(row)));
  const names = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const isNumeric = (name: string): boolean =>
    records.every((record) => typeof record.get(name) === "number");

  return [
    names.map(escaped),
    names.map((name) => (isNumeric(name) ? "--:" : ":--")),
    ...records.map((record) => names.map((name) => escaped(textOf(record.get(name))))),
  ]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

function textOf(value: unknown): string {
  if (typeof value === "number") return value.toLocaleString("en-US");
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

/** JSON that stays on one line wherever that line is short. */
export function jsonText(value: unknown, indent = "", taken = 0): string {
  const flat = JSON.stringify(value) ?? "undefined";
  if (typeof value !== "object" || !value || indent.length + taken + flat.length <= 96) return flat;

  const inner = `${indent}  `;
  const isArray = Array.isArray(value);
  const lines = Object.entries(JSON.parse(flat)).map(([key, item]) => {
    const label = isArray ? "" : `${JSON.stringify(key)}: `;
    return inner + label + jsonText(item, inner, label.length);
  });
  return `${isArray ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isArray ? "]" : "}"}`;
}

/** One row for each object, and one column for each key. */
export function table(rows: object[]): Shown {
  return markdown(tableText(rows));
}

export function json(value: unknown): Shown {
  return markdown(fenced(jsonText(value), "json"));
}

export function text(content: string): Shown {
  return markdown(fenced(content));
}
