// Watching files and folders, with chokidar. It is loaded on first use, so start-up pays nothing.
import { setTimeout as sleep, setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { ChokidarOptions } from "chokidar";

// An editor may save a file in several steps. Changes that are this close together count as one.
const SETTLE_MS = 100;

/** `ignored`, `depth` and `persistent` are chokidar's options, but `persistent` is off by default. */
export interface WatchOptions extends Pick<ChokidarOptions, "ignored" | "depth" | "persistent"> {
  /** The most milliseconds that a change is held back while more keep coming. By default there is no limit. */
  maxDelay?: number;
  /** Is called after files were added, changed or removed. */
  onChange: () => void;
  /** Is called when a path can't be watched, such as when the system has run out of watches. */
  onError: (error: unknown) => void;
}

export interface Watcher {
  /** Waits for changes that the system has already reported, and calls `onChange` if there were any. */
  flush: () => Promise<void>;
  close: () => Promise<void>;
}

/** Watches files, and folders at any depth. A path need not exist yet. Resolves once watching has begun. */
export async function watchFiles(
  paths: string[],
  { onChange, onError, maxDelay = Number.POSITIVE_INFINITY, ...options }: WatchOptions,
): Promise<Watcher> {
  const { watch } = await import("chokidar");
  const watcher = watch(paths, {
    persistent: false,
    ignoreInitial: true,
    ignorePermissionErrors: true,
    // The timer below already joins the steps of a save by rename.
    atomic: false,
    ...options,
  });

  let timer: NodeJS.Timeout | undefined;
  let dueAt = 0;
  let lastEventAt = Number.NEGATIVE_INFINITY;
  const report = (): void => {
    clearTimeout(timer);
    timer = undefined;
    onChange();
  };
  watcher.on("error", onError);
  watcher.on("raw", () => (lastEventAt = performance.now()));
  watcher.on("all", (event) => {
    if (event === "addDir" || event === "unlinkDir") return;
    if (!timer) dueAt = performance.now() + maxDelay;
    clearTimeout(timer);
    timer = setTimeout(report, Math.max(0, Math.min(SETTLE_MS, dueAt - performance.now())));
  });
  await new Promise<void>((resolve) => watcher.once("ready", resolve));

  return {
    async flush(): Promise<void> {
      // The system's events arrive within two turns of the event loop. chokidar then examines each file.
      await yieldToEventLoop();
      await yieldToEventLoop();
      if (performance.now() - lastEventAt < SETTLE_MS) await sleep(SETTLE_MS);
      if (timer) report();
    },
    close(): Promise<void> {
      clearTimeout(timer);
      timer = undefined;
      return watcher.close();
    },
  };
}
