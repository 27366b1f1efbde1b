// The command line: what each command takes, and which function does it.
import { runChat, runLock, runOneShot, runThreads, type ServerEntry } from "@larkspur/client";
import { UsageError } from "@larkspur/platform/errors";
import { type Command, Option } from "commander";
import { BUNDLED_NAMES, DEFAULT_SERVERS } from "./bundled.ts";
import {
  answersOption,
  collisionsOption,
  connecting,
  portOption,
  program,
  repeated,
  storeOption,
  tokenCount,
  toolsOption,
  usesHome,
} from "./command.ts";
import { addExerciseCommands } from "./commands/exercise.ts";
import { addHandbookCommands } from "./commands/handbook.ts";
import { loadEnvFile, MODEL_VARIABLES, modelVariables } from "./env-file.ts";
import { addLabCommands } from "./lab.ts";
import { addLabPageCommand } from "./lab-page.ts";
import { withSuggestions } from "./suggestions.ts";
import { systemText } from "./system.ts";
import { targetsIn } from "./targets.ts";
import { runOrWatch } from "./watch.ts";

export { program };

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
    if (stray) throw new UsageError(`There is no command ${stray}. "larkspur --help" lists them.`);
    // A user at a terminal can choose any other model later, with `/model`.
    const forModel = process.stdin.isTTY ? MODEL_VARIABLES : modelVariables(options.model);
    await loadEnvFile(["LARKSPUR_HOME", ...forModel]);
    const { env } = process;
    const { servers, problems } = await targetsIn(env, options).forChat(server, config);
    const warnings = problems.map(({ message }) => message);
    process.exitCode = await runChat({
      ...options,
      system: await systemText(options.system),
      servers: servers.map(withSuggestions),
      warnings,
      env,
    });
  });

// With a name, `main.ts` runs the server before this file is loaded.
program
  .command("serve <NAME[:VARIANT]> [options...]")
  .description(`run a bundled server (${BUNDLED_NAMES}), or NAME.snapshot.json as a mock`)
  .addHelpText("after", '\n"larkspur serve NAME --help" shows a server\'s options.')
  .showHelpAfterError();

for (const [kind, usage, description] of [
  ["call", "<TOOL> [args...]", "call a tool, with key=value arguments or one JSON object"],
  ["read", "<URI>", "read a resource"],
  ["prompt", "<NAME> [args...]", "get a prompt, with values in order or as key=value"],
] as const) {
  connecting(`${kind} <TARGET> ${usage}`, description)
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
        async (readTargets, mayWrite) => {
          const [entry] = (await readTargets()).servers as [ServerEntry];
          return runOneShot(entry, { ...options, kind, name, args, env, mayWrite });
        },
      );
    });
}

for (const [name, description] of [
  ["login", "sign in to a server at a URL"],
  ["logout", "forget the tokens of a server at a URL"],
] as const) {
  connecting(`${name} <TARGET>`, description).action(
    async (target: string, { config, ...options }) => {
      const { env } = process;
      const entry = await targetsIn(env, options).one(target, config);
      const { runLogin, runLogout } = await import("@larkspur/client/terminal/login");
      await (name === "login" ? runLogin : runLogout)(entry, { ...options, env });
    },
  );
}

addLabCommands();
addLabPageCommand();
addExerciseCommands();

program
  .command("model")
  .description("serve a model that needs no key, for any client of OpenAI's API")
  .option("--model <SPEC>", "local (the default), local:MODEL, manual or script:FILE")
  .addOption(portOption)
  .option("--yes", "download what a local model needs without asking")
  .option("--context-tokens <N>", "the size of a local model's context (default: 8192)", tokenCount)
  .action(async (options) => {
    await loadEnvFile(["LARKSPUR_HOME", ...(options.model ? [] : ["LARKSPUR_MODEL"])]);
    await (await import("./commands/model.ts")).runModel({ ...options, env: process.env });
  });

connecting("lock", "pin what a config's servers offer, so that a later change is withheld")
  .option("--check", "write nothing, and exit with 1 if anything differs")
  .action(async ({ config: file, ...options }) => {
    if (!file) throw new UsageError("lock needs --config FILE.");
    const { env } = process;
    process.exitCode = await runLock({
      ...options,
      file,
      config: await targetsIn(env, options).config(file),
      env,
    });
  });

const threads = program
  .command("threads")
  .description("list, show, fork, export or delete threads")
  .hook("preAction", usesHome);

for (const [action, usage, description] of [
  ["list", "", "list the threads, the latest first"],
  ["show", "<NAME>", "print a thread's turns"],
  ["fork", "<NAME> <NEW>", "copy a thread"],
  ["export", "<NAME>", "print a thread as Markdown"],
  ["delete", "<NAME>", "delete a thread for good"],
] as const) {
  const command = threads
    .command(`${action} ${usage}`.trim())
    .description(description)
    .addOption(storeOption);
  if (action === "list" || action === "show") command.option("--json", "print JSON");
  if (action === "fork") command.option("--turn <N>", "keep only the turns up to this one");
  command.action(() =>
    runThreads({ ...command.opts(), action, names: command.args, env: process.env }),
  );
}

addHandbookCommands();

program
  .command("new <DIR>")
  .description("write a server project of your own")
  .option("--from <NAME>", `start from a bundled server's source: ${BUNDLED_NAMES}`)
  .option("--project <NAME>", "copy a lesson's server and chat, such as weather-prompt")
  .action(async (dir: string, options: { from?: string; project?: string }) => {
    (await import("./commands/new.ts")).runNew(dir, options);
  });
