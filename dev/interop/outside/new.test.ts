// `larkspur new`, with a real install from the registry in place of the links that `npm test` makes.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

test.for([[[]], [["--from", "handbook"]]])(
  "a new project installs and passes: %j",
  async ([from]) => {
    const cwd = scratchFolder();
    await larkspur(["new", ".", ...from], { cwd });
    const npm = (...args) => promisify(execFile)("npm", args, { cwd });
    await npm("install", "--no-audit");
    expect((await npm("test")).stdout).toMatch(/pass [1-9]\d*\n.*fail 0\n/);
  },
);
