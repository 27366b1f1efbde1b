import { fileURLToPath } from "node:url";
import { SNAPSHOT } from "@larkspur/host/entry";
import { BUNDLED, bundleOf } from "../bundled.ts";
import { loadEnvFile } from "../env-file.ts";

/** Runs `NAME[:VARIANT]` in this process, just as `node` would run that server's own program, or else a snapshot. */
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
  await import(bundle.href);
}
