// What `eval run --json` or `compare --json` printed, drawn by the renderer of `--report`.

import type { Comparison } from "@larkspur/compare";
import { asHtml } from "@larkspur/compare/reports/html";
import { reportOf } from "@larkspur/compare/reports/report";
import { scoreReport, taskSection } from "@larkspur/evals/report";
import type { Score } from "@larkspur/evals/score";
import { UsageError } from "@larkspur/platform/errors";

/**
 * The HTML report for saved results. The input is not validated, since the renderer escapes every
 * string and a wrong shape only throws.
 */
export function tasksPage(printed: unknown): string {
  try {
    // A score does not record `--min-pass`, so it is held to the default.
    if (Object.hasOwn(printed as object, "runs")) return asHtml(scoreReport(printed as Score, 100));
    const { tasks, definitions, ...result } = printed as Comparison & {
      tasks?: Record<string, Score>;
    };
    // Results that an earlier release saved have no `problems`, and have `details` in place of
    // `changes`.
    const differences = definitions.map((each) => ({
      ...each,
      changes: each.changes ?? each.details.map((text) => ({ text })),
    }));
    const whole = {
      ...result,
      problems: result.problems ?? [],
      passedOver: result.passedOver ?? [],
      notes: result.notes ?? [],
      definitions: differences,
    };
    return asHtml(reportOf(whole, "any", tasks && taskSection(Object.values(tasks))));
  } catch {
    throw new UsageError(
      'That is not what "larkspur eval run" or "larkspur compare" prints with --json. Save its whole output, and open that.',
    );
  }
}
