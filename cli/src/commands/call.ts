// `larkspur call`, `read` and `prompt`: each sends one request to one server.

import type { ServerEntry } from "@larkspur/host/entry";
import { type Command, Option } from "commander";
import { answersOption, connecting } from "../command.ts";
import { targetsIn } from "../targets.ts";
import { runOrWatch } from "../watch.ts";

export function addCallReadAndPrompt(): void {
  for (const [kind, usage, description] of [
    ["call", "<TOOL> [args...]", "call a tool, with key=value arguments or one JSON object"],
    ["read", "<URI>", "read a resource"],
    ["prompt", "<NAME> [args...]", "get a prompt, with values in order or as key=value"],
  ] as const) {
    const command = connecting(`${kind} <TARGET> ${usage}`, description)
      .option("--json", "print the MCP result as it came")
      .option("--show-secrets", "print a config's secrets where a successful result holds them")
      .addOption(answersOption)
      .option("--watch", "do it again when the server's source is saved")
      .action(async function (this: Command) {
        const [target = "", name = "", ...args] = this.args;
        const { config, watch, ...options } = this.opts();
        const { env } = process;
        await runOrWatch(
          { watch, files: [config] },
          () => targetsIn(env, options).each([target], config),
          async (readTargets, watched) => {
            const [entry] = (await readTargets()).servers as [ServerEntry];
            const request = { ...options, kind, name, args, env, ...watched };
            // The server starts while the client's code loads.
            const { withHeadStart } = await import("@larkspur/host/connections/head-start");
            return withHeadStart([entry], async () =>
              (await import("@larkspur/client/terminal/one-shot")).runOneShot(entry, request),
            );
          },
        );
      });
    if (kind === "read")
      command.addOption(
        new Option("--follow", "print it again at each update, until Ctrl-C").conflicts("watch"),
      );
  }
}
