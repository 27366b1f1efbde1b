import { expect, onTestFinished, test, vi } from "vitest";
import { progressReporter } from "../src/requests/progress.ts";

test("the latest of several quick reports is shown after a pause, unless the call has ended", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const shown = [];
  const report = progressReporter("pack", String, (text) => shown.push(text));
  for (const progress of [1, 2, 3]) report({ progress, total: 4 });
  expect(shown).toEqual(["pack: 1/4"]);
  vi.advanceTimersByTime(500);
  report({ progress: 4, total: 4 });
  report.stop();
  vi.runAllTimers();
  expect(shown).toEqual(["pack: 1/4", "pack: 3/4"]);
});
