// A report for a pull request. All of a server's text is in fenced blocks, where nothing is a link,
// an image or a mention.
import { codeBlock, count } from "@larkspur/platform/format";
import { revealed } from "@larkspur/platform/printable";
import { table } from "../layout.ts";
import { type Check, drawnRow, type Report } from "./report.ts";

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_CHECKS_CHARACTERS = 50_000;
const MAX_BLOCK_CHARACTERS = 4000;

const HEADINGS = {
  failed: "Failed",
  "not compared": "Not compared",
  breaking: "Breaking",
  changed: "Changed",
  same: "The same, but worth a look",
};

export function asMarkdown(report: Report): string {
  const { command, passed, verdict, servers, checks, findings, passedOver, notes, tasks } = report;
  const parts = [`## Larkspur ${command}: ${passed ? "passed" : "failed"}`, verdict];
  if (servers.length > 0) parts.push(fenced(servers));
  parts.push(...notes);
  if (tasks) parts.push("### Tasks", fenced([...tasks.rows.map(drawnRow), "", ...tasks.notes]));
  if (tasks?.choices?.length) parts.push(fenced(table(tasks.choices, [2, 3])));

  let [room, leftOut] = [MAX_CHECKS_CHARACTERS, 0];
  for (const [kind, heading] of Object.entries(HEADINGS)) {
    const own = checks.filter(
      (check) => check.verdict === kind && (kind !== "same" || check.sides),
    );
    const blocks = own.map(blockOf).filter((block) => {
      room -= block.length + 2;
      return room >= 0;
    });
    leftOut += own.length - blocks.length;
    if (blocks.length > 0) parts.push(`### ${heading}`, ...blocks);
  }
  if (leftOut > 0)
    parts.push(
      `For length, this leaves out ${count(leftOut, "more check")}. An HTML report has them all.`,
    );
  if (passedOver.length > 0) parts.push("### Passed over", fenced(passedOver));
  if (findings.length > 0) parts.push("### Findings", fenced(findings));
  return `${parts.join("\n\n")}\n`;
}

function blockOf({ group, name, notes, sides = ["", ""], transcripts = [] }: Check): string {
  const answers =
    group === "Calls" && sides[0]
      ? sides.map((text, i) => `${i ? "B" : "A"}: ${text.replace(/\s+/g, " ").slice(0, 300)}`)
      : [];
  const messages = transcripts.flatMap((text) => text.split("\n"));
  return fenced([name, ...[...notes, ...answers, ...messages].map((line) => `  ${line}`)]);
}

function fenced(lines: string[]): string {
  const whole = revealed(lines.join("\n"));
  return codeBlock(
    whole.length > MAX_BLOCK_CHARACTERS
      ? `${whole.slice(0, MAX_BLOCK_CHARACTERS)}… (an HTML report has the rest)`
      : whole,
  );
}
