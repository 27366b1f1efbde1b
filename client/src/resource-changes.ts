// Notices when a resource that a thread holds has changed at its server. Nothing is stored for this
// but the digest in the resource's own message, so a thread that is resumed, undone or forked needs
// no care, and no number of updates makes it grow.
import { setTimeout as sleep } from "node:timers/promises";
import type { BaseMessage } from "@langchain/core/messages";
import { hashOf } from "@larkspur/host/catalog/catalog";
import { resourceText } from "@larkspur/host/content";
import { UnreachableError } from "@larkspur/host/errors";
import type { Host } from "@larkspur/host/host";
import { abortable } from "@larkspur/platform/async";
import { ProtocolError } from "@modelcontextprotocol/client";
import type { User } from "./events.ts";
import { ownFieldsOf, type Reading } from "./messages.ts";

/** In milliseconds: the least time between two reads of a resource, and the most that a turn waits for one. */
const WAIT = { betweenReads: 250, beforeTurn: 2000 };

/** Stands for the digest of a resource that its server now refuses to read. */
const GONE = "gone";

interface Followed extends Reading {
  ended: AbortController;
  /** The digest at the latest check. */
  latest: string;
  /** Whether the server may have changed the resource since then. */
  isDue: boolean;
  /** Whether the user has been told since the last turn. */
  isTold: boolean;
  /** The subscription that is being opened, or the check that is under way. */
  work?: Promise<void>;
}

export class ResourceChanges {
  /** Shows the user a notice. It is called between turns, or just before one. */
  tell: User["tell"] = () => {};

  readonly #host: Host;
  readonly #followed = new Map<string, Followed>();
  #isInTurn = false;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Follows the resources that these messages hold, and no others. */
  follow(messages: BaseMessage[]): void {
    const wanted = new Map(readingsIn(messages).map((reading) => [keyOf(reading), reading]));
    for (const [key, { ended }] of this.#followed) {
      if (wanted.has(key)) continue;
      ended.abort();
      this.#followed.delete(key);
    }
    for (const [key, reading] of wanted) if (!this.#followed.has(key)) this.#add(key, reading);
  }

  /** Runs a turn once the checks are up to date. No notice interrupts its answer. */
  async during(
    messages: BaseMessage[],
    signal: AbortSignal,
    turn: () => Promise<void>,
  ): Promise<void> {
    this.follow(messages);
    const checks = [...this.#followed.values()].map(async (each) => {
      await each.work;
      await this.#check(each);
    });
    if (checks.length > 0) {
      const limit = sleep(WAIT.beforeTurn, undefined, { ref: false });
      await abortable(signal, Promise.race([Promise.all(checks), limit]));
    }
    this.#isInTurn = true;
    try {
      await turn();
    } finally {
      this.#isInTurn = false;
      for (const each of this.#followed.values()) {
        each.isTold = false;
        this.#checkSoon(each);
      }
    }
  }

  /** What the model is told with these messages. It is empty if their resources are current. */
  noteOn(messages: BaseMessage[]): string {
    if (this.#followed.size === 0) return "";
    const changed = readingsIn(messages).filter((reading) => {
      const latest = this.#followed.get(keyOf(reading))?.latest;
      return latest !== undefined && latest !== reading.digest;
    });
    if (changed.length === 0) return "";
    const uris = this.#host.redact(changed.map(({ uri }) => uri).join(" and "));
    return `${uris} changed after being attached, so the text that you have is out of date. Say so if you use it.`;
  }

  #add(key: string, reading: Reading): void {
    const server = this.#host.named(reading.server);
    if (!server || !["on", "starting"].includes(this.#host.stateOf(server))) return;
    const ended = new AbortController();
    const each: Followed = {
      ...reading,
      ended,
      latest: reading.digest,
      isDue: false,
      isTold: false,
    };
    this.#followed.set(key, each);
    const onUpdate = (): void => {
      each.isDue = true;
      this.#checkSoon(each);
    };
    each.work = this.#host
      .subscribe(reading.server, reading.uri, onUpdate, { signal: ended.signal })
      // The resource may have changed before the subscription began, even on another day.
      .then(onUpdate, (error) => {
        // A server that could not be reached is asked again later. One that has refused is not.
        if (error instanceof UnreachableError && !ended.signal.aborted) this.#followed.delete(key);
      })
      .finally(() => {
        each.work = undefined;
        this.#checkSoon(each);
      });
  }

  /** Once the user has been told, updates cost nothing until the next turn. */
  #checkSoon(each: Followed): void {
    if (!each.isTold && !this.#isInTurn) void this.#check(each);
  }

  async #check(each: Followed): Promise<void> {
    if (each.isDue && !each.ended.signal.aborted)
      each.work ??= this.#compare(each).finally(() => {
        const release = (): void => this.#checkSoon(each);
        each.work = undefined;
        if (each.isDue) setTimeout(release, WAIT.betweenReads).unref();
      });
    await each.work;
  }

  async #compare(each: Followed): Promise<void> {
    const { server: name, uri, digest, latest, ended } = each;
    const server = this.#host.named(name);
    each.isDue = false;
    // A server that is off, or can't be reached, is checked when its subscription is open again.
    if (!server?.isRunning) return;
    each.latest = await server.readResource(uri, { signal: ended.signal }).then(
      (result) => hashOf(resourceText(result)),
      (error) => {
        if (error instanceof ProtocolError) return GONE;
        each.isDue = true;
        return latest;
      },
    );
    if (each.isTold || ended.signal.aborted || [latest, digest].includes(each.latest)) return;
    each.isTold = true;
    const text =
      each.latest === GONE
        ? `${uri} can no longer be read from ${name}. The model has the old text, and is told so.`
        : `${uri} has changed. The model has the old text, and is told so. To attach the new text: /resource ${name} ${uri}`;
    this.tell({ type: "notice", level: "info", text: this.#host.redact(text) });
  }
}

/** The newest reading of each resource. */
function readingsIn(messages: BaseMessage[]): Reading[] {
  const newest = new Map<string, Reading>();
  for (const message of messages) {
    const { reading } = ownFieldsOf(message);
    if (reading) newest.set(`${reading.server}\n${reading.uri}`, reading);
  }
  return [...newest.values()];
}

function keyOf({ server, uri, digest }: Reading): string {
  return [server, uri, digest].join("\n");
}
