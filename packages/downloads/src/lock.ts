import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "@larkspur/platform/errors";
import lockfile from "proper-lockfile";

/** Does some work on a path while no other process does. A killed one's lock lapses in seconds. */
export async function withLock(
  path: string,
  signal: AbortSignal | undefined,
  work: () => Promise<void>,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  for (;;) {
    // A laptop that slept has "lost" its lock. The work is checked at its end all the same.
    const options = { realpath: false, stale: 5000, onCompromised: () => {} };
    const release = await lockfile.lock(path, options).catch((error) => {
      if (codeOf(error) !== "ELOCKED") throw error;
    });
    if (release) return work().finally(() => release().catch(() => {}));
    await sleep(250, undefined, { signal });
  }
}
