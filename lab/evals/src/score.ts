// Adds up each server's runs, and compares them with those of the first server.
import type { PlainMessage } from "@larkspur/client/plain-message";
import type { Attempt, MadeCall } from "./attempt.ts";
import type { Task } from "./file.ts";
import type { Verdict } from "./judge.ts";
import type { OpenModel } from "./model.ts";
import { pairedPermutationTest, sum, wilson } from "./statistics.ts";

interface Costs {
  toolCalls: number;
  /**
   * The tool calls that were invalid and never sent, and those that the server answered with an
   * error.
   */
  invalidCalls: number;
  toolErrors: number;
  tokens: number;
  inputTokens: number;
  outputTokens: number;
  seconds: number;
}

export interface Run extends Costs {
  task: number;
  run: number;
  name?: string;
  ask: string;
  passed: boolean;
  reason: string;
  /** Who wrote the task, if it says. */
  origin?: string;
  /** The tools that would have done. It is empty if the task forbids them all. */
  expected?: string[];
  /** The tools that the model called, and each of its calls. */
  taken: string[];
  calls: MadeCall[];
  tokensEstimated: boolean;
  transcript: PlainMessage[];
}

export interface Gap {
  /** On how many tasks this server passed more runs than the first, and on how many fewer. */
  better: number;
  worse: number;
  p: number;
  /** The significance level: a `p` below this is unlikely to be chance. */
  threshold: number;
  couldBeChance: boolean;
}

/** How often the model took some tools, in the runs that expected some tools. An empty list is no tool. */
export interface Choice {
  expected: string[];
  taken: string[];
  runs: number;
  passed: number;
}

export interface Score extends Costs {
  server: string;
  model: string;
  standIn: boolean;
  firstCall: boolean;
  passed: number;
  total: number;
  interval: [low: number, high: number];
  tokensEstimated: boolean;
  againstA?: Gap;
  choices: Choice[];
  runs: Run[];
}

export function runOf(task: Task, run: number, attempt: Attempt, verdict: Verdict): Run {
  const { calls, toolErrors, usage, seconds, messages } = attempt;
  const { faults, expected } = verdict;
  return {
    task: task.number,
    run,
    name: task.name,
    ask: task.ask,
    passed: faults.length === 0,
    reason: faults.join(" ") || "It met every expectation.",
    origin: task.origin,
    expected,
    taken: [...new Set(calls.map(({ tool }) => tool))],
    calls,
    toolCalls: calls.length,
    invalidCalls: calls.filter(({ refusal }) => refusal).length,
    toolErrors,
    tokens: usage.inputTokens + usage.outputTokens,
    inputTokens: usage.inputTokens,
    outputTokens: usage.outputTokens,
    tokensEstimated: usage.estimated,
    seconds,
    transcript: messages,
  };
}

export function scoresOf(
  sides: { server: string; runs: Run[] }[],
  model: OpenModel,
  firstCall: boolean,
): Score[] {
  const first = passesByTask(sides[0]?.runs ?? []);
  // The Bonferroni correction: each further server is one more chance of a fluke.
  const threshold = 0.05 / (sides.length - 1);

  return sides.map(({ server, runs }, index) => {
    const total = (cost: keyof Costs): number => sum(runs.map((run) => run[cost]));
    const passes = passesByTask(runs);
    const gaps = passes.map((count, task) => count - (first[task] ?? 0));
    return {
      server,
      model: model.label,
      standIn: model.standIn,
      firstCall,
      passed: sum(passes),
      total: runs.length,
      interval: wilson(sum(passes) / runs.length, passes.length),
      toolCalls: total("toolCalls"),
      invalidCalls: total("invalidCalls"),
      toolErrors: total("toolErrors"),
      tokens: total("tokens"),
      inputTokens: total("inputTokens"),
      outputTokens: total("outputTokens"),
      tokensEstimated: runs.some((run) => run.tokensEstimated),
      seconds: Math.round(total("seconds") * 1000) / 1000,
      againstA: index > 0 ? gapOf(gaps, threshold) : undefined,
      choices: choicesIn(runs),
      runs,
    };
  });
}

/** The rows of a confusion matrix that are not empty. Those of one tool stand together, commonest first. */
function choicesIn(runs: Run[]): Choice[] {
  const judged = runs.filter(({ expected }) => expected);
  return [...Map.groupBy(judged, ({ expected }) => String(expected)).values()].flatMap((same) =>
    [...Map.groupBy(same, ({ taken }) => String(taken)).values()]
      .map((group) => ({
        expected: group[0]?.expected ?? [],
        taken: group[0]?.taken ?? [],
        runs: group.length,
        passed: group.filter(({ passed }) => passed).length,
      }))
      .sort((a, b) => b.runs - a.runs),
  );
}

/** How many of its runs each task passed, in the file's order. */
export function passesByTask(runs: Run[]): number[] {
  const tasks = [...Map.groupBy(runs, ({ task }) => task).values()];
  return tasks.map((all) => all.filter(({ passed }) => passed).length);
}

function gapOf(gaps: number[], threshold: number): Gap {
  const p = pairedPermutationTest(gaps);
  return {
    better: gaps.filter((gap) => gap > 0).length,
    worse: gaps.filter((gap) => gap < 0).length,
    p,
    threshold,
    couldBeChance: p >= threshold,
  };
}

/** The letter that names the server at an index: `a`, `b`, `c` and so on. */
export function letterOf(index: number): string {
  return String.fromCharCode("a".charCodeAt(0) + index);
}
