// The lab's commands.

import type { Siblings } from "@larkspur/compare";
import type { Additions } from "@larkspur/host/additions";
import type { ServerEntry } from "@larkspur/host/entry";
import { UsageError } from "@larkspur/platform/errors";
import { type Command, InvalidArgumentError, Option } from "commander";
import {
  answersOption,
  collisionsOption,
  connecting,
  repeated,
  storeOption,
  tokenCount,
  toolsOption,
  usesHome,
} from "./command.ts";
import { loadEnvFile, modelVariables } from "./env-file.ts";
import { siblingsOf } from "./siblings.ts";
import { targetsIn } from "./targets.ts";
import { runOrWatch } from "./watch.ts";

/** One for each letter. */
const MAX_TARGETS = 26;

const TASK_OPTIONS = [
  new Option("--model <SPEC>", "the model, as in chat"),
  new Option("--context-tokens <N>", "the size of the model's context").argParser(tokenCount),
  new Option(toolsOption.flags, toolsOption.description).choices(["all", "relevant"]),
  new Option("--yes", "download a local model without asking"),
  new Option("--runs <N>", "how often each task is done").argParser(upTo(100)).default(1),
  // Under the chat's own limit on rounds, which would end the whole measurement.
  new Option("--max-steps <N>", "the replies that a task may take").argParser(upTo(24)).default(10),
  new Option("--max-output <N>", "the characters that the model may write for a task")
    .argParser(upTo(1_000_000))
    .default(6000),
  new Option("--transcripts <DIR>", "write each run's verdict and messages to a file there"),
];

export function addLabCommands(): void {
  const { env } = process;

  connecting("inspect [TARGET...]", "show what servers offer, what it costs and what to improve")
    .addOption(collisionsOption)
    .option("--full", "show each description whole")
    .option("--strict", "exit with 1 if there is a finding, or a server fails")
    .option("--json", "print JSON")
    .action(async (targets: string[], { config, ...options }) => {
      const servers = await targetsIn(env, options).forReport(targets, config);
      const { runInspect } = await import("./commands/inspect.ts");
      process.exitCode = await runInspect({ ...options, servers, env });
    });

  const compare = makingCalls(
    "compare <TARGET> <TARGET> [MORE...]",
    "show how two servers differ, make the same calls on both, or give a model the same tasks",
  )
    .option(
      "--ignore <PATH>",
      "a place in a result, such as structuredContent.items.*.due; it repeats",
      repeated,
    )
    .addOption(
      new Option("--fail-on <KIND>", "which differences give status 1")
        .choices(["any", "breaking"])
        .default("any"),
    )
    .option("--report <FILE>", "write a report as .html, .md or JUnit .xml; it repeats", repeated)
    .addOption(
      new Option(
        "--watch",
        "compare again when a server's source or the calls are saved",
      ).conflicts("tasks"),
    )
    .option("--full", "cut nothing short")
    .option("--json", "print JSON")
    .option(
      "--tasks <FILE>",
      'a JSON array of {"ask", "expect"}, for a model to do on each server',
    );
  for (const option of TASK_OPTIONS) compare.addOption(option.helpGroup("With --tasks:"));

  compare.action(async (a: string, b: string, more: string[], { config, watch, ...options }) => {
    checkComparison(compare, more);
    if (options.tasks) await loadEnvFile(["LARKSPUR_HOME", ...modelVariables(options.model)]);
    const { runCompare } = await import("./commands/compare.ts");
    await runOrWatch(
      { watch, files: [config, options.calls] },
      () => sidesOf([a, b, ...more], config, options),
      (readTargets, mayWrite) => runCompare({ ...options, env, mayWrite }, readTargets),
    );
  });

  makingCalls(
    "snapshot <TARGET>",
    "record a server's definitions and answers, to compare with or to serve",
  )
    .requiredOption("--out <FILE>", "the file to write: NAME.snapshot.json")
    .action(async (target: string, { config, ...options }) => {
      const { runSnapshot } = await import("./commands/snapshot.ts");
      await runSnapshot({ ...options, ...(await sidesOf([target], config, options)), env });
    });
}

function makingCalls(usage: string, description: string): Command {
  return connecting(usage, description)
    .option(
      "--calls <FILE>",
      'a JSON array of {"tool", "arguments"}, {"resource"} and {"prompt", "arguments"}',
    )
    .addOption(
      new Option("--thread <NAME>", "make the tool calls that ran in a stored chat").conflicts(
        "calls",
      ),
    )
    .addOption(storeOption)
    .addOption(
      new Option(
        "--approve <POLICY>",
        "which calls of a thread or a model may run (default: ask)",
      ).choices(["ask", "all", "none"]),
    )
    .addOption(answersOption)
    .hook("preAction", async (command) => {
      const { thread, store, approve, tasks } = command.opts();
      if (thread === undefined && store !== undefined)
        throw new UsageError("--store needs --thread NAME.");
      if (
        thread === undefined &&
        approve !== undefined &&
        (tasks === undefined || approve !== "all")
      )
        throw new UsageError(
          "--approve needs --tasks FILE, where it can only be all, or --thread NAME.",
        );
      if (thread !== undefined && store === undefined) await usesHome();
    });
}

async function sidesOf(
  targets: string[],
  config: string | undefined,
  additions: Additions,
): Promise<{ servers: ServerEntry[]; siblings?: Siblings }> {
  const { servers, fromConfig } = await targetsIn(process.env, additions).each(targets, config);
  return { servers, siblings: fromConfig ? undefined : siblingsOf(...targets.slice(0, 2)) };
}

function checkComparison(command: Command, more: string[]): void {
  const { tasks, calls, thread } = command.opts();
  const stray = TASK_OPTIONS.find(
    (option) => command.getOptionValueSource(option.attributeName()) === "cli",
  );
  if (stray && tasks === undefined) throw new UsageError(`${stray.long} needs --tasks FILE.`);
  if (more.length > 0 && (tasks === undefined || (calls ?? thread) !== undefined)) {
    throw new UsageError(
      "Only --tasks, with no --calls, takes more than two targets. Put quotes around a target with spaces.",
    );
  }
  if (more.length + 2 > MAX_TARGETS)
    throw new UsageError(`Compare at most ${MAX_TARGETS} targets at a time.`);
}

function upTo(most: number): (text: string) => number {
  return (text) => {
    const number = Number(text);
    if (Number.isInteger(number) && number >= 1 && number <= most) return number;
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}
