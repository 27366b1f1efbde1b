// Reads what `eval run` or `compare` printed with `--json`, and says who won.
import { letterOf, type Score } from "@larkspur/evals/score";
import {
  choiceRows,
  describeGaps,
  describeInterval,
  describeMethod,
  duration,
} from "@larkspur/evals/text";
import { UsageError } from "@larkspur/platform/errors";
import { count } from "@larkspur/platform/format";
import { isObject, parseJson } from "@larkspur/platform/json";
import * as z from "zod";
import { comparisonPage } from "./comparison.ts";

const messageSchema = z.object({
  role: z.string(),
  text: z.string(),
  isError: z.boolean().optional(),
  calls: z.array(z.object({ name: z.string(), arguments: z.string() })).optional(),
});

const runSchema = z.object({
  task: z.number(),
  run: z.number(),
  name: z.string().optional(),
  ask: z.string(),
  origin: z.string().optional(),
  passed: z.boolean(),
  reason: z.string(),
  transcript: z.array(messageSchema),
});

/** What the page shows of a score. The other fields reach it only inside sentences. */
const scoreSchema = z.looseObject({
  server: z.string(),
  passed: z.number(),
  total: z.number().positive(),
  interval: z.tuple([z.number(), z.number()]),
  // Release 0.2.0 did not record the choices.
  choices: z.array(z.unknown()).default([]),
  runs: z.array(runSchema),
});

export type ShownRun = z.output<typeof runSchema>;

interface Side extends Pick<Score, "passed" | "total" | "interval"> {
  label: string;
  isAhead: boolean;
  details: string;
  /** Which tool was taken for which, as a table with its heading first. */
  choices: string[][];
}

export interface Summary {
  headline: string;
  /** Whether the lead could be chance, where the results have a test of the best two. */
  couldBeChance?: boolean;
  notes: string[];
  sides: Side[];
  /** For each side, how many of the task's runs passed. */
  tasks: { task: number; title: string; sides: { passed: number; total: number }[] }[];
  /** For a comparison, an HTML report of its definitions and calls. */
  report?: string;
}

export interface Results {
  summary: Summary;
  /** For each side, the runs of each task. */
  runs: Map<number, ShownRun[]>[];
}

export function readResults(text: string): Results {
  try {
    const printed = parseJson(text);
    if (!isObject(printed)) throw new TypeError("It is no JSON object.");
    const isScore = Object.hasOwn(printed, "runs");
    const saved = z
      .array(scoreSchema)
      .parse(isScore ? [printed] : Object.values(printed.tasks ?? {}));
    const runs = saved.map((score) => Map.groupBy(score.runs, ({ task }) => task));
    const report = isScore ? undefined : comparisonPage(printed);
    return {
      runs,
      summary: { ...summaryOf(saved as unknown as Score[]), tasks: tasksOf(runs), report },
    };
  } catch {
    throw new UsageError(
      'That is not what "larkspur eval run" or "larkspur compare" prints with --json. Save its whole output, and open that.',
    );
  }
}

function summaryOf(scores: Score[]): Omit<Summary, "tasks"> {
  const labelOf = (score: Score): string =>
    scores.length > 1
      ? `${letterOf(scores.indexOf(score)).toUpperCase()}: ${score.server}`
      : score.server;
  const [best, second] = scores.toSorted((a, b) => b.passed - a.passed);
  if (!best) return { headline: "This comparison has no tasks.", notes: [], sides: [] };

  const lead = second ? best.passed - second.passed : 0;
  const unit = best.runs.some(({ run }) => run > 1) ? "run" : "task";
  const passes = `${best.passed} of ${count(best.total, unit)}`;
  // The letter is needed only to tell apart two sides with one name.
  const nameOf = (score: Score): string =>
    scores.some((other) => other !== score && other.server === score.server)
      ? labelOf(score)
      : score.server;
  const level = scores.filter(({ passed }) => passed === best.passed).map(nameOf);
  const headline = !second
    ? `${best.server} passed ${passes}.`
    : lead > 0
      ? `${nameOf(best)} won by ${count(lead, unit)}, ${best.passed} to ${second.passed}.`
      : `It is a tie: ${new Intl.ListFormat("en-GB").format(level)} each passed ${passes}.`;
  // Each server is tested against the first alone.
  const gap =
    best === scores[0] ? second?.againstA : second === scores[0] ? best.againstA : undefined;

  return {
    headline,
    couldBeChance: lead > 0 && gap ? Boolean(gap.couldBeChance) : undefined,
    notes: [...describeGaps(scores), ...describeMethod(best)],
    sides: scores.map((score) => ({
      label: labelOf(score),
      isAhead: score.passed === best.passed,
      passed: score.passed,
      total: score.total,
      interval: score.interval,
      details: detailsOf(score),
      choices: choiceRows(score),
    })),
  };
}

function detailsOf(score: Score): string {
  const { interval, toolCalls, invalidCalls, toolErrors, tokens, tokensEstimated, seconds } = score;
  return [
    `95% interval ${describeInterval(interval)}`,
    count(toolCalls, "call"),
    ...(invalidCalls > 0 ? [`${invalidCalls} invalid`] : []),
    ...(toolErrors > 0 ? [count(toolErrors, "server error")] : []),
    `${tokensEstimated ? "about " : ""}${count(tokens, "token")}`,
    duration(seconds),
  ].join(" · ");
}

function tasksOf(runs: Results["runs"]): Summary["tasks"] {
  return [...(runs[0] ?? [])].map(([task, [first]]) => ({
    task,
    title: first?.name ?? first?.ask ?? "",
    sides: runs.map((side) => {
      const own = side.get(task) ?? [];
      return { passed: own.filter(({ passed }) => passed).length, total: own.length };
    }),
  }));
}
