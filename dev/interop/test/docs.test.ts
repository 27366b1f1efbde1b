import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { compileGraph } from "../../../client/src/graph/graph.ts";

const ROOT = join(import.meta.dirname, "../../..");
const PAGES = globSync(
  [
    "*.md",
    "docs/*.md",
    "{servers,projects}/*/README.md",
    "projects/README.md",
    "notebooks/README.md",
  ],
  {
    cwd: ROOT,
  },
);

const proseOf = (file: string) => readFileSync(file, "utf8").replace(/^ *```.*?^ *```/gms, "");

function anchorsOf(file: string): string[] {
  return Array.from(proseOf(file).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.for(PAGES)("every link in %s leads to a file, and to its heading", (page) => {
  const file = join(ROOT, page);
  const broken = [...proseOf(file).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(
    ([, path, anchor]) => {
      const target = path ? join(dirname(file), path) : file;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the architecture page shows the graph as the code draws it", async () => {
  const page = readFileSync(join(ROOT, "docs/architecture.md"), "utf8");
  const drawn = (await compileGraph().getGraphAsync()).drawMermaid({ withStyles: false });
  expect(/```mermaid\n(.*?)```/s.exec(page)?.[1]).toBe(drawn);
});
