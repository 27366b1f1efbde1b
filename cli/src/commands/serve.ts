// `larkspur serve`. Hosts wait for it to start, so this file imports little.

import { fileURLToPath } from "node:url";
import { SNAPSHOT } from "@larkspur/host/entry";
import { UsageError } from "@larkspur/platform/errors";
import type { Command } from "commander";
import { BUNDLED, BUNDLED_NAMES, bundleOf } from "../bundled.ts";
import { loadEnvFile } from "../env-file/load.ts";

/** Adds only the help. When a name is given, `main.ts` calls `serve` without loading Commander. */
export function addServe(program: Command): void {
  program
    .command("serve <NAME[:VARIANT]> [options...]")
    .description(`run a bundled server (${BUNDLED_NAMES}), or NAME.snapshot.json as a mock`)
    .addHelpText("after", '\n"larkspur serve NAME --help" shows a server\'s options.')
    .showHelpAfterError();
}

/** Runs a bundled server in this process, as `node` would run its program, or serves a snapshot. */
export async function serve(target: string, options: string[]): Promise<void> {
  if (SNAPSHOT.test(target)) {
    process.argv = [...process.argv.slice(0, 2), ...options];
    return (await import("../mock.ts")).serveSnapshot(target);
  }
  const [name = "", ...variant] = target.split(":");
  const bundle = bundleOf(name);
  if (!options.some((option) => /^(-h|--help)$/.test(option))) {
    const mayAsk = options.some((option) => /^--http(=|$)/.test(option));
    await loadEnvFile(BUNDLED[name] ?? [], { mayAsk });
  }
  const chosen = variant.length > 0 ? [`--variant=${variant.join(":")}`] : [];
  process.argv = [process.execPath, fileURLToPath(bundle), ...chosen, ...options];
  await import(bundle.href).catch((error) => {
    if (error.url !== bundle.href) throw error;
    throw new UsageError(
      `The ${name} server is not built yet. Run \`npm run build\` in the clone.`,
    );
  });
}
