// How well each mode of handbook search ranks, on public data: `npm run bench:retrieval -- [MODE…]`.
// LARKSPUR_TEST_DATA names the folder that holds `scifact` and `handbooks`.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Evaluation, Outcome } from "../../packages/retrieval/src/evaluation/evaluate.ts";
import { MODES } from "../../packages/retrieval/src/search/modes.ts";
import { LARKSPUR, TEST_DATA } from "./programs.ts";

// Each file has direct questions, then paraphrases, then questions with no answer.
const HANDBOOKS = [
  { name: "tts", direct: 20, labels: join(TEST_DATA, "handbooks") },
  { name: "civicactions", direct: 12, labels: import.meta.dirname },
];

if (!existsSync(join(TEST_DATA, "scifact"))) {
  console.log("Skipped: set LARKSPUR_TEST_DATA to the folder that holds scifact and handbooks.");
  process.exit();
}

const asked = process.argv.slice(2).filter((word) => word !== "--yes");
const yes = process.argv.filter((word) => word === "--yes");

function evaluate(...args: string[]): Evaluation {
  const command = [LARKSPUR, "handbook", "eval", "--json", ...yes, ...args];
  return JSON.parse(
    String(execFileSync(process.execPath, command, { stdio: ["inherit", "pipe", "inherit"] })),
  );
}

const share = (all: Outcome[], counts: (outcome: Outcome) => boolean): string =>
  `${all.filter(counts).length}/${all.length}`;
const found = ({ rank }: Outcome): boolean => !!rank && rank <= 5;
const weak = ({ confident }: Outcome): boolean => !confident;

const table: Record<string, Record<string, string>> = {};
for (const mode of asked.length > 0 ? asked : MODES) {
  const note = (row: string, value: string): void => {
    table[row] = { ...table[row], [mode]: value };
  };

  const scifact = evaluate(join(TEST_DATA, "scifact"), "--mode", mode);
  note("scifact nDCG@10", scifact.ndcg_at_10.toFixed(3));
  for (const [parity, half] of ["tuning half", "held-out half"].entries()) {
    const own = scifact.questions.filter((_, i) => i % 2 === parity);
    const sum = own.reduce((total, { ndcg_at_10 = 0 }) => total + ndcg_at_10, 0);
    note(`scifact, ${half}`, (sum / own.length).toFixed(3));
  }

  for (const { name, direct: count, labels } of HANDBOOKS) {
    const file = (kind: string): string => join(labels, `${name}.${kind}.jsonl`);
    const args = [
      join(TEST_DATA, "handbooks", name),
      "--questions",
      file("questions"),
      "--mode",
      mode,
    ];
    const { questions, mrr } = evaluate(...args);
    const direct = questions.slice(0, count);
    const paraphrased = questions.slice(count).filter(({ answerable }) => answerable);
    const unanswerable = questions.filter(({ answerable }) => !answerable);
    note(`${name} MRR`, mrr.toFixed(3));
    note(`${name} direct, in the top five`, share(direct, found));
    note(`${name} paraphrased, in the top five`, share(paraphrased, found));
    note(`${name} unanswerable, weak`, share(unanswerable, weak));
    note(`${name} direct, weak`, share(direct, weak));
    note(`${name} paraphrased, weak`, share(paraphrased, weak));

    const reworded = evaluate(...args, "--rewordings", file("rewordings")).questions.slice(count);
    const answered = reworded.filter(({ answerable }) => answerable);
    const unanswered = reworded.filter(({ answerable }) => !answerable);
    note(`${name} reworded, in the top five`, share(answered, found));
    note(`${name} reworded, weak`, share(answered, weak));
    note(`${name} reworded and unanswerable, weak`, share(unanswered, weak));
  }
}
console.table(table);
