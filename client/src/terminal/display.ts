// The words and colours in which a person is shown each event.
import { styleText } from "node:util";
import { count } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import type { ChatEvent } from "../events.ts";

const PREVIEW = { lines: 6, characters: 500 };

type Style = Parameters<typeof styleText>[0];

export function styled(style: Style, text: string): string {
  return styleText(style, printable(text), { stream: process.stderr });
}

/** Prints a notice for a command that runs no chat. */
export function notifyOnStderr(level: "info" | "warning", text: string): void {
  console.error(describe({ type: "notice", level, text }));
}

export function describe(event: Exclude<ChatEvent, { type: "text" }>): string {
  switch (event.type) {
    case "tool_call": {
      const target = event.server ? `${event.server}: ${event.tool}` : event.name;
      return styled("cyan", `→ ${target} ${preview(JSON.stringify(event.arguments))}`);
    }
    case "tool_result":
      return styled(event.isError ? "red" : "dim", `← ${event.name}: ${preview(event.text)}`);
    case "question":
      return styled("bold", event.text);
    case "notice":
      return event.level === "warning"
        ? styled("yellow", `Warning: ${event.text}`)
        : styled("dim", event.text);
    case "turn_end": {
      const { usage, tools } = event;
      const tokens = `${usage.estimated ? "about " : ""}${count(usage.inputTokens, "token")} in, ${usage.outputTokens.toLocaleString("en")} out`;
      const saving = tools
        ? `; ${tools.sent} of ${count(tools.of, "tool")} sent, which ${tools.savedTokens < 0 ? "cost an extra" : "saved"} ${count(Math.abs(tools.savedTokens), "token")}`
        : "";
      return styled("dim", `(${tokens}${saving})`);
    }
    case "error":
      return styled("red", `Error: ${event.text}`);
  }
}

function preview(text: string): string {
  const lines = text.slice(0, PREVIEW.characters).split("\n").slice(0, PREVIEW.lines);
  const hidden = text.trimEnd().length - lines.join("\n").length;
  const shown = lines.join("\n  ").trimEnd();
  return hidden > 0 ? `${shown}… (${count(hidden, "more character")})` : shown;
}
