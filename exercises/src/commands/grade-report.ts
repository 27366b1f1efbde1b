// Formats the outcome of `exercise grade`. Students name their folders, so a name is escaped for
// the terminal and for spreadsheets.
import { columns } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { stringify } from "csv-stringify/sync";
import type { Verdict } from "../attempt.ts";

export interface Grade {
  /** The folder's path, as it was given on the command line. */
  folder: string;
  result: "Passed" | "Failed" | "No submission";
  /** The reason for the result, in a few words. */
  note: string;
  passed: boolean;
  reference: boolean;
  /** The verdicts, which are empty if there was nothing to run. */
  checks: Verdict[];
}

/** What `grade --json` prints. */
export interface Grades {
  version: 1;
  id: string;
  title: string;
  seed: string;
  submissions: Grade[];
}

export function gradesTable({ seed, submissions }: Grades): string {
  const rows = submissions.map(({ folder, result, note, checks }) => {
    const score = checks.length > 0 ? `${passes(checks)} of ${checks.length}` : "";
    return [oneLine(folder), result, score, oneLine(note)];
  });
  const table = columns([["Folder", "Result", "Checks", "Note"], ...rows]);
  const tally = `${passes(submissions)} of ${submissions.length} passed`;
  return `${table}\n\n${tally} (seed ${oneLine(seed)}).\n`;
}

export function gradesCsv({ seed, submissions }: Grades): string {
  const rows = submissions.map(({ folder, result, note, checks }) => ({
    folder,
    result,
    checks_passed: passes(checks),
    checks_total: checks.length || undefined,
    note,
    seed,
  }));
  // All text is quoted, since some spreadsheets would also split it at a semicolon or a tab.
  return printable(stringify(rows, { header: true, escape_formulas: true, quoted_string: true }));
}

function passes(all: { passed: boolean }[]): number {
  return all.filter(({ passed }) => passed).length;
}

function oneLine(text: string): string {
  return printable(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}
