// The options of the commands that give a model some tasks: `eval` and `compare --tasks`.
import { InvalidArgumentError, Option } from "commander";
import { tokenCount, toolsOption } from "../command.ts";

/** The options that choose the model, and say how it is run. */
export function modelOptions(): Option[] {
  return [
    new Option("--model <SPEC>", "the model, as in chat"),
    new Option("--context-tokens <N>", "the size of the model's context").argParser(tokenCount),
    new Option("--yes", "download a local model without asking"),
    new Option(
      "--concurrency <N>",
      "how many requests a hosted model is sent at once, where no tool runs (default: 4)",
    ).argParser(upTo(64)),
    new Option("--fresh", "start again, and don't go on from a run that was stopped"),
  ];
}

/** The options that say how the tasks are done. */
export function taskOptions(): Option[] {
  return [
    new Option("--first-call", "judge only the model's first reply, and send no call"),
    new Option(toolsOption.flags, toolsOption.description).choices(["all", "relevant"]),
    new Option("--runs <N>", "how often each task is done").argParser(upTo(100)).default(1),
    // The maximum is below the chat's own limit on rounds, since reaching that would end the whole measurement.
    new Option("--max-steps <N>", "the replies that a task may take")
      .argParser(upTo(24))
      .default(DEFAULT_LIMITS.maxSteps),
    new Option("--max-output <N>", "the characters that the model may write for a task")
      .argParser(upTo(1_000_000))
      .default(DEFAULT_LIMITS.maxOutput),
    new Option("--transcripts <DIR>", "write each run's verdict and messages to a file there"),
  ];
}

export const DEFAULT_LIMITS = { maxSteps: 10, maxOutput: 6000 };

export function upTo(most: number): (text: string) => number {
  return (text) => {
    const number = Number(text);
    if (Number.isInteger(number) && number >= 1 && number <= most) return number;
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}
