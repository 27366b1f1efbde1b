// How long `exercise grade --all` takes for a class.
//
//   npm run bench:grade -- [--students 30] [--exercises 24]
//
// Each student hands in a zip. Each answer is the reference, the second right answer or one of the
// exercise's known mistakes, with a line of the student's own, so no two are the same.
import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { zipSync } from "fflate";
import { machine } from "./measure.ts";
import { inScratchFolder, LARKSPUR } from "./programs.ts";

const COURSE = join(import.meta.dirname, "../../exercises/course");

interface Mistake {
  file: string;
  replace: string;
  by: string;
}

const { values } = parseArgs({
  options: {
    students: { type: "string", default: "30" },
    exercises: { type: "string", default: "24" },
  },
});
const folders = readdirSync(COURSE).sort().slice(0, Number(values.exercises));

function textsIn(folder: string): [string, string][] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path), "utf8")]);
}

/** Two answers in three are right. */
function answerOf(student: string, folder: string): { files: [string, string][]; right: boolean } {
  const [kind = 0, which = 0] = hash("sha256", `${student} ${folder}`, "buffer");
  const mistakes: Mistake[] = JSON.parse(readFileSync(join(COURSE, folder, "wrong.json"), "utf8"));
  const mistake = kind % 3 === 0 ? mistakes[which % mistakes.length] : undefined;
  const parts = ["starter", kind % 3 === 1 ? "another" : "solution"];
  const texts = new Map(parts.flatMap((part) => textsIn(join(COURSE, folder, part))));
  const files = [...texts].map(([path, text]): [string, string] => {
    const edited = path === mistake?.file ? text.replace(mistake.replace, () => mistake.by) : text;
    return [path, path.endsWith(".ts") ? `${edited}\nvoid "${student}";\n` : edited];
  });
  return { files, right: !mistake };
}

/** The seconds of CPU that the ended children of this process, and theirs, have used. Linux only. */
function childrensCpu(): number {
  if (process.platform !== "linux") return Number.NaN;
  const fields = readFileSync("/proc/self/stat", "utf8")
    .replace(/^.*\) /s, "")
    .split(" ");
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

await inScratchFolder(async (cwd) => {
  for (const folder of folders)
    cpSync(join(COURSE, folder), join(cwd, "set", folder), { recursive: true });

  const students = Array.from({ length: Number(values.students) }, (_, n) => `student-${n + 1}`);
  const expected = students.flatMap((student) => {
    const answers = folders.map((folder) => ({ folder, ...answerOf(student, folder) }));
    const entries = answers.flatMap(({ folder, files }) =>
      files.map(([path, text]) => [`work/${folder}/${path}`, Buffer.from(text)]),
    );
    writeFileSync(join(cwd, `${student}.zip`), zipSync(Object.fromEntries(entries)));
    return answers.map(({ folder, right }) => ({ about: `${student} ${folder}`, right }));
  });

  const zips = students.map((student) => `${student}.zip`);
  const args = ["exercise", "grade", "--all", ...zips, "--from", "set", "--json"];
  const start = performance.now();
  const { stdout } = spawnSync(process.execPath, [LARKSPUR, ...args, "--feedback", "feedback"], {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const seconds = (performance.now() - start) / 1000;

  const book: { students: { exercises: { passed: boolean; note: string }[] }[] } =
    JSON.parse(stdout);
  const grades = book.students.flatMap(({ exercises }) => exercises);
  const misjudged = expected.flatMap(({ about, right }, i) =>
    grades[i]?.passed === right ? [] : [`${about}: ${grades[i]?.note}`],
  );

  console.log(machine());
  console.table({
    [`${students.length} students × ${folders.length} exercises`]: {
      seconds: Number(seconds.toFixed(1)),
      "CPU seconds an answer": Number((childrensCpu() / expected.length).toFixed(2)),
      misjudged: misjudged.length,
    },
  });
  for (const line of misjudged) console.error(line);
  process.exitCode = misjudged.length > 0 ? 1 : 0;
});
