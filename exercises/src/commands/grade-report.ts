// Formats the grades of one exercise. Students name their folders, so a name is escaped for the
// terminal and for spreadsheets.
import { jsonLine } from "@larkspur/host/json-lines";
import { columns } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { stringify } from "csv-stringify/sync";
import type { Grade, Gradebook } from "../grading/gradebook.ts";

export type Formats = Record<"table" | "csv" | "json", (book: Gradebook) => string>;

export const ONE_EXERCISE: Formats = {
  table(book) {
    const submissions = submissionsIn(book);
    const weighted = submissions.some(({ checks }) => checks.some(({ points }) => points !== 1));
    const rows = submissions.map(({ folder, result, note, checks, points, possible }) => {
      const scores = [`${passes(checks)} of ${checks.length}`, `${points} of ${possible}`];
      const shown = scores.slice(0, weighted ? 2 : 1).map((score) => (checks[0] ? score : ""));
      return [oneLine(folder), result, ...shown, oneLine(note)];
    });
    const header = ["Folder", "Result", "Checks", ...(weighted ? ["Points"] : []), "Note"];
    const tally = `${passes(submissions)} of ${submissions.length} passed`;
    return `${columns([header, ...rows])}\n\n${tally} (seed ${oneLine(book.seed)}).\n`;
  },

  csv: (book) =>
    csvOf([
      ["folder", "result", "checks_passed", "checks_total", "note", "seed"],
      ...submissionsIn(book).map(({ folder, result, note, checks }) => [
        folder,
        result,
        passes(checks),
        checks.length || undefined,
        note,
        book.seed,
      ]),
    ]),

  json(book) {
    const { id, title } = book.exercises[0] ?? {};
    return jsonLine({ version: 1, id, title, seed: book.seed, submissions: submissionsIn(book) });
  },
};

type Shown = Omit<Grade, "reason" | "notes"> & { note: string };

/** A grade as the instructor sees it, with its reason and notes as one text. */
export function withNote({ reason, notes, ...grade }: Grade, more: string[] = []): Shown {
  return { ...grade, note: [reason, ...notes, ...more].filter(Boolean).join(". ") };
}

function submissionsIn({ students }: Gradebook): (Shown & { folder: string })[] {
  return students.flatMap(({ source, notes, grades }) =>
    grades.map((grade) => ({ folder: source, ...withNote(grade, notes) })),
  );
}

export function csvOf(rows: (string | number | undefined)[][]): string {
  // All text is quoted, since some spreadsheets would also split it at a semicolon or a tab.
  return printable(stringify(rows, { escape_formulas: true, quoted_string: true }));
}

function passes(all: { passed: boolean }[]): number {
  return all.filter(({ passed }) => passed).length;
}

export function oneLine(text: string): string {
  return printable(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}
