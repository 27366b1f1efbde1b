// The notebooks as they are committed. dev/interop/outside runs them.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { chooseNotebooks, FOLDER, machinePath, readNotebook } from "../src/command/files.ts";
import { SCRIPT_LABEL } from "../src/course/script.ts";
import { LESSONS, outputText } from "./saved.ts";

const lines = z.array(z.string());
const cell = { id: z.string().regex(/^[\w-]{1,64}$/), metadata: z.object({}), source: lines };
const output = z.discriminatedUnion("output_type", [
  z.object({ output_type: z.literal("stream"), name: z.literal("stdout"), text: lines }),
  z.object({
    output_type: z.enum(["execute_result", "display_data"]),
    data: z.record(z.string(), lines),
    metadata: z.object({}),
  }),
]);

/** nbformat 4.5, less its errors and its cells that were never run. */
const cleanRun = z.strictObject({
  nbformat: z.literal(4),
  nbformat_minor: z.literal(5),
  metadata: z.object({ kernelspec: z.object({ name: z.literal("larkspur") }) }),
  cells: z.array(
    z.discriminatedUnion("cell_type", [
      z.strictObject({ ...cell, cell_type: z.literal("markdown") }),
      z.strictObject({
        ...cell,
        cell_type: z.literal("code"),
        execution_count: z.int(),
        outputs: z.array(output),
      }),
    ]),
  ),
});

const names = chooseNotebooks([], FOLDER).map((file) => basename(file));

test("there is a notebook for each lesson", () => {
  expect(names.map((name) => name[0])).toEqual(Object.keys(LESSONS));
});

describe.for(names)("%s", (name) => {
  const file = join(FOLDER, name);
  const saved = readFileSync(file, "utf8");

  test("was run once from the top, with no error and no machine's path", () => {
    const { cells } = cleanRun.parse(JSON.parse(saved));
    const code = cells.filter(({ cell_type }) => cell_type === "code");
    expect(new Set(cells.map(({ id }) => id)).size).toBe(cells.length);
    expect(code.map((each) => each.execution_count)).toEqual(code.map((_, index) => index + 1));
    // The first may only set up.
    expect(code.slice(1).filter(({ outputs }) => outputs.length === 0)).toEqual([]);
    expect(machinePath(saved)).toBeUndefined();
  });

  test("shows its lesson's results, on a labelled script", async () => {
    const shown = await outputText(file);
    for (const result of [SCRIPT_LABEL, ...LESSONS[name[0]]]) expect.soft(shown).toMatch(result);
    expect(saved.match(/const MODEL = .*?;/g)).toEqual(['const MODEL = \\"script\\";']);
  });

  test("ends with folded answers, and links only to files that exist", async () => {
    const { cells } = await readNotebook(file);
    expect(cells.at(-1).source).toContain("<details>");
    const prose = cells.filter(({ cell_type }) => cell_type === "markdown");
    const links = prose.flatMap(({ source }) => [...source.matchAll(/\]\((?!http)([^)#]+)/g)]);
    expect(links.map(([, path]) => path).filter((path) => !existsSync(join(FOLDER, path)))).toEqual(
      [],
    );
  });
});

test.for([
  "/home/a/x",
  "at file:///Users/a/x.ts",
  "/tmp/x",
  JSON.stringify("C:\\Users\\a"),
  FOLDER,
])("%s is a machine's path", (path) => expect(machinePath(`see ${path}`)).toBeDefined());
