import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../../testing/src/scratch.ts";

const SCRIPT = fileURLToPath(new URL("../imports.ts", import.meta.url));
const check = (files) =>
  spawnSync(process.execPath, [SCRIPT, scratchFolder(files)], { encoding: "utf8" });

test.for([
  ["packages/host/src/a.ts", 'import type { A } from "@langchain/core/messages";', "no LangChain"],
  ["packages/host/src/a.ts", 'export * from "@larkspur/client";', "may not use client"],
  ["client/src/a.ts", 'await import("@larkspur/notes/tools");', "may not use notes"],
  ["client/src/a.ts", 'import "../../servers/notes/src/tools.ts";', "by its name"],
  ["client/src/graph/a.ts", 'type A = import("../threads/store.ts").A;', "no particular model"],
  ["client/src/session.ts", 'import { a } from "./terminal/a.ts";', "use the terminal"],
  ["lab/compare/src/compare/a.ts", 'console.log("a");', "uses console.log"],
  ["lab/compare/src/a.ts", 'import "@larkspur/evals/score";', "may not use evals"],
  ["lab/evals/package.json", '{"exports": {"./*": "./src/*.ts"}}', "by its name"],
  ["servers/notes/src/a.ts", 'process.on("SIGINT", () => {});', "uses process.on"],
  ["lab/web/src/a.ts", 'import "@larkspur/client/terminal/display";', "may not use the terminal"],
])("%s may not hold %s", ([file, source, reason]) => {
  const { status, stderr } = check({ [file]: source });
  expect([status, stderr]).toEqual([1, expect.stringContaining(reason)]);
});

test("two folders may not import each other, even through different files and for types alone", () => {
  const oneWay = { "lab/compare/src/a/one.ts": 'import { b } from "../b/one.ts";' };
  expect(check(oneWay).status).toBe(0);

  const { status, stderr } = check({
    ...oneWay,
    "lab/compare/src/b/two.ts": 'import type { A } from "../a/two.ts";',
  });
  expect(status).toBe(1);
  expect(stderr).toContain("lab/compare/src/b/two.ts → ../a/two.ts");
});

test("files of one folder may not import each other in a circle", () => {
  const chain = {
    "client/src/graph/a.ts": 'import "./b.ts";',
    "client/src/graph/b.ts": 'export const c = await import("./c.ts");',
  };
  expect(check(chain).status).toBe(0);

  const closing = { "client/src/graph/c.ts": 'import type { A } from "./a.ts";' };
  const { status, stderr } = check({ ...chain, ...closing });
  expect([status, stderr]).toEqual([1, expect.stringContaining("graph/c.ts → ./a.ts")]);
});
