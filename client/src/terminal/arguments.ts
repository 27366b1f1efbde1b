// A call's arguments, for a person who must decide whether it may run. Nothing is left out.
import { count } from "@larkspur/platform/format";
import { parseJson } from "@larkspur/platform/json";
import { revealed } from "@larkspur/platform/printable";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";

/**
 * The arguments as JSON. A long text is shown on lines of its own, each after a bar, so that it
 * can't imitate the lines around it.
 */
export function describeArguments(args: unknown): string {
  const width = process.stderr.columns || 80;
  const lines = (JSON.stringify(args, null, 2) ?? "").split("\n").flatMap((line) => {
    const [, indent = "", key = "", json] =
      /^( *)("(?:[^"\\]|\\.){0,200}": )?(".*"),?$/s.exec(line) ?? [];
    const text = json && parseJson(json);
    if (typeof text !== "string" || (stringWidth(line) <= width && !text.includes("\n")))
      return revealed(line);
    const bar = `${indent}  │ `;
    const rows = wrapAnsi(
      revealed(text).replaceAll("\t", "    "),
      Math.max(width - bar.length, 20),
      { hard: true, trim: false },
    );
    return [
      revealed(`${indent}${key}(${count(text.length, "character")})`),
      ...rows.split("\n").map((row) => bar + row),
    ];
  });
  return lines.join("\n");
}
