// Kills real processes with SIGKILL at seeded random points, and checks what each one leaves:
// nothing acknowledged is lost, no call runs twice, and the next process finds the store right.
//
//   npm run bench:kills -- [COUNT] [--seed N] [--only WORD]
import { hash } from "node:crypto";
import { parseArgs } from "node:util";
import { chatTurns, migration } from "./kills/chat.ts";
import { handbookIndex, notesIndex } from "./kills/indexes.ts";
import { notesWrites } from "./kills/notes.ts";
import { type Kill, run, type Scenario } from "./kills/run.ts";
import { tokenRefresh } from "./kills/sign-in.ts";
import { machine } from "./measure.ts";
import { inScratchFolder } from "./programs.ts";

const SCENARIOS: Record<string, Scenario> = {
  "chat turns": chatTurns,
  "migration of released threads": migration,
  "token refresh": tokenRefresh,
  "notes writes": notesWrites,
  "notes index, first build": notesIndex("build"),
  "notes index, update": notesIndex("update"),
  "handbook index, first build": handbookIndex("build"),
  "handbook index, update": handbookIndex("update"),
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: "1" }, only: { type: "string", default: "" } },
});
const total = Number(positionals[0] ?? 1000);
const chosen = Object.entries(SCENARIOS).filter(([name]) => name.includes(values.only));
if (!Number.isInteger(total) || total < 1 || chosen.length === 0) {
  console.error("Usage: npm run bench:kills -- [COUNT] [--seed N] [--only WORD]");
  console.error(`WORD is a part of one of these: ${Object.keys(SCENARIOS).join("; ")}.`);
  process.exit(2);
}

// SIGTERM ends the run early, with the table so far.
let isStopping = false;
process.once("SIGTERM", () => {
  isStopping = true;
});

/**
 * Draws the point of a kill. Each kind of step is equally likely, so that one COMMIT is not lost
 * among 100 INSERTs.
 */
function drawKill(steps: string[], seed: string): Kill {
  const below = (limit: number, use: string): number =>
    hash("sha256", `${seed} ${use}`, "buffer").readUInt32BE() % limit;
  const kinds = [...new Set(steps)];
  const step = kinds[below(kinds.length, "step")] ?? "";
  const nth = 1 + below(steps.filter((each) => each === step).length, "nth");
  return { step, nth, from: below(2, "from") === 0 ? "inside" : "outside" };
}

/** Kills a scenario `count` times, and returns its row of the table. */
async function measure(name: string, scenario: Scenario, count: number): Promise<string> {
  return inScratchFolder(async (folder) => {
    const prepare = await scenario(folder);
    const rehearsal = prepare();
    const whole = await run(rehearsal);
    if (!rehearsal.isFinished(whole.stdout)) throw new Error(`It did not finish. ${whole.stderr}`);
    await rehearsal.check(whole.stdout);

    const found: string[] = [];
    let [inProgress, faults] = [0, 0];
    for (let round = 0; found.length < count && !isStopping; round++) {
      const kill = drawKill(whole.steps, `${values.seed} ${name} ${round}`);
      const trial = prepare();
      const { stdout, wasKilled } = await run(trial, kill);
      const finding = await trial.check(stdout).catch((error) => {
        console.error(`FAULT in ${name}, killed at ${JSON.stringify(kill)}: ${error.message}`);
        faults++;
        process.exitCode = 1;
        return "a fault";
      });
      // A signal from outside can come after the process has ended. That is not counted as a kill.
      if (!wasKilled) continue;
      found.push(finding);
      if (!trial.isFinished(stdout)) inProgress++;
    }
    const tally = [...Map.groupBy(found.sort(), String)].map(
      ([finding, all]) => `${finding}: ${all.length}`,
    );
    return `| ${[name, found.length, inProgress, faults, tally.join("; ")].join(" | ")} |`;
  });
}

console.log(`${machine()}, seed ${values.seed}\n`);
console.log("| Work | Kills | Before it finished | Faults | What the kills left |");
console.log("|---|---|---|---|---|");
await Promise.all(
  chosen.map(async ([name, scenario], index) => {
    const share = Math.ceil((total - index) / chosen.length);
    if (share === 0) return;
    await measure(name, scenario, share).then(console.log, (error) => {
      console.error(`FAULT in ${name}, with no kill: ${error.message}`);
      process.exitCode = 1;
    });
  }),
);
// The issuer and the servers that the clients called are still listening.
process.exit();
