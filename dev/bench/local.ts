// How a real local model does in the chat: `npm run bench:local -- [PART…] --model local:FILE`.
// The parts are `lines`, `jobs`, `bfcl`, `start` and `tools`. See docs/benchmarks.md for the method.
import { parseArgs } from "node:util";
import { addonsHome } from "../../packages/downloads/src/addon.ts";
import { measureBfcl } from "./local/bfcl.ts";
import type { Setup } from "./local/chat.ts";
import { FIRST_LINES, JOBS, measureJobs } from "./local/jobs.ts";
import { measureStart } from "./local/start.ts";
import { machine } from "./measure.ts";
import { inScratchFolder, LARKSPUR, SERVER_FILESYSTEM } from "./programs.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string" },
    /** Settings may be chosen on the `tuning` cases. Figures are reported from the `held-out` ones. */
    half: { type: "string", default: "held-out" },
    /** Other first lines or jobs, in the form of `local/jobs.jsonl`. */
    lines: { type: "string" },
    /** How many of BFCL's tasks to take of each kind. */
    sample: { type: "string", default: "40" },
    /** A file that keeps the replies to BFCL's tasks, so that a stopped run can go on. */
    replies: { type: "string" },
    /** The launcher to measure, which may be that of another checkout. */
    larkspur: { type: "string", default: LARKSPUR },
  },
});
const { model, half, larkspur } = values;
const firstLines = values.lines ?? FIRST_LINES;

const PARTS: Record<string, (setup: Setup) => Promise<void>> = {
  lines: (setup) => measureJobs(setup, half, firstLines),
  jobs: (setup) => measureJobs(setup, half, values.lines ?? JOBS),
  bfcl: (setup) => measureBfcl(setup, half, Number(values.sample), values.replies),
  start: measureStart,
  tools: async (setup) => {
    const filesystem = `"${process.execPath}" "${SERVER_FILESYSTEM}" "${setup.home}"`;
    for (const tools of ["all", "relevant"]) {
      console.log(`With server-filesystem too, and --tools ${tools}`);
      await measureJobs(setup, half, firstLines, ["--server", filesystem, "--tools", tools]);
    }
  },
};

if (!model || !["tuning", "held-out"].includes(half) || positionals.some((part) => !PARTS[part])) {
  console.error(
    "Usage: npm run bench:local -- [lines] [jobs] [bfcl] [start] [tools] --model local:FILE [--half tuning]",
  );
  process.exit(2);
}

console.log(`${model}, on ${machine()}`);
for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  await inScratchFolder(async (home) => {
    const env = { ...process.env, LARKSPUR_HOME: home, LARKSPUR_ADDONS: addonsHome(process.env) };
    await PARTS[part]?.({ larkspur, model, home, env });
  });
}
