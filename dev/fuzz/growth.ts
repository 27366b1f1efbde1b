// Looks for an input on which a parser's time grows faster than the input does.
import * as fc from "fast-check";
import { pumped, pumpsOf } from "./inputs.ts";
import type { Parser } from "./parsers.ts";
import { parseOrRefuse } from "./properties.ts";

/**
 * The two sizes of input, in characters. Four times the input takes 4 times as long if the parser
 * is linear, and 16 if it is quadratic.
 */
const [SMALL, LARGE] = [25_000, 100_000];
const MAX_RATIO = 9;
/** A time below this is mostly noise, and is not judged. */
const MIN_MS = 30;
/** About how many characters one part of a list has. */
const PART = 12;

/** Describes the first input on which the parser's time grows too fast, if there is one. */
export async function findSlowInput(
  parser: Parser,
  options: { seed: number; numRuns: number },
): Promise<string | undefined> {
  const pumps = await fc.sample(pumpsOf(parser.samples), options);
  const families = [
    ...(parser.lists ?? []).map((list) => ({
      shown: list(8),
      ofSize: (size: number) => list(size / PART),
    })),
    ...pumps.map((pump) => ({
      shown: { ...pump, before: pump.before.slice(-40), after: pump.after.slice(0, 20) },
      ofSize: (size: number) => pumped(pump, size),
    })),
  ];
  for (const { shown, ofSize } of families) {
    const growth = await fastGrowth(parser, ofSize).catch((error) => String(error).slice(0, 200));
    if (growth) return `${growth}, on ${JSON.stringify(shown)}`;
  }
  return undefined;
}

/** A pause to collect garbage can make one run slow, so the growth must show three times. */
async function fastGrowth(
  parser: Parser,
  ofSize: (size: number) => string,
): Promise<string | undefined> {
  let [small, large] = [0, 0];
  for (let round = 0; round < 3; round++) {
    large = await cpuTime(parser, ofSize(LARGE));
    if (large < MIN_MS) return undefined;
    small = await cpuTime(parser, ofSize(SMALL));
    if (large < small * MAX_RATIO) return undefined;
  }
  return `${small.toFixed(0)} ms became ${large.toFixed(0)} ms for four times the input`;
}

/**
 * The CPU time of one parse. Unlike time on the clock, it hardly depends on what else the machine
 * is doing.
 */
async function cpuTime(parser: Parser, text: string): Promise<number> {
  const start = process.threadCpuUsage();
  await parseOrRefuse(parser, text);
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / 1000;
}
