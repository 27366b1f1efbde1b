import { setTimeout as sleep } from "node:timers/promises";
import { abortable, anySignal, serialQueue } from "@larkspur/platform/async";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { memoize } from "@larkspur/platform/memoize";
import type {
  CallToolResult,
  GetPromptResult,
  ReadResourceResult,
} from "@modelcontextprotocol/client";
import {
  buildCatalog,
  type Catalog,
  type CollisionPolicy,
  hashOf,
  type ToolRef,
} from "./catalog/catalog.ts";
import { type ServerOffer, serverOffer } from "./catalog/offer.ts";
import { type CallOptions, Connection, type ConnectionOptions } from "./connections/connection.ts";
import type { ServerEntry } from "./entry.ts";
import type { Tool } from "./lists.ts";
import { spelledUri } from "./requests/resource.ts";
import type { Redact } from "./secrets.ts";
import type { Trace } from "./trace.ts";

type ServerState = "starting" | "on" | "off" | "failed";

interface HostOptions extends ConnectionOptions {
  /** Is told why a server did not start. By default that is a warning. */
  onFailedStart?: (message: string) => void;
}

/**
 * A server's checks for changed tools take turns. Otherwise a call could pass on the old list while
 * another call was still fetching the new one.
 */
const refreshQueueOf = memoize((_server: Connection) => serialQueue());

/**
 * A set of servers. They start in parallel as soon as the host is made, and one that fails stops no
 * other.
 */
export class Host {
  readonly all: Connection[];
  /** Removes these servers' secrets from a text. */
  readonly redact: Redact;
  readonly trace: Trace | undefined;

  readonly #policy: CollisionPolicy;
  readonly #notify: ConnectionOptions["notify"];
  readonly #warned = new Set<string>();
  readonly #states = new Map<Connection, ServerState>();
  readonly #starts = new Map<Connection, Promise<unknown>>();
  readonly #closed = new AbortController();
  #catalog: { from: Tool[][]; built: Catalog } | undefined;

  constructor(entries: ServerEntry[], policy: CollisionPolicy, options: HostOptions) {
    this.all = entries.map((entry) => new Connection(entry, options));
    this.redact = options.redact;
    this.trace = options.trace;
    this.#policy = policy;
    this.#notify = options.notify;
    const { onFailedStart = (message) => this.#notify("warning", message) } = options;

    for (const server of this.all.filter(({ entry }) => !entry.disabled)) {
      const start = this.switchOn(server).catch((error) => {
        if (error instanceof UsageError && server.entry.typed) return error;
        return void onFailedStart(messageOf(error));
      });
      this.#starts.set(server, start);
    }
  }

  /** Waits until every server has started or failed, or for `timeoutMs` at most. */
  async settled(timeoutMs?: number): Promise<void> {
    const waits = timeoutMs === undefined ? [] : [sleep(timeoutMs, undefined, { ref: false })];
    await Promise.race([Promise.all(this.#starts.values()), ...waits]);
  }

  stateOf(server: Connection): ServerState {
    return this.#states.get(server) ?? "off";
  }

  get usable(): Connection[] {
    return this.all.filter((server) => this.stateOf(server) === "on");
  }

  named(name: string): Connection | undefined {
    return this.all.find((server) => server.name === name);
  }

  /** Calls a tool by its server's own name for it. A tool that fails gives `isError`, and does not throw. */
  async call(
    server: string,
    tool: string,
    args: JsonObject = {},
    options?: CallOptions,
  ): Promise<CallToolResult> {
    if (typeof tool !== "string" || !isObject(args))
      throw new UsageError("call takes a server's name, a tool's name and an object of arguments.");
    return this.#switchedOn(server).callTool(tool, args, options);
  }

  async read(server: string, uri: string, options?: CallOptions): Promise<ReadResourceResult> {
    if (typeof uri !== "string") throw new UsageError("read takes a server's name and a URI.");
    const connection = this.#switchedOn(server);
    return connection.readResource(await spelledUri(connection, uri), options);
  }

  /**
   * Calls `onUpdate` whenever a resource may have changed, until the signal aborts or the host is
   * closed. Resolves once the server has agreed, and subscribes again after a lost connection.
   */
  async subscribe(
    server: string,
    uri: string,
    onUpdate: (uri: string) => void,
    { signal }: { signal?: AbortSignal } = {},
  ): Promise<void> {
    if (typeof uri !== "string" || typeof onUpdate !== "function")
      throw new UsageError("subscribe takes a server's name, a URI and a function.");
    const { requireSubscriptions, subscribe } = await import("./subscriptions.ts");
    const ended = anySignal(signal, this.#closed.signal);
    // The server is looked up at each step, since a request would start one that was just switched off.
    await requireSubscriptions(this.#switchedOn(server), ended);
    const spelled = await spelledUri(this.#switchedOn(server), uri);
    // One function's error must not keep an update from the others, or end the subscription.
    const tell = async (changed: string): Promise<void> => {
      try {
        await onUpdate(changed);
      } catch (error) {
        this.#notify("warning", this.redact(`A follower of ${uri} failed: ${messageOf(error)}`));
      }
    };
    await subscribe(this.#switchedOn(server), spelled, { onUpdate: tell, onResumed: tell }, ended);
  }

  async prompt(
    server: string,
    name: string,
    args: Record<string, string> = {},
    options?: CallOptions,
  ): Promise<GetPromptResult> {
    if (typeof name !== "string" || !isObject(args))
      throw new UsageError(
        "prompt takes a server's name, a prompt's name and an object of arguments.",
      );
    return this.#switchedOn(server).getPrompt(name, args, options);
  }

  /** Starts a tool's server if it has ended, and throws unless the tool is still as it was. */
  async requireUnchanged({ server, tool, hash }: ToolRef, signal?: AbortSignal): Promise<void> {
    const connection = this.#switchedOn(server);
    await connection.start(signal);
    await abortable(
      signal,
      refreshQueueOf(connection)(() => connection.refresh(signal)),
    );
    const now = connection.tools.find(({ name }) => name === tool);
    if (!now || hashOf(now) !== hash)
      throw new Error(`${tool} changed after this call was made, so it was not run.`);
  }

  #switchedOn(name: string): Connection {
    const server = this.named(name);
    if (server && this.stateOf(server) !== "off") return server;
    const names = this.usable.map((each) => each.name).join(", ") || "none";
    throw new UsageError(`The server ${name} is not on. The servers that are on: ${names}.`);
  }

  /** Starts a server. Throws if it does not start, unless it was switched off in the meantime. */
  async switchOn(server: Connection, signal?: AbortSignal): Promise<void> {
    if (server.entry.problem) throw new UsageError(server.entry.problem);
    this.#states.set(server, "starting");
    try {
      await server.start(signal);
      if (this.stateOf(server) !== "off") this.#states.set(server, "on");
    } catch (error) {
      if (this.stateOf(server) === "off") return;
      this.#states.set(server, "failed");
      throw error;
    }
  }

  async switchOff(server: Connection): Promise<void> {
    this.#states.set(server, "off");
    await server.close();
  }

  /** Also reads the server's variant files again. If one is faulty, the server runs on as it was. */
  async restart(server: Connection, signal?: AbortSignal): Promise<void> {
    if (server.entry.variant)
      server.entry = await (await import("./variant/file.ts")).withSavedChanges(server.entry);
    await this.switchOff(server);
    await this.switchOn(server, signal);
  }

  /**
   * The catalog, after listing again any tools that have changed. Each of its warnings is shown
   * once.
   */
  async catalog(signal?: AbortSignal): Promise<Catalog> {
    await Promise.all(this.usable.map((server) => server.refresh(signal)));
    const catalog = this.knownCatalog();
    for (const warning of catalog.warnings.filter((text) => !this.#warned.has(text))) {
      this.#warned.add(warning);
      this.#notify("warning", warning);
    }
    return catalog;
  }

  /** The catalog of the tools as they were last listed. */
  knownCatalog(): Catalog {
    const lists = this.usable.map(({ tools }) => tools);
    const { from = [] } = this.#catalog ?? {};
    if (!this.#catalog || from.length !== lists.length || lists.some((list, i) => list !== from[i]))
      this.#catalog = { from: lists, built: buildCatalog(this.usable, this.#policy) };
    return this.#catalog.built;
  }

  /** Which of a server's tools a model is offered, and what they cost. */
  offeredBy(server: Connection): ServerOffer {
    return serverOffer(server, this.knownCatalog());
  }

  /**
   * Throws for a mistake on the command line: a bundled server's wrong options, a variant file that
   * does not fit its server, or a collision under the `error` policy.
   * It waits only for the servers that can show one.
   */
  async refuseBadUsage(): Promise<void> {
    for (const [{ entry }, start] of this.#starts) {
      const mayBeMistyped = entry.typed && (entry.bundled || entry.variant);
      const error = (mayBeMistyped || this.#policy === "error") && (await start);
      if (error) throw error;
    }
    if (this.#policy !== "error") return;
    const { collisions, warnings } = this.knownCatalog();
    if (collisions.length > 0) throw new UsageError(warnings.join("\n"));
  }

  /** Stops the servers in reverse order, because a later server may depend on an earlier one. */
  async close(): Promise<void> {
    this.#closed.abort();
    for (const server of this.all.toReversed()) await this.switchOff(server);
  }
}
