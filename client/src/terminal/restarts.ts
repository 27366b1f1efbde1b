// `chat --watch`: restarts a server whose source has been saved, but never in the middle of a turn.
import type { Connection } from "@larkspur/host/connections/connection";
import type { Host } from "@larkspur/host/host";
import { sourceStamp, sourcesOf } from "@larkspur/host/sources";
import { messageOf } from "@larkspur/platform/errors";
import { count } from "@larkspur/platform/format";
import { POLL_MILLISECONDS } from "./watch.ts";

type Notify = (level: "info" | "warning", text: string) => void;

export class Restarts {
  readonly #host: Host;
  readonly #notify: Notify;
  readonly #stamps = new Map<Connection, string>();
  #queue = Promise.resolve();

  constructor(host: Host, notify: Notify) {
    this.#host = host;
    this.#notify = notify;
    for (const server of host.all) this.#stamps.set(server, sourceStamp(sourcesOf(server.entry)));
  }

  /** Watches until the user's next line comes, and gives that once the servers are up to date. */
  async until<Line>(line: Promise<Line>): Promise<Line> {
    const look = (): void => {
      this.#queue = this.#queue.then(() => this.#restartChanged());
    };
    const timer = setInterval(look, 2 * POLL_MILLISECONDS);
    const given = await line.finally(() => clearInterval(timer));
    if (given !== undefined) look();
    await this.#queue;
    return given;
  }

  async #restartChanged(): Promise<void> {
    for (const [server, before] of this.#stamps) {
      try {
        const now = sourceStamp(sourcesOf(server.entry));
        this.#stamps.set(server, now);
        if (now === before || this.#host.stateOf(server) === "off") continue;
        await this.#host.restart(server);
        this.#notify(
          "info",
          `${server.name} has changed, and was restarted with ${count(this.#host.offeredBy(server).tools.length, "tool")}.`,
        );
      } catch (error) {
        this.#notify("warning", messageOf(error));
      }
    }
  }
}
