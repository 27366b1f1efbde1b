import { printable } from "@larkspur/platform/printable";

/** Writes a warning to stderr. A server must never log to stdout, which carries the protocol. */
export function warn(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}
