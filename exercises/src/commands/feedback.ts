// Writes a text file for each student. It holds what `check` would have shown them, and of a hidden
// check only the name and the outcome. The instructor's notes are left out.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { count, shellWord } from "@larkspur/platform/format";
import { writeOutput } from "@larkspur/platform/output";
import { printable } from "@larkspur/platform/printable";
import { renameSync } from "@larkspur/platform/rename";
import filenamify from "filenamify";
import { type Gradebook, possibleIn, type Student, totalOf } from "../grading/gradebook.ts";
import { unusedFolder } from "../workspace.ts";
import { verdictLines } from "./check-report.ts";
import { oneLine } from "./grade-report.ts";

/** Sixty characters of any script fit in the 255 bytes that a file's name may have. */
const NAME_CHARACTERS = 60;

/** Makes the folder, so that a bad path is found before the class is graded. */
export function feedbackFolder(given: string): string {
  if (given.trim() === "") throw new UsageError("--feedback is empty. Name a folder.");
  const dir = userPath(given);
  writingTo(dir, () => mkdirSync(dir, { recursive: true }));
  return dir;
}

export function writeFeedback(dir: string, book: Gradebook): void {
  const earlier = unusedFolder(join(dir, "earlier"));
  const taken = new Set<string>();
  for (const student of book.students) {
    const file = join(dir, fileName(student.student, taken));
    const text = feedbackText(student, book);
    writingTo(dir, () => {
      // The instructor may have added comments to the file of an earlier run.
      if (existsSync(file) && readFileSync(file, "utf8") !== text) {
        mkdirSync(earlier, { recursive: true });
        renameSync(
          file,
          file.replace(dir, () => earlier),
        );
      }
      writeOutput(file, text);
    });
  }
  const moved = existsSync(earlier) ? ` The files that they replace are in ${earlier}.` : "";
  console.error(printable(`Wrote ${count(taken.size, "feedback file")} to ${dir}.${moved}`));
}

function writingTo(dir: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new UsageError(`Can't write the feedback to ${dir}: ${fileProblem(error)}.`);
  }
}

/** A name that every system allows, and that no classmate has even where case does not count. */
function fileName(student: string, taken: Set<string>): string {
  const short = [...student.replace(/^[-.\s]+/, "")].slice(0, NAME_CHARACTERS).join("");
  const base = filenamify(short, { replacement: "_" }) || "student";
  let name = base;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${base}-${number}`;
  taken.add(name.toLowerCase());
  return `${name}.txt`;
}

function feedbackText(student: Student, book: Gradebook): string {
  const sections = student.grades.map(({ id, result, reason, points, possible, checks }, i) => {
    const title = book.exercises[i]?.title;
    const heading = oneLine(`${id}: ${title} (${points} of ${count(possible, "point")})`);
    const lines = checks[0] ? verdictLines(checks) : [oneLine(`  ${result}. ${reason}.`)];
    return stripVTControlCharacters([heading, ...lines].join("\n"));
  });
  const total = `${totalOf(student)} of ${count(possibleIn(book), "point")}`;
  const ending = `For the same inputs again, run: npm test "--" --seed ${oneLine(shellWord(book.seed))}`;
  return `${[`${oneLine(student.student)}: ${total}`, ...sections, ending].join("\n\n")}\n`;
}
