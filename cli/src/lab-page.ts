// `larkspur lab`: the command line, and the servers that only the command knows how to start.
import { withAdditions } from "@larkspur/host/additions";
import { type ServerEntry, unusableEntry } from "@larkspur/host/entry";
import { BUNDLED, examplesOf } from "./bundled.ts";
import { connecting, portOption, storeOption, tokenCount } from "./command.ts";
import { loadEnvFile, SETTABLE } from "./env-file.ts";
import { targetsIn } from "./targets.ts";

/** This file is as deep in `src` as it is in `dist`. */
const PAGE = new URL("../../lab/web/dist/", import.meta.url);

export function addLabPageCommand(): void {
  const { env } = process;

  connecting("lab", "serve a page for chatting with, weighing, reading and calling servers")
    .addOption(portOption)
    .option(
      "--model <SPEC>",
      "the model that a chat begins with, as in chat (default with no key: manual)",
    )
    .option("--context-tokens <N>", "the size of the model's context", tokenCount)
    .option("--thread <NAME>", "open the page on the thread of this name")
    .addOption(storeOption)
    .action(async ({ config: file, ...options }) => {
      // The page has no target for --env or --header, and this says so.
      withAdditions([], options);
      // Any model and any bundled server can be chosen on the page.
      await loadEnvFile(SETTABLE);
      const read = async (): Promise<ServerEntry[]> => {
        const { entries, problems } = await targetsIn(env).config(file);
        return [...entries, ...problems.map(({ name, message }) => unusableEntry(name, message))];
      };
      const { runLab } = await import("./commands/lab.ts");
      await runLab({
        ...options,
        config: file && { file, read },
        examples: Object.fromEntries(Object.keys(BUNDLED).map((name) => [name, examplesOf(name)])),
        entryOf: (target) => targetsIn(env).one(target),
        page: PAGE,
        env,
      });
    });
}
