// The options and targets that `compare` and `snapshot` share.

import type { Siblings } from "@larkspur/compare";
import type { Additions } from "@larkspur/host/additions";
import type { ServerEntry } from "@larkspur/host/entry";
import { UsageError } from "@larkspur/platform/errors";
import { type Command, Option } from "commander";
import { answersOption, connecting, storeOption, usesHome } from "../command.ts";
import { siblingsOf } from "../siblings.ts";
import { targetsIn } from "../targets.ts";

/** Adds a command that makes the calls in a file or in a stored thread. */
export function commandWithCalls(usage: string, description: string): Command {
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

/** The targets' servers, and their example calls if they are variants of one bundled server. */
export async function sidesOf(
  targets: string[],
  config: string | undefined,
  additions: Additions,
): Promise<{ servers: ServerEntry[]; siblings?: Siblings }> {
  const { servers, fromConfig } = await targetsIn(process.env, additions).each(targets, config);
  return { servers, siblings: fromConfig ? undefined : siblingsOf(targets.slice(0, 2), servers) };
}
