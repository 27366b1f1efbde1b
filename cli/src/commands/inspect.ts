// `larkspur inspect`.

import { collisionsOption, connecting, repeated } from "../command.ts";
import { targetsIn } from "../targets.ts";

export function addInspect(): void {
  const { env } = process;

  connecting("inspect [TARGET...]", "show what servers offer, what it costs and what to improve")
    .addOption(collisionsOption)
    .option("--full", "show whole descriptions, and each tool's arguments, annotations and output")
    .option("--strict", "exit with 1 if there is a finding, or a server fails")
    .option(
      "--allow <RULE[:TOOL]>",
      "accept a rule's findings, or those on one tool; it repeats",
      repeated,
    )
    .option("--json", "print JSON")
    .action(async (targets: string[], { config, allow = [], ...options }) => {
      const { checkAllowances, withAllowances } = await import("@larkspur/compare/inspect/allow");
      checkAllowances(allow);
      const servers = await targetsIn(env, options).forReport(targets, config);
      const { inspectServers } = await import("@larkspur/compare/inspect/servers");
      const { describeReport } = await import("@larkspur/compare/inspect/text");
      const { jsonLine } = await import("@larkspur/host/json-lines");
      const { IN_TERMINAL } = await import("../caller.ts");

      const found = await inspectServers({ ...options, servers, env, ...IN_TERMINAL });
      const report = withAllowances(found, allow);
      process.stdout.write(
        options.json ? jsonLine(report) : `${describeReport(report, options)}\n`,
      );
      const faults = report.servers.some(({ ok, listErrors }) => !ok || listErrors.length > 0);
      const isFaulty = faults || report.findings.length > 0 || report.servers.length === 0;
      process.exitCode = options.strict && isFaulty ? 1 : 0;
    });
}
