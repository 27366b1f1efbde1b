// Learns from the system which paths have changed, so that a large folder need not be walked again.
//
// Other code should use `watchFiles` from @larkspur/platform/watch. The index can't, for two reasons.
// That helper examines every file: on 100,000 notes in 100 folders, the process took 3 s of CPU and
// 450 MB, against 0.2 s and 70 MB with this class. And a search must see every earlier change, so the
// index has to know when an event may have been lost.
import { type FSWatcher, statfsSync, watch } from "node:fs";
import { basename } from "node:path";
import { codeOf } from "@larkspur/platform/errors";

// Linux queues 16,384 events and drops the rest, and Node does not say when it has. So a burst that
// comes anywhere near that is not trusted.
const MAX_EVENTS = 4_000;

// Each folder costs memory, and one of the watches that all of a user's programs share.
const MAX_FOLDERS = 20_000;

// On these file systems every change passes through this kernel. On a network drive it does not.
const LOCAL_FILE_SYSTEMS = new Set(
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
  // Systems other than Linux report a change some time after it is made, or not at all.
  #hasSeenAll = process.platform === "linux";

  /** Call it before listing the folder, so that no change falls between the two. */
  add(folder: string, prefix: string): void {
    if (!this.#hasSeenAll) return;
    try {
      if (
        this.#watchers.length === MAX_FOLDERS ||
        !LOCAL_FILE_SYSTEMS.has(statfsSync(folder).type)
      ) {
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
      // A folder that we may not read has no notes to miss. Its parent gets an event if its permissions change.
      if (codeOf(error) !== "EACCES") this.stop();
    }
  }

  /** The paths that changed since the last call, or undefined if a change may have been missed. */
  takeChanges(): string[] | undefined {
    if (!this.#hasSeenAll) return undefined;
    const changed = [...this.#changed];
    this.#changed.clear();
    this.#events = 0;
    return changed;
  }

  stop(): void {
    this.#hasSeenAll = false;
    for (const watcher of this.#watchers.splice(0)) watcher.close();
  }
}
