// The root command, and the options that several of its commands share.
import { UsageError } from "@larkspur/platform/errors";
import { isObject, type JsonObject, parseJson } from "@larkspur/platform/json";
import { printable } from "@larkspur/platform/printable";
import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { loadEnvFile } from "./env-file/load.ts";

const TARGET_HELP = `
A TARGET is any of:
  a bundled server and its options  weather, "notes --dir ./vault"
  a name in --config                filesystem
  a URL                             http://127.0.0.1:3000/mcp
  a command line                    "node server.js"
  a recorded server                 tasks.snapshot.json
  a server with reworded tools      terse.variant.json`;

export const program = new Command("larkspur")
  .description("Learn, run and compare Model Context Protocol servers.")
  .version(manifest.version)
  .enablePositionalOptions()
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

/** Adds a command that connects to servers, with the options that all such commands take. */
export function connecting(
  usage: string,
  description: string,
  isDefault = false,
  parent: Command = program,
): Command {
  let isTraceLost = false;
  const onTraceLost = (message: string): void => {
    if (!isTraceLost) console.error(printable(`larkspur: ${message}`));
    isTraceLost = true;
  };
  return parent
    .command(usage, { isDefault })
    .description(description)
    .option("--config <FILE>", "a config file that lists servers")
    .option("--trace <FILE>", "add each MCP message and model request to a file, or - for stderr")
    .addOption(
      new Option("--protocol <ERA>", "the handshake: initialize (legacy) or 2026-07-28 (modern)")
        .choices(["auto", "legacy", "modern"])
        .default("auto"),
    )
    .option(
      "--env <NAME=VALUE>",
      "a variable for the targets that are programs; it repeats",
      repeated,
    )
    .option(
      "--header <NAME: VALUE>",
      "a header for the targets that are URLs; it repeats",
      repeated,
    )
    .option("--logs", "show each server's stderr and log messages")
    .option("--login", "sign in when a server asks, even with no terminal")
    .hook("preAction", (command) => {
      if (process.stdin.isTTY) command.setOptionValue("login", true);
      if (command.getOptionValue("trace")) command.setOptionValue("onTraceLost", onTraceLost);
    })
    .hook("postAction", () => {
      if (isTraceLost) process.exitCode ||= 1;
    })
    .addHelpText("after", ["lock", "lab"].includes(usage) ? "" : TARGET_HELP);
}

/** A `preAction` hook for a command that keeps data in LARKSPUR_HOME, which a `.env` may set. */
export function usesHome(): Promise<void> {
  return loadEnvFile(["LARKSPUR_HOME"]);
}

/** The parser of an option that may be given more than once. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export const storeOption = new Option(
  "--store <URL>",
  "where threads are kept: postgres://…, or a SQLite file",
);

export const answersOption = new Option(
  "--answers <JSON>",
  "an object from which a server's forms are filled",
).argParser(answersIn);

export const toolsOption = new Option(
  "--tools <WHICH>",
  "which tools the model is sent (default: all, while they fit)",
).choices(["all", "relevant"]);

export const collisionsOption = new Option(
  "--collisions <POLICY>",
  "what happens when servers share a tool's name",
)
  .choices(["prefix", "last-wins", "error"])
  .default("prefix");

function answersIn(text: string): JsonObject {
  const answers = parseJson(text);
  if (isObject(answers)) return answers;
  // Commander would quote the value, which may hold a password.
  throw new UsageError('--answers takes one JSON object, such as {"confirmed": true}.');
}

export function tokenCount(text: string): number {
  const tokens = Number(text.replace(/[,_]/g, "").replace(/k$/i, "e3"));
  if (Number.isSafeInteger(tokens) && tokens >= 256) return tokens;
  throw new InvalidArgumentError("Give a number of tokens from 256 up, such as 8192 or 32k.");
}

export const portOption = new Option(
  "--port <N>",
  "the port on 127.0.0.1 (default: a free one)",
).argParser((text) => {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a port from 1 to 65535, or 0 for a free one.");
});
