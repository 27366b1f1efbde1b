// The measurements, for reading in a terminal.

import { describeMessage } from "@larkspur/client/transcript";
import { figure, paragraph, sections, table } from "@larkspur/compare/layout";
import { count } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { type Gap, letterOf, passesByTask, type Run, type Score } from "./score.ts";

/** Without `--full`, this many failed runs are shown, and this many lines of each message. */
const SHOWN = { failures: 20, lines: 4 };

/** One server's score, then which tool was taken for which, and then the runs that failed. */
export function describeScore(score: Score, { full }: { full?: boolean }): string {
  const failed = score.runs.filter(({ passed }) => !passed);
  const shown = full ? failed : failed.slice(0, SHOWN.failures);
  const isRepeated = score.runs.some(({ run }) => run > 1);
  return sections([
    [...paragraph(headlineOf(score)), describeModel(score), ...describeMethod(score)],
    describeChoices(score),
    ...shown.map((run) => [
      ...paragraph(
        `Task ${run.task}${isRepeated ? `, run ${run.run},` : ""} failed. ${run.reason}`,
      ),
      ...run.transcript.flatMap((message) =>
        paragraph(describeMessage(message), "  ", full ? undefined : SHOWN.lines),
      ),
    ]),
    failed.length > shown.length
      ? [`${figure(failed.length - shown.length)} more failed. --full or --report shows them all.`]
      : [],
    paragraph(describeCosts(score)),
  ]);
}

export function headlineOf(score: Score): string {
  return `${score.server} passed ${describePasses(score)}.`;
}

export function describePasses({ passed, total, interval }: Score): string {
  return `${passed} of ${total} (${percent(passed / total)}; 95% interval ${describeInterval(interval)})`;
}

export function describeInterval(interval: Score["interval"]): string {
  return interval.map(percent).join("–");
}

/** What a reader must know of how the tasks were written and judged. A saved result may lack these fields. */
export function describeMethod({ firstCall, runs }: Score): string[] {
  const tasks = runs.filter(({ run }) => run === 1);
  const drafted = tasks.filter(({ origin }) => origin?.startsWith("model-written")).length;
  return [
    ...(firstCall ? ["Only the model's first reply was judged, and no call was sent."] : []),
    ...(drafted > 0 ? [`Model-written tasks: ${drafted} of ${tasks.length}.`] : []),
  ];
}

/** Which tool was taken for which, as the rows of a table with its heading. */
export function choiceRows({ choices }: Score): string[][] {
  const rows = choices.map(({ expected, taken, runs, passed }) => [
    expected.join(" or ") || "(no tool)",
    taken.join(", ") || "(no tool)",
    String(runs),
    String(passed),
  ]);
  return rows.length > 0 ? [["Expected", "Taken", "Runs", "Passed"], ...rows] : [];
}

function describeChoices(score: Score): string[] {
  const rows = choiceRows(score);
  const unrepeated = rows.map((row, index) =>
    row[0] === rows[index - 1]?.[0] ? row.with(0, "") : row,
  );
  return table(unrepeated, [2, 3]);
}

export function describeCosts(score: Score): string {
  const { toolCalls, invalidCalls, toolErrors, inputTokens, outputTokens, tokensEstimated } = score;
  const errors = score.firstCall ? "" : ` and ${figure(toolErrors)} failed at the server`;
  const tokens = `${tokensEstimated ? "about " : ""}${figure(inputTokens)} tokens in and ${figure(outputTokens)} out`;
  return `The model made ${count(toolCalls, "call")}, of which ${figure(invalidCalls)} ${invalidCalls === 1 ? "was" : "were"} invalid${errors}. It took ${tokens}, and ${duration(score.seconds)}.`;
}

export function describeScores(scores: Score[], { full }: { full?: boolean }): string {
  const [first] = scores;
  if (!first) return "";
  const tasks = first.runs.filter(({ run }) => run === 1);
  const repeats = first.total / tasks.length;

  return sections([
    [
      `Tasks: ${tasks.length}, with ${count(repeats, "run")} of each`,
      describeModel(first),
      ...describeMethod(first),
    ],
    describeTasks(tasks, scores, repeats),
    full ? scores.flatMap(describeFailures) : [],
    describeTotals(scores),
    describeGaps(scores)
      .slice(1)
      .flatMap((text) => paragraph(text)),
  ]);
}

/**
 * A line that names the model, and then sentences on whether each difference in passes could be
 * chance.
 */
export function describeGaps(scores: Score[]): string[] {
  const [first] = scores;
  if (!first) return [];
  const tasks = first.runs.filter(({ run }) => run === 1).length;
  return [
    describeModel(first),
    ...scores.flatMap(({ againstA, passed }, index) =>
      againstA ? describeGap(againstA, passed - first.passed, index, tasks) : [],
    ),
    ...(first.total > tasks
      ? [
          `Runs of one task tend to end alike, so the intervals and chances count ${count(tasks, "task")}, not ${first.total} runs.`,
        ]
      : []),
  ];
}

export function describeModel({ model, standIn }: Pick<Score, "model" | "standIn">): string {
  const warning = standIn ? ". This is a stand-in, so no model is measured." : "";
  return printable(`Model: ${model}${warning}`);
}

/** A task's name or the start of its words, on one line. */
export function titleOf({ name, ask }: Pick<Run, "name" | "ask">): string {
  const title = (name ?? ask).replace(/\s+/g, " ");
  return title.length > 48 ? `${title.slice(0, 47).toWellFormed()}…` : title;
}

function describeTasks(tasks: Run[], scores: Score[], repeats: number): string[] {
  const passes = scores.map(({ runs }) => passesByTask(runs));
  const cell = (passed = 0): string =>
    repeats > 1 ? `${passed}/${repeats}` : passed ? "pass" : "FAIL";
  return table(
    [
      ["", "Task", ...scores.map((_, index) => capital(index))],
      ...tasks.map((task, row) => [
        String(task.task),
        titleOf(task),
        ...passes.map((side) => cell(side[row])),
      ]),
    ],
    [0],
  );
}

function describeFailures({ runs }: Score, index: number): string[] {
  return runs.flatMap(({ passed, task, run, reason }) =>
    passed ? [] : paragraph(`${capital(index)}, task ${task}, run ${run}: ${reason}`),
  );
}

function describeTotals(scores: Score[]): string[] {
  const tokens = (number: number, { tokensEstimated }: Score): string =>
    `${tokensEstimated ? "about " : ""}${figure(number)}`;
  const rows: [string, (score: Score) => string][] = [
    ["Passed", ({ passed, total }) => `${passed} of ${total} (${percent(passed / total)})`],
    ["95% interval", ({ interval }) => describeInterval(interval)],
    ["Tool calls", ({ toolCalls }) => figure(toolCalls)],
    ["  invalid", ({ invalidCalls }) => figure(invalidCalls)],
    ["  server errors", ({ toolErrors }) => figure(toolErrors)],
    ["Tokens in", (score) => tokens(score.inputTokens, score)],
    ["Tokens out", (score) => tokens(score.outputTokens, score)],
    ["Time", ({ seconds }) => duration(seconds)],
  ];
  return table([
    ["", ...scores.map(({ server }, index) => `${capital(index)}: ${server}`)],
    ...rows.map(([label, cell]) => [label, ...scores.map(cell)]),
  ]);
}

function describeGap(gap: Gap, lead: number, index: number, tasks: number): string {
  const { better, worse, p, threshold, couldBeChance } = gap;
  const side = capital(index);
  if (better + worse === 0) {
    return `A and ${side} did equally well on each task. A difference could still be too small to show in ${count(tasks, "task")}.`;
  }

  const tally = `${side} did better than A on ${count(better, "task")} and worse on ${worse}`;
  if (lead === 0) return `${tally}. Neither is ahead, and the differences could be chance.`;
  const bar = threshold < 0.05 ? ` (with this many servers, the bar is ${percent(threshold)})` : "";
  const verdict = couldBeChance ? "could be chance" : "is unlikely to be chance";
  return `${tally}. ${lead > 0 ? side : "A"}'s lead ${verdict}: ${describeOdds(p)}${bar}.`;
}

export function describeOdds(p: number): string {
  if (p > 0.995) return "the gap is too small to tell from luck";
  const often = p < 0.001 ? "under 0.1%" : percent(p);
  return `two equally good servers would be this far apart ${often} of the time`;
}

function capital(index: number): string {
  return letterOf(index).toUpperCase();
}

function percent(share: number): string {
  // A score such as 99.6% must not be shown as 100%.
  return `${Number((100 * share).toFixed(share < 0.1 || share > 0.99 ? 1 : 0))}%`;
}

export function duration(seconds: number): string {
  return seconds < 120 ? `${seconds.toFixed(1)} s` : `${(seconds / 60).toFixed(1)} min`;
}
