// `larkspur chat`, which also runs when no command is named.
import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { type Command, Option } from "commander";
import { DEFAULT_SERVERS } from "../bundled.ts";
import {
  collisionsOption,
  connecting,
  repeated,
  storeOption,
  tokenCount,
  toolsOption,
} from "../command.ts";
import { loadEnvFile } from "../env-file/load.ts";
import { MODEL_VARIABLES, modelVariables } from "../env-file/variables.ts";
import { withSuggestions } from "../suggestions.ts";
import { targetsIn } from "../targets.ts";

export function addChat(): void {
  connecting("chat", "chat with a model that uses the servers' tools (the default)", true)
    .option(
      "--server <TARGET>",
      `a server; repeat it for more (default: ${DEFAULT_SERVERS.join(", ")})`,
      repeated,
    )
    .option(
      "--model <SPEC>",
      "local, local:MODEL, openai:NAME, anthropic:NAME, gemini:NAME, ollama:NAME, manual or script:FILE",
    )
    .option("--system <TEXT|@FILE>", "instructions to add to the system message")
    .option("--yes", "download what a local model needs without asking")
    .option(
      "--context-tokens <N>",
      "the size of the model's context (default: what a local service says, 8192 for local, or else 128000)",
      tokenCount,
    )
    .addOption(storeOption)
    .option("--thread <NAME>", "start or go on with the thread of this name")
    .addOption(new Option("--continue", "go on with the latest thread").conflicts("thread"))
    .addOption(
      new Option("--approve <POLICY>", "which calls may run")
        .choices(["ask", "all", "none"])
        .default("ask"),
    )
    .addOption(toolsOption)
    .addOption(collisionsOption)
    .option("--watch", "restart a server when its source is saved")
    .option("--json", "print one event a line")
    .allowExcessArguments()
    .action(async ({ server = [], config, ...options }, { args: [stray] }: Command) => {
      if (stray)
        throw new UsageError(`There is no command ${stray}. "larkspur --help" lists them.`);
      // A user at a terminal can choose any other model later, with `/model`.
      const forModel = process.stdin.isTTY ? MODEL_VARIABLES : modelVariables(options.model);
      await loadEnvFile(["LARKSPUR_HOME", ...forModel]);
      const { env } = process;
      const { servers, problems } = await targetsIn(env, options).forChat(server, config);
      const warnings = problems.map(({ message }) => message);
      const system = await systemText(options.system);
      const chat = { ...options, system, servers: servers.map(withSuggestions), warnings, env };
      // The servers start while the chat's code loads.
      const { withHeadStart } = await import("@larkspur/host/connections/head-start");
      process.exitCode = await withHeadStart(chat.servers, async () =>
        (await import("@larkspur/client/terminal/chat")).runChat(chat),
      );
    });
}

/** The text of `--system`, which is in a file if it begins with `@`. */
async function systemText(given: string | undefined): Promise<string | undefined> {
  if (!given?.startsWith("@")) return given?.trim() || undefined;
  const { readTextFile } = await import("@larkspur/platform/files");
  const text = (await readTextFile(userPath(given.slice(1)), 1)).replace(/\r\n?/g, "\n").trim();
  if (!text)
    throw new UsageError(
      `${given.slice(1)} is empty. Write the instructions in it, or leave out --system.`,
    );
  return text;
}
