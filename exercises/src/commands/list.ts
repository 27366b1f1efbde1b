import { jsonLine } from "@larkspur/host/json-lines";
import { columns } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { type CourseOptions, commandLine, readCourse } from "../course.ts";
import { readProgress, shownHints, tries } from "./progress.ts";

export async function runList(options: CourseOptions & { json?: boolean }): Promise<void> {
  const { env } = options;
  const course = await readCourse(options);
  const progress = await readProgress(env);
  const triesOf = Map.groupBy(await tries.read(env), ({ exercise }) => exercise);
  const hintsOf = new Map((await shownHints.read(env)).map((each) => [each.exercise, each.steps]));

  const rows = course.map(({ id, title, key }) => {
    const own = triesOf.get(key);
    const [best] = own?.toSorted((a, b) => b.passed / b.checks - a.passed / a.checks) ?? [];
    return {
      id,
      title,
      passed: progress.has(key),
      reference: progress.get(key)?.reference || undefined,
      tries: own?.length,
      best: best && { passed: best.passed, checks: best.checks },
      hints: hintsOf.get(key),
    };
  });
  if (options.json) return void process.stdout.write(jsonLine(rows));

  const table = rows.map(({ id, title, passed, reference, tries, best, hints }) => [
    `${tries ?? ""}`,
    best ? `${best.passed} of ${best.checks}` : "",
    `${hints ?? ""}`,
    passed ? "✓" : "·",
    id,
    reference ? `${title} (passed with the reference answer)` : title,
  ]);
  const header = ["Tries", "Best", "Hints", "", "Exercise"];
  const tally = `${rows.filter(({ passed }) => passed).length} of ${rows.length} passed.`;
  const advice = rows.every(({ passed }) => passed) ? "" : ` Next: ${commandLine(options, "next")}`;
  console.log(printable(`${columns([header, ...table])}\n\n${tally}${advice}`));
}
