// Tries each property on many inputs, and checks that each parser's time is linear in its input.
//
//   npm run fuzz -- [--runs N] [--seed N] [--only WORD]
import { parseArgs } from "node:util";
import * as fc from "fast-check";
import { findSlowInput } from "./growth.ts";
import { PARSERS } from "./parsers.ts";
import { PROPERTIES } from "./properties.ts";

/** One input is timed for this many runs of a property, since timed inputs are large. */
const RUNS_PER_TIMING = 20;

const { values } = parseArgs({
  options: {
    runs: { type: "string", default: "5000" },
    seed: { type: "string", default: String(Date.now() % 1e6) },
    only: { type: "string", default: "" },
  },
});
const [numRuns, seed] = [Number(values.runs), Number(values.seed)];
const isChosen = ([name]: [string, unknown]): boolean => name.includes(values.only);
if (!Number.isInteger(numRuns + seed) || numRuns < 1 || !PROPERTIES.some(isChosen)) {
  console.error("Usage: npm run fuzz -- [--runs N] [--seed N] [--only WORD]");
  console.error("WORD is a part of a name in dev/fuzz/parsers.ts or dev/fuzz/properties.ts.");
  process.exit(2);
}

function report(name: string, problem: string | undefined): void {
  console.log(problem ? `FAILED: ${name}\n  ${problem}` : `ok: ${name}`);
  if (problem) process.exitCode = 1;
}

/** fast-check's message holds the smallest input that fails, which may still be long. */
function describeFailure({ message, cause }: Error): string {
  return `${String(cause).slice(0, 400)}\n${message.slice(0, 1000)}`;
}

console.log(`--runs ${numRuns} --seed ${seed}`);
for (const [name, property] of PROPERTIES.filter(isChosen)) {
  report(name, await fc.assert(property, { numRuns, seed }).then(() => undefined, describeFailure));
}
for (const [name, parser] of Object.entries(PARSERS).filter(isChosen)) {
  const options = { seed, numRuns: Math.ceil(numRuns / RUNS_PER_TIMING) };
  report(`${name}: time is linear`, await findSlowInput(parser, options));
}
