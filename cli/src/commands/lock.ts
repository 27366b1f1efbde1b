// `larkspur lock`.
import { UsageError } from "@larkspur/platform/errors";
import { connecting } from "../command.ts";
import { targetsIn } from "../targets.ts";

export function addLock(): void {
  connecting("lock", "pin what a config's servers offer, so that a later change is withheld")
    .option("--check", "write nothing, and exit with 1 if anything differs")
    .action(async ({ config: file, ...options }) => {
      if (!file) throw new UsageError("lock needs --config FILE.");
      const { env } = process;
      const { runLock } = await import("@larkspur/client/terminal/lock");
      process.exitCode = await runLock({
        ...options,
        file,
        config: await targetsIn(env, options).config(file),
        env,
      });
    });
}
