import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commandsPage, PAGE } from "../commands-page.ts";

test("docs/commands.md says what the program's help says", async () => {
  const advice = "docs/commands.md is stale. Run: npm run docs:commands";
  expect(readFileSync(PAGE, "utf8"), advice).toBe(await commandsPage());
});
