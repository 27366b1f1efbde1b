import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { codeOf, fileProblem } from "@larkspur/platform/errors";
import type { Database } from "better-sqlite3";

/** Opens a SQLite file, and creates it if it is missing. A statement fails at once if another process is writing. */
export async function openDatabase(file: string): Promise<Database> {
  const { default: Sqlite } = await import("better-sqlite3");
  try {
    await mkdir(dirname(file), { recursive: true });
    return new Sqlite(file, { timeout: 0 });
  } catch (error) {
    throw storeError(file, error);
  }
}

export function storeError(file: string, error: unknown): Error {
  const code = codeOf(error) ?? "";
  const problem = code === "EEXIST" ? "part of its path is not a folder" : fileProblem(error);
  let fix = "Fix that, or choose another folder with --dir.";
  if (code.startsWith("SQLITE_BUSY")) fix = "Try again when other programs have finished with it.";
  if (/^SQLITE_(NOTADB|CORRUPT)/.test(code)) fix = "Move it away to start a new one.";
  return new Error(`Can't use ${file}: ${problem}. ${fix}`, { cause: error });
}
