// `larkspur handbook`.
import { fileURLToPath } from "node:url";
import { MODES } from "@larkspur/retrieval/search/modes";
import { type Command, Option } from "commander";
import { bundleOf } from "../bundled.ts";
import { program, usesHome } from "../command.ts";

export function addHandbook(): void {
  const handbook = program
    .command("handbook")
    .description("index a handbook, or measure its search")
    .hook("preAction", usesHome);
  const withModels = (usage: string, description: string): Command =>
    handbook
      .command(usage)
      .description(description)
      .addOption(
        new Option("--mode <MODE>", "how to rank (default: the best to be had)").choices(MODES),
      )
      .option("--embedder <MODEL>", "another embedding model: a hub name or a folder")
      .option("--reranker <MODEL>", "another cross-encoder: a hub name or a folder")
      .option("--yes", "download what is needed without asking");

  withModels("index [DIR]", "index a folder (default: the sample handbook), or bring it up to date")
    .option("--index <FILE>", "where to keep it (default: the cache that the server uses)")
    .action(async (named: string | undefined, options) => {
      const sample = fileURLToPath(new URL("../data", bundleOf("handbook")));
      // With `--index` and no DIR, the sample handbook must not replace the pages in that index.
      const dir = named ?? (options.index === undefined ? sample : undefined);
      await (await import("@larkspur/handbook/commands")).runIndex(
        { ...options, dir },
        process.env,
      );
    });

  withModels("eval <DIR>", "measure search on a collection in BEIR's layout, or on a handbook")
    .option("--questions <FILE>", "labelled questions about the handbook in DIR, as JSON Lines")
    .option("--rewordings <FILE>", "other wordings of the questions, sent as `also`, as JSON Lines")
    .option("--json", "print the figures, and each question's, as JSON")
    .action(async (dir: string, options) => {
      await (await import("@larkspur/handbook/commands")).runEval({ ...options, dir }, process.env);
    });
}
