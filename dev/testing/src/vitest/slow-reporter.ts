import type { Reporter, TestModule } from "vitest/node";

/** Vitest shows the tests that a tag left out as skipped. This says which command runs them. */
export default class SlowReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    if (process.env.npm_lifecycle_event !== "test") return;
    const slow = modules
      .flatMap(({ children }) => [...children.allTests()])
      .filter(({ tags }) => tags.includes("slow"));
    if (slow.length === 0) return;
    console.log(
      `Slow tests are ${slow.length} of those skipped. "npm run test:slow" runs them, and takes the same paths.\n`,
    );
  }
}
