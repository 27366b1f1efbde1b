// Looks into a `.env` file that can't be parsed, since it is too large or is not Unicode.
import { open } from "node:fs/promises";

/** Whether a line assigns one of the variables. It rejects if the file can't be opened. */
export async function assignsAny(file: string, names: string[]): Promise<boolean> {
  const assignment = new RegExp(String.raw`^[^#=]*\b(${names.join("|")})\s*(=|:\s)`);
  const handle = await open(file);
  try {
    // The names are ASCII, so Latin-1 shows them in any encoding, once UTF-16's zero bytes are gone.
    for await (const line of handle.readLines({ encoding: "latin1" }))
      if (assignment.test(line.replaceAll("\0", ""))) return true;
    return false;
  } finally {
    await handle.close();
  }
}
