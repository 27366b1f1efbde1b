// `--report`, for `compare` and `eval run`.
import { failureReport, type Report } from "@larkspur/compare/reports/report";
import { reportWriter } from "@larkspur/compare/reports/write";
import type { ServerEntry } from "@larkspur/host/entry";
import { redactor } from "@larkspur/host/secrets";
import { messageOf } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";

/**
 * Runs a command, writes its reports, and returns its exit status. The reports are marked as failed
 * before the targets are read, so that no error leaves an earlier run's passing report in place.
 */
export async function runWithReports<Targets extends { servers: ServerEntry[] }>(
  command: Report["command"],
  { report: files = [], env }: { report?: string[]; env: Env },
  readTargets: () => Promise<Targets>,
  run: (targets: Targets) => Promise<Report>,
): Promise<number> {
  const write = reportWriter(files);
  const work = command === "eval" ? "measurement" : "comparison";
  write(failureReport(`The ${work} did not finish.`, command));
  let targets: Targets | undefined;
  let report: Report;
  try {
    targets = await readTargets();
    report = await run(targets);
  } catch (error) {
    write(failureReport(redactor(targets?.servers ?? [], env)(messageOf(error)), command));
    throw error;
  }
  write(report);
  return report.passed ? 0 : 1;
}
