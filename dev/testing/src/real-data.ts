import { existsSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "vitest";

const root = process.env.LARKSPUR_TEST_DATA ?? join(import.meta.dirname, "../../../../shared/data");

/** A path in the real data, which is not part of this project. Skips the test where it is absent. */
export function realData({ skip }: Pick<TestContext, "skip">, path: string): string {
  const found = join(root, path);
  if (!existsSync(found)) skip(`needs ${path}: set LARKSPUR_TEST_DATA to the folder that holds it`);
  return found;
}
