import { defineConfig } from "vitest/config";

// These files are in no `test` folder, so `npm test` leaves them alone. `./run` runs them.
export default defineConfig({
  test: {
    include: ["*.test.ts"],
    globalSetup: "run-folder.ts",
    testTimeout: 180_000,
    // Removing an installed project can take a while.
    hookTimeout: 120_000,
    maxWorkers: 2,
    expect: { requireAssertions: true, poll: { timeout: 90_000 } },
  },
});
