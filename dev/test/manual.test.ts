// Follows each page of the manual as a reader would, in an empty folder: it saves the files that the page says
// to save, runs the commands of its `console` blocks, and compares what they print.
// A `text` block holds a run that needs a terminal, a second process or a service.
// @module-tag slow
import { spawnSync } from "node:child_process";
import { chmodSync, globSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { LARKSPUR } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { examplesIn, patternOf } from "./examples.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PAGES = globSync(
  [
    "docs/{chat,comparing,configuration,errors,evals,exercises,inspecting,servers,teaching}.md",
    "servers/*/README.md",
  ],
  {
    cwd: ROOT,
    // Its example needs arXiv.
    exclude: ["servers/research"],
  },
);

test.skipIf(process.platform === "win32").for(PAGES)("the examples of %s", (path) => {
  const page = readFileSync(join(ROOT, path), "utf8");
  const saved = page.matchAll(/Save this as `(.+?)`.*?^```\w+\n(.*?)^```/gms);
  const cwd = scratchFolder(Object.fromEntries(saved.map(([, name, text]) => [name, text])));
  const bin = scratchFolder({
    larkspur: `#!/bin/sh\nexec node "${fileURLToPath(LARKSPUR)}" "$@"\n`,
  });
  chmodSync(join(bin, "larkspur"), 0o755);
  const env = {
    PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter),
    LARKSPUR_HOME: scratchFolder(),
  };

  for (const { command, printed } of examplesIn(page)) {
    const { stdout } = spawnSync("sh", ["-c", `exec 2>&1; ${command}`], {
      cwd,
      env,
      encoding: "utf8",
      timeout: 50_000,
    });
    // On a busy machine there is also a notice that a server is slow to start.
    const said = stdout.replace(/^.* is (still starting after .*|ready\.)\n/gm, "");
    expect.soft(said, command).toMatch(patternOf(printed));
  }
});
