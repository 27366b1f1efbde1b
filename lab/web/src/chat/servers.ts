// A chat's own connections to some of the lab's servers.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { ConnectionOptions } from "@larkspur/host/connections/connection";
import type { ServerEntry } from "@larkspur/host/entry";
import type { Host } from "@larkspur/host/host";
import { messageOf } from "@larkspur/platform/errors";
import type { ChatUser, LabServer } from "../lab-server.ts";
import { ReportingHost } from "./reporting-host.ts";

/**
 * How many milliseconds a turn waits: for the other servers once the first has started, which
 * happens once, and for a URL that has failed, which happens at every turn.
 */
const GRACE_MS = { start: 10_000, retry: 3000 };

export interface ChosenServers {
  servers: LabServer[];
  entries: ServerEntry[];
  /** Whether the thread is one of two side by side, each of which has its own copy of any scratch data. */
  isPair: boolean;
}

export class ChatServers {
  readonly host: ReportingHost;
  /** True until the first turn may begin. */
  isStarting = true;

  readonly #chosen: ChosenServers;
  readonly #user: ChatUser;
  readonly #failures = new Map<string, string>();
  readonly #started: Promise<void>;

  constructor(chosen: ChosenServers, user: ChatUser, options: ConnectionOptions) {
    this.#chosen = chosen;
    this.#user = user;
    this.host = new ReportingHost(chosen.entries, "prefix", {
      ...options,
      onFailedRequest: (name, message) => this.#named(name)?.noteFailedRequest(message),
      trace: (entry) => {
        options.trace?.(entry);
        if (!chosen.isPair) this.#noteWrite(String(entry.server), Object(entry.message));
      },
    });
    for (const server of chosen.servers) {
      server.chats.add(user);
      // The lab keeps checking a URL that it has surveyed, and so learns when a sign-in has ended.
      if (server.registration.entry.transport.type !== "stdio") void server.survey();
    }

    const starts = this.#inState("starting").map((server) =>
      server.start().catch((error) => {
        this.#failures.set(server.name, options.redact(messageOf(error)));
        throw error;
      }),
    );
    this.#started = Promise.any(starts).then(
      () => this.host.settled(GRACE_MS.start),
      () => this.host.settled(),
    );
  }

  /**
   * Waits until a turn may begin, and returns a warning for each thing that the turn must do
   * without. A connection gives its own warnings only once, and each turn should show them.
   */
  async ready(): Promise<string[]> {
    const retries = this.#inState("failed")
      .filter(({ entry }) => entry.transport.type !== "stdio")
      .map((server) => this.host.switchOn(server));
    await Promise.race([
      Promise.allSettled(retries),
      sleep(GRACE_MS.retry, undefined, { ref: false }),
    ]);
    await this.#started;
    this.isStarting = false;
    return [
      ...this.#inState("starting").map(
        ({ name }) => `${name} is still starting, so this turn begins without it.`,
      ),
      ...this.host.usable.flatMap(({ warnings }) => warnings),
    ];
  }

  /** A single thread works on the data that the Call view uses too, so that view must know of a write. */
  #noteWrite(name: string, message: { method?: string; params?: { name?: string } }): void {
    if (message.method !== "tools/call") return;
    const tool = this.host.named(name)?.tools.find((each) => each.name === message.params?.name);
    if (tool && !tool.annotations?.readOnlyHint)
      this.#named(name)?.writes.push(crypto.randomUUID());
  }

  #named(name: string): LabServer | undefined {
    return this.#chosen.servers.find(({ connection }) => connection.name === name);
  }

  #inState(state: "starting" | "failed"): Host["all"] {
    return this.host.all.filter((server) => this.host.stateOf(server) === state);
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
