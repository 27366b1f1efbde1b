// Formats the outcome of `exercise grade --all`: a row for each student, and a column for each exercise.
import { jsonLine } from "@larkspur/host/json-lines";
import { columns, count } from "@larkspur/platform/format";
import { NO_CRASH } from "../attempt.ts";
import {
  type Grade,
  type Gradebook,
  isUndecided,
  mostFailed,
  possibleIn,
  type Student,
  totalOf,
} from "../grading/gradebook.ts";
import { csvOf, type Formats, oneLine, withNote } from "./grade-report.ts";

const SUMMARY_ROWS = 10;

export const WHOLE_SET: Formats = {
  table(book) {
    const notes = book.students.flatMap((each) =>
      notesOn(each).map((note, i) => [`  ${i === 0 ? oneLine(each.student) : ""}`, oneLine(note)]),
    );
    const ending = `Graded ${count(book.students.length, "student")} (seed ${oneLine(book.seed)}).\n`;
    const parts = [pointsTable(book), notes[0] && `Notes\n${columns(notes)}\n`];
    return [...parts, failuresSummary(book), ending].filter(Boolean).join("\n");
  },

  csv: (book) =>
    csvOf([
      ["student", ...book.exercises.map(({ id }) => id), "total", "possible", "notes", "seed"],
      ...book.students.map((each) => [
        each.student,
        ...each.grades.map((grade) => (isUndecided(grade) ? undefined : grade.points)),
        totalOf(each),
        possibleIn(book),
        notesOn(each).join("; "),
        book.seed,
      ]),
    ]),

  json: (book) =>
    jsonLine({
      version: 1,
      seed: book.seed,
      possible: possibleIn(book),
      exercises: book.exercises.map(({ id, title, possible }) => ({ id, title, possible })),
      students: book.students.map((each) => ({
        student: each.student,
        submission: each.source,
        total: totalOf(each),
        notes: each.notes,
        exercises: each.grades.map((grade) => withNote(grade)),
      })),
      mostFailed: mostFailed(book),
    }),
};

function pointsTable(book: Gradebook): string {
  const { exercises, students } = book;
  const cell = (grade: Grade): string =>
    isUndecided(grade) ? "?" : grade.result === "No submission" ? "-" : `${grade.points}`;
  const rows = [
    ...students.map((each) => [
      oneLine(each.student),
      ...each.grades.map(cell),
      `${totalOf(each)}`,
    ]),
    ["Out of", ...exercises.map(({ possible }) => `${possible}`), `${possibleIn(book)}`],
  ];
  const under = (heads: string[]): string => columns([["Student", ...heads, "Total"], ...rows]);

  const ids = exercises.map(({ id }) => oneLine(id));
  const table = under(ids);
  if (table.indexOf("\n") <= (process.stdout.columns ?? Infinity)) return `${table}\n`;
  const key = ids.map((id, i) => `${i + 1} ${id}`).join(", ");
  return `${under(ids.map((_, i) => `${i + 1}`))}\n\nThe columns are ${key}.\n`;
}

/** What the points do not show. A note that holds for several exercises comes once. */
function notesOn({ notes, grades }: Student): string[] {
  // A check that simply failed is in the student's feedback, and in the summary.
  const isPlain = ({ checks }: Grade): boolean =>
    checks.length > 0 &&
    !checks.some((check) => "expected" in check && check.expected === NO_CRASH);
  const byNote = Map.groupBy(
    grades,
    (grade) => withNote(isPlain(grade) ? { ...grade, reason: "" } : grade).note,
  );
  byNote.delete("");
  const own = [...byNote].map(([note, all]) =>
    all.length === grades.length ? note : `${all.map(({ id }) => id).join(", ")}: ${note}`,
  );
  return [...notes, ...own];
}

export function failuresSummary(book: Gradebook): string {
  const rows = mostFailed(book)
    .slice(0, SUMMARY_ROWS)
    .map(({ exercise, check, hidden, failed, of }) => [
      `  ${failed} of ${of}`,
      oneLine(exercise),
      `${oneLine(check)}${hidden ? " (hidden)" : ""}`,
    ]);
  return rows.length > 0 ? `The checks that most students fail\n${columns(rows)}\n` : "";
}
