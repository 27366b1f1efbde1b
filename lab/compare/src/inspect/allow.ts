// `inspect --allow RULE[:TOOL]`, which accepts a finding.
import { UsageError } from "@larkspur/platform/errors";
import type { Report } from "./report.ts";
import { type Finding, RULE_NAMES } from "./rules.ts";

/** Throws for an allowance that names no rule. Call it before any server is started. */
export function checkAllowances(allowances: string[]): void {
  for (const allowance of allowances) {
    const [rule] = allowance.split(":");
    if (!RULE_NAMES.some((name) => name === rule))
      throw new UsageError(
        `--allow takes RULE or RULE:TOOL, and there is no rule "${rule}". The rules are: ${RULE_NAMES.toSorted().join(", ")}.`,
      );
  }
}

/** Moves what the allowances accept to `allowed`, and warns of each that accepts nothing. */
export function withAllowances(report: Report, allowances: string[]): Report {
  const given = new Set(allowances);
  const namesOf = ({ rule, tool }: Finding): string[] =>
    tool === undefined ? [rule] : [rule, `${rule}:${tool}`];
  const stands = (finding: Finding): boolean => !namesOf(finding).some((name) => given.has(name));

  const allowed = [...report.findings, ...report.advice].filter((finding) => !stands(finding));
  const unused = given.difference(new Set(allowed.flatMap(namesOf)));
  return {
    ...report,
    findings: report.findings.filter(stands),
    advice: report.advice.filter(stands),
    allowed,
    warnings: [
      ...report.warnings,
      ...Array.from(unused, (each) => `--allow ${each} matched nothing. Correct it or remove it.`),
    ],
  };
}
