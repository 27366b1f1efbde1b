// `--watch` for a command that runs to its end.
import type { WatchedRun } from "@larkspur/client/terminal/watch";
import type { ServerEntry } from "@larkspur/host/entry";
import { userPath } from "@larkspur/platform/folders";

/** Runs a command once, or with `watch` at every save of its servers' source and of some files. */
export async function runOrWatch<Targets extends { servers: ServerEntry[] }>(
  { watch, files }: { watch?: boolean; files: (string | undefined)[] },
  readTargets: () => Promise<Targets>,
  run: (readTargets: () => Promise<Targets>, watched?: WatchedRun) => Promise<number>,
): Promise<void> {
  if (!watch) {
    process.exitCode = await run(readTargets);
    return;
  }
  const { onEverySave } = await import("@larkspur/client/terminal/watch");
  const { sourcesOf } = await import("@larkspur/host/sources");
  const named = files.flatMap((file) => (file ? userPath(file) : []));
  // A mistyped target ends the command at once, since no save would fix it.
  let targets = await readTargets();
  let runs = 0;
  const reread = async (): Promise<Targets> => {
    if (runs++ > 0) targets = await readTargets();
    return targets;
  };
  await onEverySave(
    () => [...named, ...targets.servers.flatMap(sourcesOf)],
    (watched) => run(reread, watched),
  );
}
