// `larkspur inspect`.

import { type Inspection, inspectServers } from "@larkspur/compare/inspect/servers";
import { describeReport } from "@larkspur/compare/inspect/text";
import { jsonLine } from "@larkspur/host/json-lines";
import { IN_TERMINAL } from "../caller.ts";

export interface InspectOptions extends Inspection {
  json?: boolean;
  /** Shows each description whole. */
  full?: boolean;
  strict?: boolean;
}

/** Prints what the servers offer, and returns the exit status, which is 0 unless it is `strict`. */
export async function runInspect(options: InspectOptions): Promise<number> {
  const report = await inspectServers({ ...options, ...IN_TERMINAL });
  process.stdout.write(options.json ? jsonLine(report) : `${describeReport(report, options)}\n`);
  const faults = report.servers.some(({ ok, listErrors }) => !ok || listErrors.length > 0);
  const isFaulty = faults || report.findings.length > 0 || report.servers.length === 0;
  return options.strict && isFaulty ? 1 : 0;
}
