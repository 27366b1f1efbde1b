import { expect, test } from "vitest";
import * as z from "zod";
import { checkOptions, UsageError } from "../src/errors.ts";

const OPTIONS = z.object({
  dir: z.string().trim().min(1).describe("the path of a folder"),
  mode: z.enum(["fast", "exact"]),
  env: z.object({}).catchall(z.string()).describe("an object of strings"),
});

test.for([{}, { dir: undefined }, { dir: ".", mode: "fast", env: process.env }])(
  "any option may be left out (%#)",
  (options) => {
    expect(() => checkOptions("open", options, OPTIONS)).not.toThrow();
  },
);

test.for([
  [undefined, "open takes an object of options: dir, mode, env."],
  [["."], "open takes an object of options: dir, mode, env."],
  [{ folder: "." }, 'open has no option "folder". Its options are dir, mode, env.'],
  [{ dir: " " }, 'The option "dir" of open must be the path of a folder.'],
  [{ dir: null }, 'The option "dir" of open must be the path of a folder.'],
  [{ mode: "sk-secret" }, 'The option "mode" of open must be one of "fast", "exact".'],
  [{ env: { KEY: 1 } }, 'The option "env" of open must be an object of strings.'],
])("%j is refused with the cause and the fix", ([options, message]) => {
  expect(() => checkOptions("open", options, OPTIONS)).toThrow(new UsageError(message));
});
