// How the time of `snapshot` and `compare` grows with the number of tools and calls.
//
//   npm run bench:compare
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { interleave, machine, median } from "./measure.ts";
import { inScratchFolder, LARKSPUR } from "./programs.ts";

const SIZES = [2, 100, 1000];
const ROUNDS = 5;

const server = (size: number, limit: number): string =>
  `"${process.execPath}" "${join(import.meta.dirname, "peers/many-tools.ts")}" ${size} ${limit}`;

/** A chain of calls, each of which uses the id that the one before it returned. */
function callsOf(size: number): object[] {
  return Array.from({ length: size }, (_, index) => ({
    tool: `tool_${index}`,
    arguments: index > 0 ? { after: `{{${index}.structuredContent.id}}` } : {},
  }));
}

await inScratchFolder(async (cwd) => {
  const larkspur = (status: number, ...args: string[]): void => {
    const outcome = spawnSync(process.execPath, [LARKSPUR, ...args], { cwd, maxBuffer: 1e9 });
    if (outcome.status !== status) throw new Error(`${args[0]} failed: ${outcome.stderr}`);
  };
  for (const size of SIZES) writeFileSync(join(cwd, `${size}.json`), JSON.stringify(callsOf(size)));

  const reports = ["html", "md", "xml"].flatMap((ending) => ["--report", `report.${ending}`]);
  const work: Record<string, (size: number) => void> = {
    snapshot: (size) =>
      larkspur(
        0,
        "snapshot",
        server(size, 50),
        "--calls",
        `${size}.json`,
        "--out",
        `${size}.snapshot.json`,
      ),
    "compare, nothing changed": (size) =>
      larkspur(0, "compare", `${size}.snapshot.json`, server(size, 50)),
    "compare, all changed, with reports": (size) =>
      larkspur(
        1,
        "compare",
        server(size, 50),
        server(size, 10),
        "--calls",
        `${size}.json`,
        ...reports,
      ),
  };

  const table: Record<string, object> = {};
  for (const [name, run] of Object.entries(work)) {
    const times = await interleave(
      ROUNDS,
      SIZES.map((size) => () => run(size)),
    );
    const [fixed = 0, small = 0, large = 0] = times.map(median);
    table[name] = {
      ...Object.fromEntries(
        SIZES.map((size, index) => [`${size}, ms`, Math.round(median(times[index] ?? []))]),
      ),
      ratio: (large / small).toFixed(1),
      "ratio less the start": ((large - fixed) / (small - fixed)).toFixed(1),
    };
  }
  console.log(machine());
  console.table(table);
});
