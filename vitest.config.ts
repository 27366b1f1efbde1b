import { availableParallelism } from "node:os";
import { configDefaults, defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["**/test/**/*.test.ts"],
    tags: [
      {
        name: "slow",
        description:
          "Takes seconds, or needs a program besides Node. `npm run test:slow` runs these, and `npm test` the rest.",
        timeout: 180_000,
      },
    ],
    reporters: [...configDefaults.reporters, "./dev/testing/src/vitest/slow-reporter.ts"],
    // Tests often wait for a process, so two cores have room for three.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // A worker then loads LangChain and the SDKs once, and not for each file.
    isolate: false,
    setupFiles: "dev/testing/src/vitest/fresh-modules.ts",
    // Most tests start real processes. These limits catch a hang; they do not measure speed.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 50_000 } },
  },
});
