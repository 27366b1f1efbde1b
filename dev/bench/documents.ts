// The time and memory that reading a large or an awkward table takes. Each run is a fresh
// process, whose CPU and memory are added to those of its parser. Linux only.
// `npm run bench:documents -- [ROWS]`. With a file's path in place of the rows, it reads that file.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { readText } from "../../packages/retrieval/src/documents/folder.ts";
import { cpuOf, machine, median, memoryOf, timed } from "./measure.ts";

const ROUNDS = 3;
const SCHEMAS = "http://schemas.openxmlformats.org";
const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";

type Cells = (string | number)[];

/** As Excel saves one, with shared strings. The third column holds money, and the fourth dates. */
function workbook(rows: Map<number, Cells>): Uint8Array {
  const strings = new Map<string, number>();
  const cell = (value: string | number, x: number, y: number): string => {
    const place = `r="${String.fromCharCode(65 + x)}${y}"`;
    if (typeof value === "number")
      return `<c ${place} s="${{ 2: 1, 3: 2 }[x] ?? 0}"><v>${value}</v></c>`;
    if (!strings.has(value)) strings.set(value, strings.size);
    return `<c ${place} t="s"><v>${strings.get(value)}</v></c>`;
  };
  const data = [...rows].map(
    ([y, cells]) => `<row r="${y}">${cells.map((value, x) => cell(value, x, y)).join("")}</row>`,
  );
  const root = (name: string, content: string): string =>
    `<${name} xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${SCHEMAS}/officeDocument/2006/relationships">${content}</${name}>`;
  const relations = (targets: Record<string, string>): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${Object.entries(targets)
      .map(
        ([type, target]) =>
          `<Relationship Id="${type}" Type="${SCHEMAS}/officeDocument/2006/relationships/${type}" Target="${target}"/>`,
      )
      .join("")}</Relationships>`;
  const inner = {
    worksheet: "worksheets/sheet1.xml",
    styles: "styles.xml",
    sharedStrings: "sharedStrings.xml",
  };
  const types = Object.entries({ ...inner, "sheet.main": "workbook.xml" }).map(
    ([type, path]) => `<Override PartName="/xl/${path}" ContentType="${TYPE}.${type}+xml"/>`,
  );
  const parts = {
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">${types.join("")}</Types>`,
    "_rels/.rels": relations({ officeDocument: "xl/workbook.xml" }),
    "xl/_rels/workbook.xml.rels": relations(inner),
    "xl/workbook.xml": root(
      "workbook",
      '<sheets><sheet name="Orders" sheetId="1" r:id="worksheet"/></sheets>',
    ),
    "xl/styles.xml": root(
      "styleSheet",
      '<cellXfs><xf numFmtId="0"/><xf numFmtId="4"/><xf numFmtId="14"/></cellXfs>',
    ),
    "xl/worksheets/sheet1.xml": root("worksheet", `<sheetData>${data.join("")}</sheetData>`),
    "xl/sharedStrings.xml": root(
      "sst",
      [...strings.keys()].map((text) => `<si><t>${text}</t></si>`).join(""),
    ),
  };
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])),
  );
}

function samples(count: number): Record<string, Uint8Array | string> {
  const rows: Cells[] = [["Order", "Customer", "Total", "Day", "Parcels", "Note"]];
  for (let i = 1; i < count; i++) {
    rows.push([
      `A-${i}`,
      `Customer ${i % 5000}`,
      i * 1.25,
      46_000 + (i % 365),
      i % 7,
      `Left at door ${i}`,
    ]);
  }
  const numbered = (some: Cells[]): [number, Cells][] => some.map((cells, i) => [i + 1, cells]);
  const small = numbered(rows.slice(0, 2));
  return {
    "small.xlsx": workbook(new Map(small)),
    "cell-at-Z200000.xlsx": workbook(
      new Map([...small, [200_000, Object.assign([], { 25: "stray" })]]),
    ),
    [`${count}-rows.xlsx`]: workbook(new Map(numbered(rows))),
    [`${count}-rows.csv`]: rows.join("\n"),
  };
}

const [given = "40000"] = process.argv.slice(2);
if (existsSync(given)) {
  let characters = 0;
  const seconds =
    (await timed(async () => (characters = (await readText(given)).text.length))) / 1000;
  // The parser's own process lingers for a moment after its job.
  const children =
    readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").match(/\d+/g) ?? [];
  const total = (of: (pid: number) => number): number =>
    children.reduce((sum, pid) => sum + of(Number(pid)), of(process.pid));
  const [cpu, peak] = [total(cpuOf) / 1000, total((pid) => memoryOf(pid).peak)];
  console.log(JSON.stringify({ seconds, "CPU, s": cpu, "peak memory, MB": peak, characters }));
} else {
  // Its MCP client would add to the memory of each process that is measured.
  const { inScratchFolder } = await import("./programs.ts");
  const table: Record<string, Record<string, number>> = {};
  await inScratchFolder(async (folder) => {
    for (const [name, content] of Object.entries(samples(Number(given)))) {
      writeFileSync(join(folder, name), content);
      const runs: Record<string, number>[] = Array.from({ length: ROUNDS }, () =>
        JSON.parse(
          String(execFileSync(process.execPath, [import.meta.filename, join(folder, name)])),
        ),
      );
      const middle = (key: string): number =>
        Number(median(runs.map((run) => run[key] ?? 0)).toPrecision(3));
      table[name] = Object.fromEntries(Object.keys(runs[0] ?? {}).map((key) => [key, middle(key)]));
    }
  });
  console.log(`${machine()}. Medians of ${ROUNDS} runs.`);
  console.table(table);
}
