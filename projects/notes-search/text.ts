import { readFileSync } from "node:fs";

/** Reads a UTF-8 file, with "\n" for its line ends. Another encoding is an error. */
export function readText(file: string): string {
  const bytes = readFileSync(file);
  try {
    // UTF-16 can be valid UTF-8 too, but it has a zero byte beside each Latin letter.
    if (bytes.includes(0)) throw new Error("not UTF-8");
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error(`Can't read ${file}. Save it as UTF-8.`);
  }
}
