// Learns from the system which paths have changed, so that a large folder need not be walked again.
import { type FSWatcher, statfsSync, watch } from "node:fs";
import { basename } from "node:path";
import { codeOf } from "@larkspur/platform/errors";

// Linux queues 16,384 events and drops the rest, and Node does not say when it has. So a burst that
// comes anywhere near that is not trusted.
const MAX_EVENTS = 4_000;

// Each folder costs memory, and one of the watches that all of a user's programs share.
const MAX_FOLDERS = 20_000;

// On these file systems every change passes through this kernel. On a network drive it does not.
const LOCAL = new Set(
  Object.values({
    bcachefs: 0xca451a4e,
    btrfs: 0x9123683e,
    ext4: 0xef53,
    f2fs: 0xf2f52010,
    overlay: 0x794c7630,
    tmpfs: 0x01021994,
    xfs: 0x58465342,
    zfs: 0x2fc12fc1,
  }),
);

/** Watches folders one by one. Node's recursive mode would watch every file, at 3 KB each. */
export class Watch {
  #watchers: FSWatcher[] = [];
  #changed = new Set<string>();
  #events = 0;
  // Other systems report a change some time after it is made, or not at all.
  #complete = process.platform === "linux";

  /** Call it before listing the folder, so that no change falls between the two. */
  add(folder: string, prefix: string): void {
    if (!this.#complete) return;
    try {
      if (this.#watchers.length === MAX_FOLDERS || !LOCAL.has(statfsSync(folder).type)) {
        this.stop();
        return;
      }
      const watcher = watch(folder, { persistent: false }, (_, name) => {
        // A folder that is itself moved or removed reports its own name. A name that is not UTF-8
        // arrives garbled.
        const unclear = !name || name === basename(folder) || name.includes("\uFFFD");
        if (unclear || ++this.#events > MAX_EVENTS) this.stop();
        else if (!name.startsWith(".")) this.#changed.add(prefix + name);
      });
      this.#watchers.push(watcher.on("error", () => this.stop()));
    } catch (error) {
      // A folder that we may not read can't be listed either, and its parent reports if that ends.
      if (codeOf(error) !== "EACCES") this.stop();
    }
  }

  /** The paths that changed since the last call, or nothing if a change may have been missed. */
  takeChanges(): string[] | undefined {
    if (!this.#complete) return undefined;
    const changed = [...this.#changed];
    this.#changed.clear();
    this.#events = 0;
    return changed;
  }

  stop(): void {
    this.#complete = false;
    for (const watcher of this.#watchers.splice(0)) watcher.close();
  }
}
