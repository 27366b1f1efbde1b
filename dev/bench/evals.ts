// Tests the course's advice on tools with a real model:
// `npm run bench:evals -- [PART…] --model local:FILE`. See docs/benchmarks.md for the method.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { DEFAULT_LIMITS } from "../../cli/src/evals/options.ts";
import { printedProgress } from "../../cli/src/evals/progress.ts";
import { fixtureOptions } from "../../cli/src/evals/with-model.ts";
import { openModel } from "../../cli/src/open-model.ts";
import { targetsIn } from "../../cli/src/targets.ts";
import { readTasks, type Task } from "../../lab/evals/src/file.ts";
import { improve } from "../../lab/evals/src/improve.ts";
import { Journal } from "../../lab/evals/src/journal.ts";
import { measure } from "../../lab/evals/src/measure.ts";
import { type Run, type Score, scoresOf } from "../../lab/evals/src/score.ts";
import type { ServerEntry } from "../../packages/host/src/entry.ts";
import { bfclServer, bfclTools, withoutDescriptions } from "./evals/bfcl.ts";
import { inScratchFolder } from "./programs.ts";

const ROOT = join(import.meta.dirname, "../..");
const { env } = process;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string" },
    /** A file that keeps each finished run, so that a stopped benchmark can go on. */
    journal: { type: "string" },
    /** The file in which each part's results replace its earlier ones. A notebook draws it. */
    out: { type: "string", default: join(ROOT, "notebooks/data/evals.json") },
  },
});

const model = await openModel({ env, model: values.model });
const base = fixtureOptions({ env, servers: [], firstCall: true });
const settings = {
  ...{ ...base, ...DEFAULT_LIMITS, runs: 1, concurrency: 1 },
  journal: new Journal(values.journal),
  progress: printedProgress(base.redact),
};

const restaurantTasks = await readTasks(join(ROOT, "servers/restaurant/first-calls.tasks.json"));
const bfclTasks = await readTasks(join(import.meta.dirname, "evals/bfcl.tasks.json"));
const bundled = (name: string): Promise<ServerEntry> => targetsIn(env).one(name);

async function improved(tasks: Task[], entry: ServerEntry): Promise<Score[]> {
  const { heldOut, rewrites, cost } = await improve(tasks, entry, model, settings);
  console.log({ rewrites, cost });
  return heldOut ? [heldOut.before, heldOut.after] : [];
}

const PARTS: Record<string, (folder: string) => Promise<Score[]>> = {
  async restaurant() {
    const servers = [await bundled("restaurant"), await bundled("restaurant:vague")];
    return measure(restaurantTasks, model, { ...settings, servers });
  },
  "improve-restaurant": async () => improved(restaurantTasks, await bundled("restaurant:vague")),

  bfcl(folder) {
    const tools = bfclTools(15);
    const servers = [
      bfclServer("15 tools", tools, folder),
      bfclServer("15 tools with no descriptions", withoutDescriptions(tools), folder),
    ];
    return measure(bfclTasks, model, { ...settings, servers });
  },
  "improve-bfcl": (folder) =>
    improved(
      bfclTasks,
      bfclServer("15 tools with no descriptions", withoutDescriptions(bfclTools(15)), folder),
    ),

  /** Each task is set among the 5 tools of its group, among all 15, and with 35 more. */
  async "tool-count"(folder) {
    const sides: { server: string; runs: Run[] }[] = [];
    for (const size of [5, 15, 50]) {
      const [server, runs]: [string, Run[]] = [`${size} tools`, []];
      const all = bfclTools(Math.max(size, 15));
      for (let start = 0; start < all.length; start += size) {
        const tools = all.slice(start, start + size);
        const own = bfclTasks.filter(({ expect }) =>
          tools.some(({ name }) => name === expect.tool?.[0]),
        );
        const servers = [bfclServer(server, tools, folder)];
        const [score] = await measure(own, model, { ...settings, servers });
        runs.push(...(score?.runs ?? []));
      }
      sides.push({ server, runs: runs.sort((a, b) => a.task - b.task) });
    }
    return scoresOf(sides, model, true);
  },
};

const parts = positionals.length > 0 ? positionals : Object.keys(PARTS);
if (parts.some((part) => !PARTS[part])) throw new Error(`The parts are ${Object.keys(PARTS)}.`);

for (const part of parts) {
  const scores = await inScratchFolder(async (folder) => (await PARTS[part]?.(folder)) ?? []);
  const rows = scores.map(({ server, model, passed, total, interval, againstA, runs }) => ({
    ...{ server, model, passed, total, interval, againstA },
    rightTool: runs.filter(({ expected = [], taken }) =>
      expected.length > 0 ? expected.some((name) => taken.includes(name)) : taken.length === 0,
    ).length,
    noCall: runs.filter(({ expected = [], taken }) => expected[0] && !taken[0]).length,
  }));
  console.log(part, JSON.stringify(rows, null, 1));
  const earlier = existsSync(values.out) ? JSON.parse(readFileSync(values.out, "utf8")) : {};
  writeFileSync(values.out, `${JSON.stringify({ ...earlier, [part]: rows }, null, 2)}\n`);
}
await model.close();
