// Gives each request from the page the messages that it caused, though others run at the same time.
import { AsyncLocalStorage } from "node:async_hooks";
import { isObject } from "@larkspur/platform/json";

export interface WireMessage {
  direction: string;
  message: unknown;
  /** How many messages were dropped just before this one. */
  dropped?: number;
}

const KEPT_AT_EACH_END = 50;

/** Adds a message to a list. A task may be polled for hours, so a long list loses its middle. */
export function keepMessage(messages: WireMessage[], message: WireMessage): void {
  if (messages.push(message) <= 2 * KEPT_AT_EACH_END) return;
  const [gone] = messages.splice(KEPT_AT_EACH_END, 1);
  (messages[KEPT_AT_EACH_END] as WireMessage).dropped = (gone?.dropped ?? 0) + 1;
}

interface Tap {
  messages: WireMessage[];
  ids: Set<unknown>;
}

const current = new AsyncLocalStorage<Map<Wire, Tap>>();

/** Hands one server's MCP messages to the requests that they belong to. */
export class Wire {
  readonly #taps = new Set<Tap>();

  /**
   * Runs `work`, and gives it a list for each wire, which fills with the messages that it sends and
   * gets back.
   */
  static async tapping<Result>(
    wires: Wire[],
    work: (messages: WireMessage[][]) => Promise<Result>,
  ): Promise<Result> {
    const taps = new Map(
      wires.map((wire): [Wire, Tap] => [wire, { messages: [], ids: new Set() }]),
    );
    for (const [wire, tap] of taps) wire.#taps.add(tap);
    try {
      return await current.run(
        taps,
        work,
        [...taps.values()].map(({ messages }) => messages),
      );
    } finally {
      for (const [wire, tap] of taps) wire.#taps.delete(tap);
    }
  }

  /**
   * Adds a message to its request's list. One that names no request, such as a log line, goes to
   * all that are under way.
   */
  record(direction: string, message: unknown): void {
    const { id, method, params } = isObject(message) ? message : {};
    if (direction === "sent" && method && id !== undefined)
      current.getStore()?.get(this)?.ids.add(id);
    const { progressToken, requestId } = isObject(params) ? params : {};
    const isServers = direction === "sent" ? !method : Boolean(method);
    const about = progressToken ?? requestId ?? (isServers ? undefined : id);
    for (const { messages, ids } of this.#taps) {
      if (about === undefined || ids.has(about)) keepMessage(messages, { direction, message });
      // An answered request's id is let go. The first stays, since a task reports progress under it.
      if (direction !== "sent" && !method && id !== ids.values().next().value) ids.delete(id);
    }
  }
}
