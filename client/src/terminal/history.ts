// The input history that the ↑ key recalls. Its file has one entry on each line, the newest last. The file's name carries its format's version.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const HISTORY_SIZE = 1000;

const fileIn = (home: string): string => join(home, "history-v1.txt");

/** Reads the saved lines, the newest first, as `readline` keeps them. */
export function readHistory(home: string): string[] {
  try {
    const lines = readFileSync(fileIn(home), "utf8").split("\n").filter(Boolean);
    const kept = lines.slice(-HISTORY_SIZE);
    if (lines.length > 2 * HISTORY_SIZE) writeFileSync(fileIn(home), `${kept.join("\n")}\n`);
    return kept.reverse();
  } catch {
    return [];
  }
}

export function addToHistory(home: string, line: string): void {
  try {
    mkdirSync(home, { recursive: true });
    appendFileSync(fileIn(home), `${line}\n`, { mode: 0o600 });
  } catch {
    // The history is only a convenience, so a failure to save it must not stop the line from being
    // sent.
  }
}
