// Scores as a report: the whole of one for `eval run`, and a part of one for `compare --tasks`.
import { describeMessage } from "@larkspur/client/transcript";
import type { Check, Report, TaskRow, TaskSection } from "@larkspur/compare/reports/report";
import { letterOf, passesByTask, type Run, type Score } from "./score.ts";
import {
  choiceRows,
  describeCosts,
  describeGaps,
  describeInterval,
  describeMethod,
  describeModel,
  headlineOf,
  titleOf,
} from "./text.ts";

/** `minPass` is the percentage of runs that must pass. */
export function scoreReport(score: Score, minPass: number): Report {
  const passed = 100 * score.passed >= minPass * score.total;
  const isRepeated = score.runs.some(({ run }) => run > 1);
  const checks = score.runs.map(
    (run): Check => ({
      group: "Tasks",
      name: `${run.task}. ${titleOf(run)}${isRepeated ? `, run ${run.run}` : ""}`,
      verdict: run.passed ? "passed" : "failed",
      // While the score is above the bar, a failed task must not fail a CI job that reads the report.
      failed: !run.passed && !passed,
      notes: run.passed ? [] : [run.reason],
      transcripts: transcriptOf(run),
    }),
  );
  return {
    command: "eval",
    passed,
    verdict: `The score is ${passed ? "at or above" : "below"} the bar of ${minPass}%.`,
    servers: [headlineOf(score)],
    checks: checks.toSorted(
      (a, b) => Number(a.verdict === "passed") - Number(b.verdict === "passed"),
    ),
    findings: [],
    passedOver: [],
    notes: [],
    tasks: {
      rows: [{ ...taskRow(score, 0), label: score.server }],
      notes: [describeModel(score), ...describeMethod(score), describeCosts(score)],
      choices: choiceRows(score),
    },
  };
}

export function taskSection(scores: Score[]): TaskSection {
  const notes = [...describeGaps(scores), ...scores.slice(0, 1).flatMap(describeMethod)];
  return { checks: taskChecks(scores), rows: scores.map(taskRow), notes };
}

function transcriptOf({ transcript }: Run, ...heading: string[]): string[] {
  return [[...heading, ...transcript.map(describeMessage)].join("\n")];
}

function taskChecks(scores: Score[]): Omit<Check, "failed">[] {
  const passes = scores.map(({ runs }) => passesByTask(runs));
  const tasks = scores[0]?.runs.filter(({ run }) => run === 1) ?? [];
  const byTask = scores.map(({ runs }) => Map.groupBy(runs, ({ task }) => task));
  return tasks.map((task, row) => {
    const [first = 0, ...others] = passes.map((side) => side[row] ?? 0);
    const notes = byTask.map((side, index) => {
      const runs = side.get(task.task) ?? [];
      const reason = runs.find(({ passed }) => !passed)?.reason ?? "";
      return `${letterOf(index).toUpperCase()} passed ${passes[index]?.[row]} of ${runs.length}. ${reason}`.trim();
    });
    const verdict = others.some((n) => n < first)
      ? "breaking"
      : others.some((n) => n > first)
        ? "changed"
        : "same";
    // Of a task's runs on one server, a failed one says most.
    const transcripts = byTask.flatMap((side, index) => {
      const runs = side.get(task.task) ?? [];
      const run = runs.find(({ passed }) => !passed) ?? runs[0];
      return run ? transcriptOf(run, `On ${letterOf(index).toUpperCase()}:`) : [];
    });
    return { group: "Tasks", name: `${task.task}. ${titleOf(task)}`, verdict, notes, transcripts };
  });
}

function taskRow({ server, passed, total, interval }: Score, index: number): TaskRow {
  return {
    label: `${letterOf(index).toUpperCase()}: ${server}`,
    share: passed / total,
    interval,
    summary: `${passed} of ${total} passed, 95% interval ${describeInterval(interval)}`,
  };
}
