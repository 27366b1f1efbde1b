// Renaming a file or a folder. On Windows that fails while a virus scanner, an indexer or a sync
// client has it open, which is most likely just after it was written. So there it is tried again.
import * as fs from "node:fs";
import { retryifyAsync, retryifySync } from "stubborn-utils";
import { codeOf } from "./errors.ts";

/** In milliseconds. A scan of a large download is slow, but `renameSync` blocks the thread as it waits. */
const PATIENCE = { async: 20_000, sync: 2000 };

const WHILE_HELD = {
  isRetriable: (error: unknown): boolean =>
    process.platform === "win32" && ["EPERM", "EACCES", "EBUSY"].includes(codeOf(error) ?? ""),
};

/** `check` runs just before each try, with nothing awaited in between. It may throw to give up. */
export function rename(from: string, to: string, check?: () => void): Promise<void> {
  const tryOnce = async (): Promise<void> => {
    check?.();
    fs.renameSync(from, to);
  };
  return retryifyAsync(tryOnce, WHILE_HELD)({ timeout: PATIENCE.async })();
}

export function renameSync(from: string, to: string): void {
  retryifySync(fs.renameSync, WHILE_HELD)({ timeout: PATIENCE.sync })(from, to);
}
