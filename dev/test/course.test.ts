// Runs the commands of docs/course.md in order, in one home, and compares what they print.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { LARKSPUR } from "@larkspur/testing/program";
import { beforeAll, expect, test } from "vitest";
import { examplesIn, patternOf } from "./examples.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PAGE = fs.readFileSync(join(ROOT, "docs/course.md"), "utf8");

const examples = examplesIn(PAGE);

// `npm start` installs and builds before it runs anything. The suite has already done that, so a
// script named `npm` goes straight to the program.
let scratch: string;
beforeAll(() => {
  scratch = fs.mkdtempSync(join(tmpdir(), "larkspur-test-"));
  const npm = '#!/bin/sh\n[ "$1 $2" = "start --" ] && shift 2 && exec node "$LARKSPUR" "$@"\n';
  fs.writeFileSync(join(scratch, "npm"), npm, { mode: 0o755 });
  // The commands run beside a link to docs/lessons, away from the developer's own `.env`.
  fs.mkdirSync(join(scratch, "docs"));
  fs.symlinkSync(join(ROOT, "docs/lessons"), join(scratch, "docs/lessons"));
  return () => fs.rmSync(scratch, { recursive: true });
});

test.skipIf(process.platform === "win32").for(examples)(
  "$command",
  { tags: "slow" },
  ({ command, printed }) => {
    const { stdout } = spawnSync("sh", ["-c", `exec 2>&1; ${command}`], {
      cwd: scratch,
      env: {
        PATH: [scratch, dirname(process.execPath), process.env.PATH].join(delimiter),
        LARKSPUR: fileURLToPath(LARKSPUR),
        LARKSPUR_HOME: join(scratch, "home"),
      },
      encoding: "utf8",
      timeout: 50_000,
    });
    expect(stdout).toMatch(patternOf(printed));
  },
);

test("every example shows some output, and every link leads to a file", () => {
  expect(examples).toHaveLength(PAGE.split("\n$ ").length - 1);
  expect(examples.filter(({ printed }) => !/[^…]/.test(printed.join("")))).toEqual([]);
  const links = Array.from(PAGE.matchAll(/\]\(([^)#]+)/g), ([, path]) => path);
  expect(links.filter((path) => !fs.existsSync(join(ROOT, "docs", path)))).toEqual([]);
});

test("the course names each exercise once, in their order, and every project and notebook", () => {
  const inFolder = (folder) => fs.readdirSync(join(ROOT, folder)).toSorted();
  const lists = PAGE.match(/^\*\*Exercises:\*\* [^.]*/gm).join();
  expect(Array.from(lists.matchAll(/`(.*?)`/g), ([, id]) => id)).toEqual(
    inFolder("exercises/course").map((name) => name.replace(/^\d+-/, "")),
  );
  for (const name of inFolder("projects").filter((name) => !name.includes(".")))
    expect(PAGE).toContain(`npm run project -- ${name}\n`);
  for (const name of inFolder("notebooks").filter((name) => name.endsWith(".ipynb")))
    expect(PAGE).toContain(`../notebooks/${name}`);
});
