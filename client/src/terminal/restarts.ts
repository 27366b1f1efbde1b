// `chat --watch`: restarts a server whose source has been saved, but not in the middle of a turn
// unless it hangs. A call that may write is never cut off, since it may only be slow.
import type { Connection } from "@larkspur/host/connections/connection";
import type { Host } from "@larkspur/host/host";
import { SourceWatcher, sourcesOf } from "@larkspur/host/sources";
import { serialQueue } from "@larkspur/platform/async";
import { messageOf } from "@larkspur/platform/errors";
import { count } from "@larkspur/platform/format";

type Notify = (level: "info" | "warning", text: string) => void;

const HANG_CHECK_MS = 250;

export class Restarts {
  readonly #host: Host;
  readonly #notify: Notify;
  readonly #watchers = new Map<Connection, SourceWatcher>();
  /** A timer for each server that has been saved and not yet restarted. */
  readonly #hangChecks = new Map<Connection, NodeJS.Timeout>();
  readonly #enqueue = serialQueue();
  #isBetweenTurns = false;

  static async open(host: Host, notify: Notify): Promise<Restarts> {
    const restarts = new Restarts(host, notify);
    for (const server of host.all) {
      const watcher = await SourceWatcher.open(() => sourcesOf(server.entry), {
        onSave: () => {
          restarts.#stopWhenHanging(server);
          if (restarts.#isBetweenTurns) void restarts.#restartChanged();
        },
        onError: (error) => notify("warning", messageOf(error)),
      });
      restarts.#watchers.set(server, watcher);
    }
    return restarts;
  }

  private constructor(host: Host, notify: Notify) {
    this.#host = host;
    this.#notify = notify;
  }

  /** Restarts servers until the user's next line comes. Returns that line once they are up to date. */
  async until<Line>(line: Promise<Line>): Promise<Line> {
    this.#isBetweenTurns = true;
    // A file may have been saved during the last turn.
    void this.#restartChanged();
    const given = await line.finally(() => (this.#isBetweenTurns = false));
    // At the end of the input, only a restart that is under way is waited for.
    await (given === undefined ? this.#enqueue(async () => {}) : this.#restartChanged());
    return given;
  }

  async close(): Promise<void> {
    for (const timer of this.#hangChecks.values()) clearInterval(timer);
    await Promise.all([...this.#watchers.values()].map((watcher) => watcher.close()));
  }

  /** Ends a start or a call of the old source that would keep the restart waiting until its deadline. */
  #stopWhenHanging(server: Connection): void {
    clearInterval(this.#hangChecks.get(server));
    let isTold = false;
    const timer = setInterval(() => {
      if (!server.isHanging) return;
      if (!server.isWriting) {
        clearInterval(timer);
        this.#notify("info", `${server.name} has changed and is not answering, so it is stopped.`);
        void server.close();
      } else if (!isTold) {
        isTold = true;
        this.#notify(
          "info",
          `${server.name} has changed, and restarts after its call, which may write. Ctrl-C cancels the call.`,
        );
      }
    }, HANG_CHECK_MS);
    this.#hangChecks.set(server, timer.unref());
  }

  #restartChanged(): Promise<void> {
    return this.#enqueue(async () => {
      for (const [server, watcher] of this.#watchers) {
        try {
          if (!(await watcher.hasChanged())) continue;
          clearInterval(this.#hangChecks.get(server));
          if (this.#host.stateOf(server) === "off") continue;
          await this.#host.restart(server);
          this.#notify(
            "info",
            `${server.name} has changed, and was restarted with ${count(this.#host.offeredBy(server).tools.length, "tool")}.`,
          );
        } catch (error) {
          this.#notify("warning", messageOf(error));
        }
      }
    });
  }
}
