// Runs the commands of the course's pages in order, in one home, and compares what they print.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { LARKSPUR } from "@larkspur/testing/program";
import { beforeAll, expect, test } from "vitest";
import { examplesIn, patternOf } from "./examples.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const COURSE = ["course.md", "course-2.md"]
  .map((page) => fs.readFileSync(join(ROOT, "docs", page), "utf8"))
  .join("\n");

const examples = examplesIn(COURSE);

// `npm start` installs and builds before it runs anything. The suite has already done that, so a
// script named `npm` goes straight to the program.
let scratch: string;
beforeAll(() => {
  scratch = fs.mkdtempSync(join(tmpdir(), "larkspur-test-"));
  const npm = '#!/bin/sh\n[ "$1 $2" = "start --" ] && shift 2 && exec node "$LARKSPUR" "$@"\n';
  fs.writeFileSync(join(scratch, "npm"), npm, { mode: 0o755 });
  // The commands run beside a link to docs/lessons, away from the developer's own `.env`.
  // They write to `../course`, so their folder is one level down.
  fs.mkdirSync(join(scratch, "clone/docs"), { recursive: true });
  fs.symlinkSync(join(ROOT, "docs/lessons"), join(scratch, "clone/docs/lessons"));
  return () => fs.rmSync(scratch, { recursive: true });
});

test.skipIf(process.platform === "win32").for(examples)(
  "$command",
  { tags: "slow" },
  ({ command, printed }) => {
    const { stdout } = spawnSync("sh", ["-c", `exec 2>&1; ${command}`], {
      cwd: join(scratch, "clone"),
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
  expect(examples).toHaveLength(COURSE.split("\n$ ").length - 1);
  expect(examples.filter(({ printed }) => !/[^…]/.test(printed.join("")))).toEqual([]);
  const links = Array.from(COURSE.matchAll(/\]\(([^)#]+)/g), ([, path]) => path);
  expect(links.filter((path) => !fs.existsSync(join(ROOT, "docs", path)))).toEqual([]);
});

test("the course names each exercise once, in their order, and every project and notebook", () => {
  const inFolder = (folder) => fs.readdirSync(join(ROOT, folder)).toSorted();
  const lists = COURSE.match(/^\*\*Exercises:\*\* [^.]*/gm).join();
  expect(Array.from(lists.matchAll(/`(.*?)`/g), ([, id]) => id)).toEqual(
    inFolder("exercises/course").map((name) => name.replace(/^\d+-/, "")),
  );
  for (const name of inFolder("projects").filter((name) => !name.includes(".")))
    expect(COURSE).toContain(`npm run project -- ${name}\n`);
  for (const name of inFolder("notebooks").filter((name) => name.endsWith(".ipynb")))
    expect(COURSE).toContain(`../notebooks/${name}`);
});
