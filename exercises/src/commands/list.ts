import { jsonLine } from "@larkspur/host/json-lines";
import { columns } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { type CourseOptions, commandLine, readCourse } from "../course.ts";
import { readProgress } from "./progress.ts";

export async function runList(options: CourseOptions & { json?: boolean }): Promise<void> {
  const course = await readCourse(options);
  const progress = await readProgress(options.env);
  const rows = course.map(({ id, title, key }) => ({
    id,
    title,
    passed: progress.has(key),
    ...(progress.get(key)?.reference && { reference: true }),
  }));
  if (options.json) return void process.stdout.write(jsonLine(rows));

  const table = rows.map(({ id, title, passed, reference }) => [
    passed ? "✓" : "·",
    id,
    reference ? `${title} (passed with the reference answer)` : title,
  ]);
  const tally = `${rows.filter(({ passed }) => passed).length} of ${rows.length} passed.`;
  const advice = rows.every(({ passed }) => passed) ? "" : ` Next: ${commandLine(options, "next")}`;
  console.log(printable(`${columns(table)}\n\n${tally}${advice}`));
}
