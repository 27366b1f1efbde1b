import { readFileSync } from "node:fs";

/** A file's text, with plain line ends. Any encoding but UTF-8 is refused, and not garbled. */
export function readText(file: string): string {
  const bytes = readFileSync(file);
  try {
    // UTF-16 with no byte order mark can pass for UTF-8, but has a zero beside each Latin letter.
    if (bytes.includes(0)) throw new Error("not UTF-8");
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error(`Can't read ${file}. Save it as UTF-8.`);
  }
}
