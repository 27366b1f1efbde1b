// The declarations are bundled too: they refer to our private packages, and to the SDK's client and zod,
// which the installed package does not depend on.
import { build } from "rolldown";
import { dts } from "rolldown-plugin-dts";
import { PEERS } from "./peers.ts";

/** SQLite's types are CommonJS, which can't be bundled, so the package depends on them. */
const EXTERNAL = [...PEERS, "better-sqlite3"];

/** A logger for errors only, since the plugin would name its compiler on every build. */
const QUIET = { info: (): void => {}, warn: (): void => {}, error: console.error };

export async function buildDeclarations(
  entryPoints: Record<string, string>,
  outdir: string,
): Promise<void> {
  await build({
    input: entryPoints,
    platform: "node",
    external: (id) => EXTERNAL.some((name) => id === name || id.startsWith(`${name}/`)),
    plugins: [dts({ tsconfig: "library/tsconfig.json", dtsOnly: true, logger: QUIET })],
    output: { dir: outdir },
    // On a busy machine, this check warns that the plugin is slow, which would fail the build.
    checks: { bundlerTimings: false },
    // A type that was not bundled would become `any`, so a warning fails the build. zod's
    // translations can't be bundled either, but nothing of ours refers to them.
    onLog: (level, log, report) => {
      if (level === "warn" && !/zod.v4.locales/.test(log.message)) report("error", log);
    },
  });
}
