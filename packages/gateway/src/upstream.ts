// A live server as a backend. The host's connection starts it, applies the config's filters and
// lock, and starts it again when it has ended.
import { viewRefusal } from "@larkspur/host/apps/pins";
import { viewIn, viewUriOf } from "@larkspur/host/apps/views";
import { APPS_EXTENSION, TASKS_EXTENSION } from "@larkspur/host/capabilities";
import {
  type CallOptions,
  Connection,
  type ConnectionOptions,
  declinedQuestion,
} from "@larkspur/host/connections/connection";
import { askForLogs } from "@larkspur/host/connections/logs";
import { UNCHECKED } from "@larkspur/host/connections/whole-results";
import { layersOf, type ServerEntry } from "@larkspur/host/entry";
import type { Tool } from "@larkspur/host/lists";
import { isFilteredOut } from "@larkspur/host/lock/filter";
import { messageOf } from "@larkspur/platform/errors";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import {
  CLIENT_CAPABILITIES_META_KEY,
  type Client,
  type ElicitResult,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  ProtocolError,
} from "@modelcontextprotocol/client";
import type { Backend, Caller, Message } from "./backend.ts";
import { Questions } from "./questions.ts";
import { followLists, followResource } from "./subscriptions.ts";

/** The requests that a client makes by itself. A server may ask a question during any other. */
const NEVER_ASKS = /^((\w+|resources\/templates)\/list|completion\/complete|tasks\/(get|cancel))$/;
/** The notifications that can be routed when there are several callers. A log message names no call. */
const ROUTABLE = /^notifications\/(\w+\/list_changed|resources\/updated|tasks\/status)$/;

interface UpstreamOptions extends ConnectionOptions {
  /** Whether several callers share the server, as they do over HTTP. */
  isShared: boolean;
}

/** Hides an error's data from the SDK, which rewrites the code and data of the errors that it knows. */
class SealedData {
  readonly data: unknown;

  constructor(data: unknown) {
    this.data = data;
  }
}

export class Upstream implements Backend {
  about: Backend["about"] = { identity: { name: "server", version: "0" }, capabilities: {} };

  readonly #connection: Connection;
  readonly #options: UpstreamOptions;
  readonly #questions: Questions;
  /** A resource may have changed while its subscription was lost, so its followers are told that it has. */
  readonly #follower = {
    onResumed: (uri: string): void =>
      this.#publish({ method: "notifications/resources/updated", params: { uri } }),
  };
  readonly #listeners = new Set<(notification: Message) => void>();
  /** The connection on which the handshake was last made. */
  #client: Client | undefined;
  /** The latest listing of the tools. It is absent once they may have changed. */
  #listing: Promise<Tool[]> | undefined;
  #isClosed = false;

  constructor(entry: ServerEntry, options: UpstreamOptions) {
    this.#options = options;
    this.#questions = new Questions(options.isShared);
    this.#connection = new Connection(entry, {
      ...options,
      onConnect: (client) => this.#attach(client),
    });
  }

  /** Starts the server unless it is running. An error is for the operator, and may quote its stderr. */
  async start(): Promise<Client> {
    if (this.#isClosed) throw new Error("A request came while the server was being stopped.");
    const client = await this.#connection.start();
    if (client === this.#client) return client;

    this.#client = client;
    this.about = {
      identity: client.getServerVersion() ?? this.about.identity,
      capabilities: client.getServerCapabilities() ?? {},
      instructions: this.#connection.withholdsInstructions ? undefined : client.getInstructions(),
    };
    this.#announceLists();
    return client;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#connection.close();
  }

  tools(relist: boolean): Promise<Tool[]> {
    return this.#forCaller(() => this.#tools(relist));
  }

  send(request: Message, caller: Caller): Promise<JsonObject> {
    return this.#forCaller(async (client) => {
      if (client.getProtocolEra() === "modern")
        return this.#relay(withCapabilities(request, caller), caller);
      if (NEVER_ASKS.test(request.method)) return this.#relay(request, caller);
      return this.#questions.during(request, caller, (current) => this.#relay(request, current));
    }, caller.signal);
  }

  listen(listener: (notification: Message) => void, signal: AbortSignal): void {
    this.#listeners.add(listener);
    signal.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  subscribe(uri: string, signal: AbortSignal): Promise<void> {
    return this.#forCaller(
      () => followResource(this.#connection, uri, this.#follower, signal),
      signal,
    );
  }

  async #tools(relist: boolean): Promise<Tool[]> {
    if (relist || !this.#listing) this.#listing = this.#connection.listTools();
    const listing = this.#listing;
    return listing.catch((error) => {
      if (this.#listing === listing) this.#listing = undefined;
      throw error;
    });
  }

  async #relay(
    { method, params }: Message,
    { signal, onprogress, onTask }: Caller,
  ): Promise<JsonObject> {
    const connection = this.#connection;
    const { name, arguments: args, ...rest } = params;
    const options: CallOptions = { signal, onprogress, onTask, relayed: rest };
    if (method === "tools/call") {
      await this.#refuseUnlisted(String(name));
      return connection.callTool(String(name), args as JsonObject, options);
    }
    if (method === "prompts/get")
      return connection.getPrompt(String(name), args as Record<string, string>, options);
    const result = await connection.request(
      (client, given) => client.request({ method, params }, UNCHECKED, given),
      options,
    );
    if (method === "resources/read") await this.#refuseChangedView(String(params.uri), result);
    return result;
  }

  /** The caller would draw an App's view, so the lock applies to it as it does in the lab. */
  async #refuseChangedView(uri: string, result: JsonObject): Promise<void> {
    const { entry, listed } = this.#connection;
    if (!layersOf(entry).some(({ pins }) => pins)) return;
    if (!listed.some((tool) => viewUriOf(tool) === uri)) return;
    const view = await viewIn(result, this.#connection, uri);
    const refusal = viewRefusal(view, entry, this.#options.redact);
    if (refusal) throw new ProtocolError(INVALID_PARAMS, refusal);
  }

  /** A server may run a tool that it does not list, which neither a filter nor a lock has allowed. */
  async #refuseUnlisted(name: string): Promise<void> {
    const { entry, tools } = this.#connection;
    const isNamed = (tool: Tool): boolean => tool.name === name;
    if (tools.some(isNamed) || !(entry.pins || isFilteredOut(name, entry))) return;
    if (!(await this.#tools(true)).some(isNamed))
      throw new ProtocolError(INVALID_PARAMS, `Tool ${name} not found`);
  }

  /** Does some work on the running server. A caller gets the server's own errors, and no others' details. */
  async #forCaller<Result>(
    work: (client: Client) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    let client: Client | undefined;
    try {
      client = await this.start();
      return await work(client);
    } catch (error) {
      if (error instanceof ProtocolError) {
        const data = error.data instanceof SealedData ? error.data.data : error.data;
        throw new ProtocolError(error.code, error.message, data);
      }
      if (signal?.aborted) throw new Error("The request was cancelled.");
      this.#options.notify("warning", this.#options.redact(messageOf(error)));
      const problem = !client
        ? "has stopped and did not start again, so the request was not run"
        : client.transport
          ? "gave no usable answer, and the request may have run"
          : "stopped before it answered, and the request may have run. It starts again at the next request";
      throw new ProtocolError(
        INTERNAL_ERROR,
        `The server behind "larkspur serve" ${problem}. The log of "larkspur serve" says why.`,
      );
    }
  }

  async #attach(client: Client): Promise<void> {
    const { transport } = client;
    if (!transport) return;
    const deliver = transport.onmessage;
    transport.onmessage = (message, extra) => {
      if ("error" in message) message.error.data = new SealedData(message.error.data);
      deliver?.(message, extra);
    };
    client.fallbackNotificationHandler = async ({ method, params = {} }) => {
      const { "io.modelcontextprotocol/subscriptionId": _ours, ...meta } = params._meta ?? {};
      const _meta = Object.keys(meta).length > 0 ? meta : undefined;
      this.#publish({ method, params: { ...params, _meta } });
    };
    client.setRequestHandler("elicitation/create", async ({ params }, { mcpReq }) => {
      const answer = this.#questions.ask(params, mcpReq.signal);
      if (typeof answer !== "string")
        return (await this.#connection.holdDeadlines(answer)) as ElicitResult;
      const { notify, redact } = this.#options;
      notify("warning", redact(declinedQuestion(this.#connection.name, params, answer)));
      return { action: "decline" };
    });
    this.#questions.serverStarted();
    if (!this.#options.isShared) await askForLogs(client, transport, {});
    await followLists(client, () => this.#announceLists());
  }

  #announceLists(): void {
    this.#listing = undefined;
    for (const kind of ["tools", "prompts", "resources"] as const) {
      if (this.about.capabilities[kind]?.listChanged)
        this.#publish({ method: `notifications/${kind}/list_changed`, params: {} });
    }
  }

  #publish(notification: Message): void {
    if (notification.method === "notifications/tools/list_changed") this.#listing = undefined;
    if (this.#options.isShared && !ROUTABLE.test(notification.method)) return;
    for (const listener of this.#listeners) listener(notification);
  }
}

/** Tells a 2026-07-28 server which questions this request's caller can answer, and if it takes tasks and Apps. */
function withCapabilities({ method, params }: Message, { capabilities, ask }: Caller): Message {
  // A caller on the older protocol could not read a task of the newer, whatever it declares.
  const tasks = !ask && capabilities.extensions?.[TASKS_EXTENSION];
  const apps = capabilities.extensions?.[APPS_EXTENSION];
  const extensions =
    tasks || apps ? { [TASKS_EXTENSION]: tasks || undefined, [APPS_EXTENSION]: apps } : undefined;
  const { elicitation, sampling, roots } = capabilities;
  const _meta = {
    ...(isObject(params._meta) && params._meta),
    [CLIENT_CAPABILITIES_META_KEY]: { elicitation, sampling, roots, extensions },
  };
  return { method, params: { ...params, _meta } };
}
