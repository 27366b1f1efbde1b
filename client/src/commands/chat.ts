import type { Host } from "@larkspur/host/host";
import type { User } from "../events.ts";
import type { GraphOptions, Model } from "../graph/context.ts";
import type { ThreadStore } from "../threads/store.ts";
import type { Thread } from "../threads/thread.ts";

/** What a command works on. */
export interface Chat extends Pick<GraphOptions, "model" | "tools" | "contextTokens"> {
  host: Host;
  user: User;
  /** Larkspur's own folder, where results that were cut are saved. */
  home: string;
  store: ThreadStore;
  thread: Thread;
  /**
   * Opens a model by a name such as `openai:NAME`. Without this function, `/model` can't switch.
   */
  openModel?: (spec: string, signal: AbortSignal) => Promise<Model>;
}
