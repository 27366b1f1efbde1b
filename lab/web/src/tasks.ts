// What `compare --json` printed, drawn by the renderer of `--report`.
import { UsageError } from "@larkspur/platform/errors";
import { asHtml } from "@larkspur/compare/reports/html";
import { type Result, reportOf } from "@larkspur/compare/reports/report";
import type { Score } from "@larkspur/evals/score";

/** The renderer escapes every text, so a file of the wrong shape can only fail. */
export function tasksPage(printed: unknown): string {
  try {
    const { tasks, definitions, ...result } = printed as Result & { tasks?: Record<string, Score> };
    // An earlier release printed no problems, and said only which details had changed.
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
      scores: tasks && Object.values(tasks),
    };
    return asHtml(reportOf(whole, "any"));
  } catch {
    throw new UsageError(
      'That is not what "larkspur compare --tasks FILE --json" prints. Save its whole output, and open that.',
    );
  }
}
