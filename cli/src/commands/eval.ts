// `larkspur eval`.
import type { Additions } from "@larkspur/host/additions";
import type { ServerEntry } from "@larkspur/host/entry";
import { type Command, InvalidArgumentError, Option } from "commander";
import { connecting, program, repeated } from "../command.ts";
import { loadEnvFile } from "../env-file/load.ts";
import { modelVariables } from "../env-file/variables.ts";
import { modelOptions, taskOptions, upTo } from "../evals/options.ts";
import { targetsIn } from "../targets.ts";

const TASKS = ["--tasks <FILE>", 'a JSON array of {"ask", "expect"}'] as const;

export function addEval(): void {
  const { env } = process;
  const parent = program
    .command("eval")
    .description("measure how well a model uses a server, and improve its descriptions");

  const subcommand = (usage: string, description: string): Command => {
    const command = connecting(usage, description, false, parent).hook("preAction", (chosen) =>
      loadEnvFile(["LARKSPUR_HOME", ...modelVariables(chosen.opts().model)]),
    );
    for (const option of modelOptions()) command.addOption(option);
    return command;
  };
  const serverOf = (
    target: string,
    options: Additions & { config?: string },
  ): Promise<ServerEntry> => targetsIn(env, options).one(target, options.config);

  subcommand("draft <TARGET>", "have a model write tasks from a server's definitions")
    .requiredOption("--out <FILE>", "the tasks file to write")
    .addOption(
      new Option("--count <N>", "how many tasks to write").argParser(upTo(1000)).default(100),
    )
    .action(async (target: string, options) => {
      const { runDraft } = await import("../evals/draft.ts");
      await runDraft(await serverOf(target, options), { ...options, env });
    });

  const run = subcommand("run <TARGET>", "score a model on some tasks")
    .requiredOption(...TASKS)
    .addOption(
      new Option("--min-pass <PERCENT>", "exit with 1 if fewer runs pass")
        .argParser(percentage)
        .default(100),
    )
    .addOption(
      new Option("--approve <POLICY>", "let the model call a server that is not ours").choices([
        "all",
      ]),
    )
    .option("--report <FILE>", "write a report as .html, .md or JUnit .xml; it repeats", repeated)
    .option("--full", "cut nothing short")
    .option("--json", "print JSON")
    .action(async (target: string, options) => {
      const { runEval } = await import("../evals/run.ts");
      process.exitCode = await runEval(() => serverOf(target, options), { ...options, env });
    });
  for (const option of taskOptions()) run.addOption(option);

  subcommand("improve <TARGET>", "have a model reword the descriptions, and test the result")
    .requiredOption(...TASKS)
    .requiredOption("--out <FILE>", "the file to write if it is better: NAME.variant.json")
    .option("--json", "print JSON")
    .action(async (target: string, options) => {
      const { runImprove } = await import("../evals/improve.ts");
      const entry = await serverOf(target, options);
      process.exitCode = await runImprove(target, entry, { ...options, env });
    });
}

function percentage(text: string): number {
  const number = /^\d+(\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  // Someone who types 0.9 means 90%, and a bar of 0.9% would pass almost anything.
  if (number === 0 || (number >= 1 && number <= 100)) return number;
  throw new InvalidArgumentError("Give a percentage from 1 to 100, such as 90, or 0 for no bar.");
}
