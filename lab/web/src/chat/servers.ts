// A chat's own connections to some of the lab's servers.
import { isDeepStrictEqual } from "node:util";
import type { ConnectionOptions } from "@larkspur/host/connections/connection";
import type { ServerEntry } from "@larkspur/host/entry";
import type { Host } from "@larkspur/host/host";
import { messageOf } from "@larkspur/platform/errors";
import { AppHost } from "../apps/app-call.ts";
import type { ChatUser, LabServer } from "../lab-server.ts";

/** How many milliseconds a turn waits for the other servers, once the first has started. */
const GRACE_MS = 3000;

export interface ChosenServers {
  servers: LabServer[];
  entries: ServerEntry[];
}

export class ChatServers {
  readonly host: AppHost;
  /** Resolves when a turn may begin. */
  readonly ready: Promise<void>;

  readonly #chosen: ChosenServers;
  readonly #user: ChatUser;
  readonly #failures = new Map<string, string>();

  constructor(chosen: ChosenServers, user: ChatUser, options: ConnectionOptions) {
    this.#chosen = chosen;
    this.#user = user;
    this.host = new AppHost(chosen.entries, "prefix", options);
    for (const server of chosen.servers) server.chats.add(user);

    const starts = this.starting.map((server) =>
      server.start().catch((error) => {
        this.#failures.set(server.name, options.redact(messageOf(error)));
        throw error;
      }),
    );
    this.ready = Promise.any(starts).then(
      () => this.host.settled(GRACE_MS),
      () => this.host.settled(),
    );
  }

  get starting(): Host["all"] {
    return this.host.all.filter((server) => this.host.stateOf(server) === "starting");
  }

  isFor({ servers, entries }: ChosenServers): boolean {
    return (
      isDeepStrictEqual(entries, this.#chosen.entries) &&
      servers.every((server) => server.chats.has(this.#user))
    );
  }

  stateOf(name: string): ReturnType<ChatUser["stateOf"]> {
    const server = this.host.named(name);
    const state = server && this.host.stateOf(server);
    if (state === "starting") return { state };
    if (state === "failed")
      return { state, failure: this.#failures.get(name) ?? `${name} did not start in Chat.` };
    return { state: server?.isRunning ? "live" : "stopped" };
  }

  async close(): Promise<void> {
    for (const server of this.#chosen.servers) server.chats.delete(this.#user);
    await this.host.close();
  }
}
