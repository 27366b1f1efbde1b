import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ServerEntry } from "@larkspur/host/entry";

/** Temporary folders, which are deleted by `remove` or else when the process exits. */
export class Scratch {
  #root: string | undefined;

  newFolder(): string {
    if (!this.#root) {
      this.#root = realpathSync(mkdtempSync(join(tmpdir(), "larkspur-")));
      process.on("exit", this.remove);
    }
    return mkdtempSync(join(this.#root, "data-"));
  }

  readonly remove = (): void => {
    process.off("exit", this.remove);
    // Windows holds a server's files for a moment after it has ended.
    if (this.#root) rmSync(this.#root, { recursive: true, force: true, maxRetries: 3 });
    this.#root = undefined;
  };
}

const untilExit = new Scratch();

/** A new temporary folder, which is deleted when the process exits. */
export function scratchFolder(): string {
  return untilExit.newFolder();
}

/**
 * A bundled server with a home of its own, so that it starts from its sample data and leaves the
 * user's alone.
 */
export function onScratchData(
  entry: ServerEntry,
  scratch: Scratch = untilExit,
): { entry: ServerEntry; folder?: string } {
  const { transport } = entry;
  if (!entry.bundled || transport.type !== "stdio") return { entry };
  const folder = scratch.newFolder();
  const env = { ...transport.env, LARKSPUR_HOME: folder };
  return { entry: { ...entry, isScratch: true, transport: { ...transport, env } }, folder };
}
