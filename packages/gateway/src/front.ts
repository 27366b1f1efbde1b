// The MCP server that one caller talks to. It passes each request to the backend, within the
// caller's role, and passes back only the notifications that are this caller's.
import { randomUUID } from "node:crypto";
import { APPS_EXTENSION } from "@larkspur/host/capabilities";
import { isAppOnly } from "@larkspur/host/catalog/catalog";
import { NO_TIMEOUT } from "@larkspur/host/connections/handshake";
import { UNCHECKED } from "@larkspur/host/connections/whole-results";
import type { Tool } from "@larkspur/host/lists";
import { wholesOf } from "@larkspur/host/subscriptions";
import { anySignal } from "@larkspur/platform/async";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import type { Role } from "@larkspur/server-kit";
import { Subscriber } from "@larkspur/server-kit/subscriptions";
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  INVALID_PARAMS,
  isInputRequiredResult,
  type JSONRPCMessage,
  type LoggingMessageNotification,
  METHOD_NOT_FOUND,
  ProtocolError,
  type RequestId,
  Server,
  type ServerContext,
  type Transport,
} from "@modelcontextprotocol/server";
import type { Backend, Caller, Message } from "./backend.ts";
import type { TaskIds } from "./task-ids.ts";

/** A read-only caller is refused any other method, since nothing says that it only reads. */
const KNOWN_METHOD =
  /^((resources|prompts)\/list|resources\/(read|templates\/list)|prompts\/get|completion\/complete)$/;

/** How often a server may ask for more input during one request of an older caller. */
const MAX_ROUNDS = 100;

export class Front extends Server {
  readonly #backend: Backend;
  readonly #role: Role;
  readonly #closed = new AbortController();
  readonly #underWay = new Set<ServerContext>();
  readonly #subscriber = new Subscriber((uri, ended) =>
    this.#backend.subscribe(uri, anySignal(ended, this.#closed.signal)),
  );
  /** The ids of the tasks that this caller started on the older protocol. */
  readonly #tasks = new Set<unknown>();
  readonly #taskIds: TaskIds | undefined;
  /** For each request, the fields of its reply that the SDK would rewrite, as they came. */
  readonly #originals = new Map<RequestId | undefined, JsonObject>();

  /** `taskIds` is given where several callers share the backend. */
  constructor(backend: Backend, role: Role, taskIds?: TaskIds) {
    const { identity, capabilities, instructions } = backend.about;
    super(identity, { capabilities, instructions });
    this.#backend = backend;
    this.#role = role;
    this.#taskIds = taskIds;
    this.onclose = () => this.#closed.abort("closed");
    // A handler that is registered for a method has its unknown fields dropped. The fallback does not.
    this.fallbackRequestHandler = async ({ method, params = {} }, context) => {
      this.#underWay.add(context);
      try {
        return await this.#answer({ method, params }, context);
      } catch (error) {
        // The SDK would turn the older code for a missing resource, -32002, into -32602.
        if (error instanceof ProtocolError) this.#keep(context, { code: error.code });
        throw error;
      } finally {
        this.#underWay.delete(context);
      }
    };
    // The SDK gives the fallback neither of these in the 2026-07-28 protocol, whose core lacks them.
    for (const method of ["tasks/get", "tasks/cancel"])
      this.setRequestHandler(method, { params: UNCHECKED }, (params, context) =>
        this.#aboutTasks({ method, params }, context),
      );
  }

  override connect(transport: Transport): Promise<void> {
    const send = transport.send.bind(transport);
    transport.send = (message, options) => send(this.#restored(message), options);
    this.#backend.listen((notification) => {
      // This fails if the caller has gone, or if its protocol lacks the notification.
      this.#notify(notification).catch(() => {});
    }, this.#closed.signal);
    return super.connect(transport);
  }

  get #isModern(): boolean {
    return (this.getNegotiatedProtocolVersion() ?? "") >= "2026-07-28";
  }

  async #answer(request: Message, context: ServerContext): Promise<JsonObject> {
    const { method } = request;
    if (method === "tools/list") {
      // A host with no Apps would offer its model the tools that are meant for a view.
      const hasApps = this.#callerOf(context).capabilities.extensions?.[APPS_EXTENSION];
      const tools = (await this.#tools(true)).filter((tool) => hasApps || !isAppOnly(tool));
      // The SDK would drop each tool's `execution` for a 2026-07-28 caller.
      if (this.#isModern) this.#keep(context, { tools });
      return { tools };
    }
    if (method === "tools/call") return this.#callTool(request, context);
    if (/^resources\/(un)?subscribe$/.test(method)) return this.#changeSubscription(request);
    if (method.startsWith("tasks/")) return this.#aboutTasks(request, context);
    if (this.#role === "admin" || KNOWN_METHOD.test(method)) return this.#forward(request, context);
    throw new ProtocolError(METHOD_NOT_FOUND, `A read-only caller can't use ${method}.`);
  }

  async #tools(relist: boolean): Promise<Tool[]> {
    const tools = await this.#backend.tools(relist);
    return this.#role === "admin" ? tools : tools.filter((tool) => tool.annotations?.readOnlyHint);
  }

  async #callTool(request: Message, context: ServerContext): Promise<JsonObject> {
    const { name } = request.params;
    if (typeof name !== "string") throw new ProtocolError(INVALID_PARAMS, "Give the tool's name.");
    // A tool may have stopped being read-only since it was last listed.
    const isReadOnly = this.#role !== "admin";
    const tool = (await this.#tools(isReadOnly)).find((each) => each.name === name);
    if (isReadOnly && !tool) throw new ProtocolError(INVALID_PARAMS, `Tool ${name} not found`);

    if (this.#isModern) {
      // Only the older protocol lets a caller ask for a task.
      const params = { ...request.params, task: undefined };
      const result = await this.#forward({ ...request, params }, context);
      if (result.resultType !== "task" || !this.#taskIds) return result;
      const caller = context.http?.authInfo?.clientId;
      return { ...result, taskId: this.#taskIds.sign(String(result.taskId), caller) };
    }
    const result = await this.#forward(request, context);
    if (request.params.task && isObject(result.task)) this.#tasks.add(result.task.taskId);
    // The older protocol needs structured content to be an object, so the SDK wraps any other value.
    const schema = isObject(tool?.outputSchema) ? tool.outputSchema : undefined;
    return this.projectCallToolResult(result as CallToolResult, schema);
  }

  async #changeSubscription({ method, params: { uri } }: Message): Promise<JsonObject> {
    if (typeof uri !== "string")
      throw new ProtocolError(INVALID_PARAMS, "Give the resource's URI.");
    if (method === "resources/unsubscribe") this.#subscriber.remove(uri);
    else await this.#subscriber.add(uri);
    return {};
  }

  async #aboutTasks({ method, params }: Message, context: ServerContext): Promise<JsonObject> {
    if (method === "tasks/list") {
      const result = await this.#forward({ method, params }, context);
      if (!Array.isArray(result.tasks)) return result;
      return { ...result, tasks: result.tasks.filter((task) => this.#tasks.has(task?.taskId)) };
    }
    const taskId = this.#ownTask(String(params.taskId), context);
    if (taskId === undefined)
      throw new ProtocolError(INVALID_PARAMS, "You started no task with that id.");
    const result = await this.#forward({ method, params: { ...params, taskId } }, context);
    return result.taskId === taskId ? { ...result, taskId: params.taskId } : result;
  }

  /** The server's id for a task, if the task is this caller's. */
  #ownTask(given: string, { http }: ServerContext): string | undefined {
    // A sole caller may come back for a task that it started through an earlier process.
    if (!this.#taskIds || this.#tasks.has(given)) return given;
    return this.#taskIds.verify(given, http?.authInfo?.clientId);
  }

  async #forward({ method, params }: Message, context: ServerContext): Promise<JsonObject> {
    const caller = this.#callerOf(context);
    // The SDK takes these two out of the parameters.
    let { inputResponses } = context.mcpReq;
    let requestState = context.mcpReq.requestState();
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const request = { method, params: { ...params, inputResponses, requestState } };
      const result = await this.#backend.send(request, caller);
      if (!caller.ask || !isInputRequiredResult(result)) return result;

      // The server's questions came as a result, which an older caller can't read.
      inputResponses = {};
      requestState = result.requestState;
      for (const [key, question] of Object.entries(result.inputRequests ?? {}))
        inputResponses[key] = await caller.ask(question as Message);
    }
    throw new Error(`The server asked for input more than ${MAX_ROUNDS} times in one request.`);
  }

  #callerOf({ mcpReq, http }: ServerContext): Caller {
    const signal = http?.req ? anySignal(mcpReq.signal, http.req.signal) : mcpReq.signal;
    const progressToken = mcpReq._meta?.progressToken;
    const onprogress: Caller["onprogress"] = (progress) => {
      if (progressToken === undefined) return;
      const params = { ...progress, progressToken };
      mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
    };
    if (this.#isModern) {
      const capabilities = Reflect.get(mcpReq.envelope ?? {}, CLIENT_CAPABILITIES_META_KEY);
      return { signal, onprogress, capabilities };
    }
    const ask: Caller["ask"] = ({ method, params }, withdrawn) =>
      mcpReq.send(
        // Only the older protocol needs an id for a page that the user must open.
        { method, params: params?.url ? { elicitationId: randomUUID(), ...params } : params },
        UNCHECKED,
        { signal: anySignal(signal, withdrawn), timeout: NO_TIMEOUT },
      );
    return { signal, onprogress, ask, capabilities: this.getClientCapabilities() ?? {} };
  }

  async #notify(notification: Message): Promise<void> {
    const { method, params } = notification;
    if (method === "notifications/message") {
      const log = params as LoggingMessageNotification["params"];
      // A 2026-07-28 caller takes log messages only during a request that asked for them.
      const [context] = this.#underWay;
      if (this.#isModern) return context?.mcpReq.log(log.level, log.data, log.logger);
      return this.sendLoggingMessage(log);
    }
    if (method === "notifications/tasks/status" && !this.#tasks.has(params.taskId)) return;
    if (method !== "notifications/resources/updated") return this.notification(notification);

    const wholes = wholesOf(String(params.uri));
    // The SDK keeps a 2026-07-28 caller's subscriptions, and passes only an update that names one.
    if (this.#isModern)
      for (const uri of wholes) await this.notification({ method, params: { ...params, uri } });
    else if (wholes.some((uri) => this.#subscriber.has(uri))) await this.notification(notification);
  }

  #keep({ mcpReq }: ServerContext, fields: JsonObject): void {
    if (!mcpReq.signal.aborted) this.#originals.set(mcpReq.id, fields);
  }

  /** Puts back what the SDK changed as it wrote a reply. */
  #restored(message: JSONRPCMessage): JSONRPCMessage {
    if ("method" in message) return message;
    const fields = this.#originals.get(message.id);
    this.#originals.delete(message.id);
    if ("error" in message) Object.assign(message.error, fields);
    // The SDK drops the capability `tasks` from its answer to `server/discover`.
    else if (message.result.supportedVersions) message.result.capabilities = this.getCapabilities();
    else Object.assign(message.result, fields);
    return message;
  }
}
