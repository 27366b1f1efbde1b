// The part of a comparison's report that a model's tasks fill.
import type { Check, TaskRow, TaskSection } from "@larkspur/compare/reports/report";
import { letterOf, passesByTask, type Score } from "./score.ts";
import { describeGaps, titleOf } from "./text.ts";

export function taskSection(scores: Score[]): TaskSection {
  return { checks: taskChecks(scores), rows: scores.map(taskRow), notes: describeGaps(scores) };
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
    return { group: "Tasks", name: `${task.task}. ${titleOf(task)}`, verdict, notes };
  });
}

function taskRow({ server, passed, total, interval }: Score, index: number): TaskRow {
  const [low, high] = interval.map((share) => Math.round(share * 100));
  return {
    label: `${letterOf(index).toUpperCase()}: ${server}`,
    share: passed / total,
    interval,
    summary: `${passed} of ${total} passed, 95% interval ${low}%–${high}%`,
  };
}
