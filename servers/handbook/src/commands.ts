// The commands `larkspur handbook index` and `larkspur handbook eval`.
import { progressMeter } from "@larkspur/downloads/terminal";
import type { Env } from "@larkspur/platform/folders";
import { printable } from "@larkspur/platform/printable";
import type { Skipped } from "@larkspur/retrieval/documents/folder";
import {
  type Evaluation,
  type EvaluationOptions,
  evaluate,
  type Outcome,
} from "@larkspur/retrieval/evaluation/evaluate";
import { indexHandbook, type ModelOptions } from "@larkspur/retrieval/search/indexing";
import { downloadModels } from "./download.ts";

type CommandOptions = ModelOptions & { yes?: boolean };

export async function runIndex(
  options: CommandOptions & { dir?: string; index?: string },
  env: Env,
): Promise<void> {
  const report = await indexHandbook(withDownloads(options, env), env);
  const { pages, chunks, updated, removed, embedded, mode } = report;

  warnOf(report.skipped);
  if (!options.dir) console.error("No folder was named, so the index keeps the pages that it had.");
  const work = `${updated} read, ${removed} removed, ${embedded} chunks embedded`;
  console.log(printable(`${pages} pages in ${chunks} chunks (${work}): ${report.index}`));
  console.log(`Ready for the mode ${mode}.`);
  if (mode !== "rerank" && !options.mode) {
    console.error("The better modes need a download. To have them, run this again with --yes.");
  }
}

export async function runEval(
  options: CommandOptions & EvaluationOptions & { json?: boolean },
  env: Env,
): Promise<void> {
  const evaluation = await evaluate(withDownloads(options, env), env);
  warnOf(evaluation.skipped);
  console.log(options.json ? JSON.stringify(evaluation, null, 2) : summaryOf(evaluation));
}

function warnOf(skipped: Skipped[]): void {
  for (const { path, reason } of skipped) console.error(printable(`Skipped ${path}: ${reason}`));
}

function withDownloads<Options extends CommandOptions>(options: Options, env: Env): Options {
  const { yes } = options;
  const obtain: ModelOptions["obtain"] = async ({ helpful, needed }) => {
    // With no terminal and no --yes, nobody can agree to a download, so optional models are skipped.
    const names = yes || process.stdin.isTTY ? helpful : needed;
    if (names.length > 0) await downloadModels(names, yes, env);
  };
  return { ...options, meter: progressMeter, obtain };
}

function summaryOf({ mode, ndcg_at_10, recall_at_5, mrr, questions }: Evaluation): string {
  const share = (all: Outcome[], counts: (outcome: Outcome) => boolean): string | undefined =>
    all.length > 0 ? `${all.filter(counts).length} of ${all.length}` : undefined;
  const isTop = (rank?: number | null): boolean => !!rank && rank <= 5;
  const answerable = questions.filter((outcome) => outcome.answerable);
  const unanswerable = questions.filter((outcome) => !outcome.answerable);
  const withPhrase = answerable.filter((outcome) => outcome.passage_rank !== undefined);
  const isLesser = (outcome: Outcome): boolean => outcome.mode !== mode;

  return Object.entries({
    Mode: mode,
    "Answered in a lesser mode": questions.some(isLesser) && share(questions, isLesser),
    "nDCG@10": ndcg_at_10.toFixed(3),
    "Recall@5": recall_at_5.toFixed(3),
    MRR: mrr.toFixed(3),
    "Right document in the top five chunks": share(answerable, ({ rank }) => isTop(rank)),
    "Right passage in the top five": share(withPhrase, ({ passage_rank }) => isTop(passage_rank)),
    "Answerable, but marked weak": share(answerable, ({ confident }) => !confident),
    "Unanswerable, and marked weak": share(unanswerable, ({ confident }) => !confident),
  })
    .flatMap(([label, value]) => (value ? `${label.padEnd(39)}${value}` : []))
    .join("\n");
}
