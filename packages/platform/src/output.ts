import { accessSync, constants, realpathSync, statSync, writeFileSync } from "node:fs";
import { writeAtomically } from "./files.ts";

/**
 * Writes a file for the user, whole or not at all. The path is theirs, so a link is followed, a file
 * keeps its permissions, and a device or pipe is written to and not replaced.
 */
export function writeOutput(file: string, content: string | Uint8Array, mode?: number): void {
  const existing = statSync(file, { throwIfNoEntry: false });
  if (!existing) writeAtomically(file, content, mode);
  else if (!existing.isFile()) writeFileSync(file, content);
  else {
    accessSync(file, constants.W_OK);
    writeAtomically(realpathSync(file), content, existing.mode & 0o777);
  }
}
