// The definitions and calls in what `compare --json` printed, drawn by the renderer of `--report`.
import type { Comparison } from "@larkspur/compare";
import { asHtml } from "@larkspur/compare/reports/html";
import { reportOf } from "@larkspur/compare/reports/report";

/** The input is not validated, since the renderer escapes every string and a wrong shape only throws. */
export function comparisonPage(printed: unknown): string {
  const result = printed as Comparison;
  // Results that an earlier release saved have no `problems`, and have `details` in place of
  // `changes`.
  const whole = {
    ...result,
    problems: result.problems ?? [],
    passedOver: result.passedOver ?? [],
    notes: result.notes ?? [],
    definitions: result.definitions.map((each) => ({
      ...each,
      changes: each.changes ?? each.details.map((text) => ({ text })),
    })),
  };
  return asHtml(reportOf(whole, "any"));
}
