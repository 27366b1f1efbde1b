// `npm run studio`
import { Closers } from "@larkspur/client/terminal/closers";
import { closeOnSignals } from "@larkspur/client/terminal/signals";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { printable } from "@larkspur/platform/printable";
import { Command, InvalidArgumentError, Option } from "commander";
import { followParent } from "../launcher/run.js";
import { DEFAULT_SERVERS } from "../src/bundled.ts";
import { collisionsOption, connecting, repeated, tokenCount, toolsOption } from "../src/command.ts";
import { loadEnvFile } from "../src/env-file/load.ts";
import { modelVariables } from "../src/env-file/variables.ts";
import { installServer } from "./addon.ts";
import type { Settings } from "./graph.ts";
import { requireFreePort, serve } from "./server.ts";

const { env } = process;
const opened = new Closers();

const npmRun = new Command("npm run")
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

const command = connecting("studio", "Serve the chat's graph to LangGraph Studio.", false, npmRun)
  .usage("-- [options]")
  .option("--port <N>", "the port on loopback", portNumber, 2024)
  .option(
    "--server <TARGET>",
    `a server; repeat it for more (default: ${DEFAULT_SERVERS.join(", ")})`,
    repeated,
  )
  .option("--model <SPEC>", "local, local:MODEL, openai:NAME, ollama:NAME or script:FILE")
  .option("--yes", "download LangGraph's server, and what a local model needs, without asking")
  .option("--context-tokens <N>", "the size of the model's context", tokenCount)
  .addOption(
    new Option("--approve <POLICY>", "which calls may run")
      .choices(["ask", "all", "none"])
      .default("ask"),
  )
  .addOption(toolsOption)
  .addOption(collisionsOption);

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a number from 1 to 65535.");
}

async function start({ port, ...settings }: Settings & { port: number }): Promise<void> {
  await loadEnvFile(["LARKSPUR_HOME", ...modelVariables(settings.model)]);
  await requireFreePort(port);
  const { open, close } = await import("./graph.ts");
  let stop = async (): Promise<void> => {};
  // The threads are written last, when no call can begin any more.
  opened.add(() => close().finally(stop));
  closeOnSignals(() => opened.close());

  // The options are checked before the add-on is installed, so that a mistake in the command is
  // found before that download.
  const { model, cancel } = await open(settings);
  await installServer(env, settings.yes, cancel);
  const serving = await serve(port, env);
  stop = serving.stop;
  console.log(`Model:  ${printable(model.label ?? "")}`);
  console.log(`API:    ${serving.url}\nStudio: ${serving.studioUrl}\nCtrl-C stops the server.`);
}

followParent();
// Tracing is always off, even if the user's shell turns on LangChain's tracing for other programs.
for (const name of Object.keys(env)) {
  if (/^LANG(SMITH|CHAIN)_/.test(name)) delete env[name];
}

try {
  // npm runs its scripts in the root, and says where the user was.
  process.chdir(env.INIT_CWD ?? ".");
  await start(command.parse().opts());
} catch (error) {
  // A signal that cancelled the start has set the status already.
  if (!process.exitCode) console.error(printable(`studio: ${messageOf(error)}`));
  await opened.close();
  // LangGraph's server never stops its workers, so the process would not end by itself.
  process.exit(process.exitCode ?? (error instanceof UsageError ? 2 : 1));
}
