// `larkspur serve NAME`, for a bundled server. Hosts wait for it to start, so this file imports little.

import { fileURLToPath } from "node:url";
import { UsageError } from "@larkspur/platform/errors";
import { BUNDLED, bundleOf, isBundled } from "./bundled.ts";
import { loadEnvFile } from "./env-file/load.ts";

/** With one of these options, a name is a target like any other, and may mean a config's entry. */
const CONNECTS = /^--(config|env|header|trace|protocol|logs|login)(=|$)/;

/**
 * Runs a bundled server in this process, as `node` would run its program. It returns false if the
 * arguments ask for anything else.
 */
export async function serveBundled(args: string[]): Promise<boolean> {
  const [command, target = "", ...options] = args;
  const [name = "", ...variant] = target.split(":");
  const isTarget = /\s/.test(target) || options.some((option) => CONNECTS.test(option));
  if (command !== "serve" || !isBundled(name) || isTarget) return false;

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
  return true;
}
