// The result of `eval improve`, for reading in a terminal.
import { figure, paragraph, sections, table } from "@larkspur/compare/layout";
import { count } from "@larkspur/platform/format";
import type { Improvement } from "./improve.ts";
import { describeModel, describeOdds, describePasses } from "./text.ts";

export function describeImprovement(result: Improvement, file: string): string {
  const { tuning, rewrites, cost, heldOut } = result;
  const opening = [
    describeModel(tuning),
    ...paragraph(`On the half that the rewriting saw, it passed ${describePasses(tuning)}.`),
  ];
  if (!heldOut) {
    const reason =
      tuning.passed === tuning.total
        ? "No description failed"
        : "The model wrote nothing new for what failed";
    return sections([opening, paragraph(`${reason}, so ${file} was not written.`)]);
  }

  const { before, after } = heldOut;
  const added = cost.after.tokens - cost.before.tokens;
  return sections([
    opening,
    ...rewrites.map((rewrite) => [
      ...paragraph(`${rewrite.tool}${rewrite.argument ? `, argument ${rewrite.argument}` : ""}`),
      ...paragraph(`Old: ${rewrite.before || "(none)"}`, "  "),
      ...paragraph(`New: ${rewrite.after}`, "  "),
    ]),
    [
      `On the ${count(before.total, "task")} that the rewriting never saw:`,
      ...table([
        ["", "Passed", "Tokens in every request"],
        ["Old", describePasses(before), figure(cost.before.tokens)],
        [
          "New",
          describePasses(after),
          `${figure(cost.after.tokens)} (${added < 0 ? "" : "+"}${figure(added)})`,
        ],
      ]),
    ],
    paragraph(verdictOf(result, heldOut, file)),
  ]);
}

function verdictOf(
  { isBetter }: Improvement,
  { before, after }: NonNullable<Improvement["heldOut"]>,
  file: string,
): string {
  const { better = 0, worse = 0, p = 1 } = after.againstA ?? {};
  const tally = `The new wording did better on ${count(better, "task")} and worse on ${worse}.`;
  if (isBetter)
    return `${tally} That is unlikely to be chance: ${describeOdds(p)}. It is saved in ${file}. Read it before you use it, since a model can state what is not so.`;
  const reason =
    after.passed > before.passed ? `That could be chance: ${describeOdds(p)}` : "It is no better";
  return `${tally} ${reason}. So ${file} was not written.`;
}
