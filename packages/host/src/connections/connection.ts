import { setTimeout as sleep } from "node:timers/promises";
import { abortable, anySignal, delayedSignal } from "@larkspur/platform/async";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { isObject } from "@larkspur/platform/json";
import {
  type CallToolResult,
  type Client,
  type ElicitRequest,
  type ElicitResult,
  type GetPromptResult,
  ProtocolError,
  type ReadResourceResult,
  type RequestOptions,
  UrlElicitationRequiredError,
} from "@modelcontextprotocol/client";
import { TASKS_EXTENSION } from "../capabilities.ts";
import { hashOf } from "../catalog/catalog.ts";
import { headerProblem } from "../catalog/headers.ts";
import { layersOf, type ServerEntry } from "../entry.ts";
import { UnreachableError } from "../errors.ts";
import { listPrompts, listTools, type Tool } from "../lists.ts";
import { filterInstructions, promptRefusal } from "../lock/filter.ts";
import { SignInError } from "../sign-in/authorizer.ts";
import { type Offer, offerOf } from "../variant/offer.ts";
import { Deadline } from "./deadline.ts";
import { NO_TIMEOUT } from "./handshake.ts";
import { ServerRun, type ServerRunOptions } from "./server-run.ts";
import type { TaskServer } from "./task-requests.ts";
import { taskIdIn } from "./whole-results.ts";

export interface ConnectionOptions
  extends Pick<
    ServerRunOptions,
    "protocol" | "trace" | "logs" | "redact" | "notify" | "signIn" | "onConnect"
  > {
  followChanges?: boolean;
  /** When this aborts, the connection closes, and never starts its server again. */
  stopSignal?: AbortSignal;
  /** Is told of each request that failed without an answer from the server. */
  onFailedRequest?: (server: string, message: string) => void;
  /**
   * The milliseconds after which a task is cancelled, unless the entry's `timeout` is longer. Without
   * it, a task may take any time.
   */
  taskTimeout?: number;
  /** Puts a server's question to the user. Without it, each question is declined with a warning. */
  elicit?: (
    server: string,
    params: ElicitRequest["params"],
    signal: AbortSignal,
  ) => Promise<ElicitResult>;
}

export interface CallOptions extends Pick<RequestOptions, "signal" | "onprogress"> {
  /**
   * Marks a request that is passed on for another client, and holds its other parameters. That client
   * checks the result, answers a request for input, and sets the time limit unless the config does.
   */
  relayed?: Record<string, unknown>;
  /** Gets the id of the task that a call has become. The wait for the task begins when this ends. */
  onTask?: (taskId: string) => Promise<void> | void;
  /** The id of the task that this call became earlier. It is followed, and the call is not sent. */
  taskId?: string;
}

interface RequestLimits extends CallOptions {
  untimed?: boolean;
}

export type ToolCaller = Pick<Connection, "name" | "tools" | "start" | "close" | "callTool">;

/** A `taskTimeout` for commands that run with nobody there to cancel a task. */
export const UNATTENDED_TASK_MILLISECONDS = 10 * 60_000;

/**
 * A server that hears of a call's cancellation sends no reply, so the id of a task that it has just
 * made would be lost. A call that may become a task is given this long to bring the id first.
 */
const TASK_ID_MILLISECONDS = 2000;

/** Made once, since `abort` with no reason would build an error and its stack for every call. */
const CALL_ENDED = new DOMException("The call has ended.", "AbortError");

type Send<Result> = (client: Client, options: RequestOptions) => Promise<Result>;

/**
 * The connection to one server. It sets each request's deadline, keeps the tool list, and starts
 * the server again if it has ended.
 */
export class Connection {
  entry: ServerEntry;
  /**
   * The tools that the config's filters and the lock allow. They are kept when the server ends, so
   * that a call can start it again.
   */
  tools: Tool[] = [];
  /** Every tool that the server, or its variant file, lists, including the withheld ones. */
  listed: Tool[] = [];
  /** The name of each tool that the filters or the lock withhold, with the reason. */
  withheld = new Map<string, string>();
  /** Warnings about the tool list, and about the filters and the lock that were applied to it. */
  warnings: string[] = [];
  /** The server's instructions to the model. They are empty if the lock withholds them. */
  instructions = "";
  withholdsInstructions = false;
  /** The first text on the server's stdout that was not an MCP message. */
  noise: string | undefined;
  /** Whether the server was stopped on purpose, and has not been asked for since. */
  isClosed = false;

  readonly #options: ConnectionOptions;
  readonly #warned = new Set<string>();
  readonly #inFlight = new Set<{ deadline: Deadline; signal: AbortSignal }>();
  /** The calls that may yet be answered with a task's id. Each resolves when its reply has been read. */
  readonly #possibleTasks = new Set<Promise<void>>();
  /** The calls under way to a tool that is not marked read-only. */
  readonly #writes = new Set<unknown>();
  /** The tasks that are being followed. */
  readonly #tasks = new Set<{
    signal: AbortSignal;
    stop: AbortController;
    end: Promise<unknown>;
  }>();
  #running: { run: ServerRun; client: Promise<Client> } | undefined;
  #stale = false;
  #offer: Offer = { listed: [], tools: [], withheld: new Map(), warnings: [], misfits: [] };
  #instructionsWarning: string | undefined;

  constructor(entry: ServerEntry, options: ConnectionOptions) {
    this.entry = entry;
    this.#options = options;
    options.stopSignal?.addEventListener("abort", () => void this.close());
  }

  get name(): string {
    return this.entry.name;
  }

  get isRunning(): boolean {
    return this.#running?.run.ended === false;
  }

  /** Whether the server's start, or a request, has shown no sign of life for some seconds. */
  get isHanging(): boolean {
    const run = this.#running?.run;
    if (!run || run.ended) return false;
    return run.hangsAtStart || [...this.#inFlight].some(({ deadline }) => deadline.isHanging);
  }

  /** Whether closing now could cut off a call that writes, or cancel a task. */
  get isWriting(): boolean {
    return this.#writes.size + this.#tasks.size > 0;
  }

  /** Why a server that had started is no longer running, with its exit status and the end of its stderr. */
  describeEnd(): string {
    return `${this.name} has stopped: ${this.#running?.run.describe("it closed the connection.")}`;
  }

  /** Starts the server unless it is running. */
  async start(signal?: AbortSignal): Promise<Client> {
    return abortable(signal, this.#currentRun().client);
  }

  /** Lists the tools, and gives those that are allowed. Unlike `relist`, it throws if that fails. */
  async listTools(signal?: AbortSignal): Promise<Tool[]> {
    const listed = await this.request(listTools, { signal });
    this.#setTools(offerOf(listed, this.entry, this.#options.redact));
    return this.tools;
  }

  /** Lists the tools again, since a server need not say that they have changed. */
  relist(signal?: AbortSignal): Promise<void> {
    this.#markStale();
    return this.refresh(signal);
  }

  /** Lists the tools again if the server has said that they changed. */
  async refresh(signal?: AbortSignal): Promise<void> {
    if (!this.#stale || this.#running?.run.ended !== false) return;
    this.#stale = false;
    try {
      await this.listTools(signal);
    } catch (error) {
      if (!signal?.aborted)
        return this.#warnOnce(`${this.name} did not list its changed tools: ${messageOf(error)}`);
      this.#stale = true;
      throw error;
    }
  }

  /** Runs a request once. A server's refusal is a `ProtocolError`; all else is `UnreachableError`. */
  request<Result>(send: Send<Result>, options: RequestLimits = {}): Promise<Result> {
    return this.#attempt(send, options, () => this.#attempt(send, options));
  }

  async #attempt<Result>(
    send: Send<Result>,
    { signal: cancel, onprogress, relayed, untimed }: RequestLimits,
    inNewSession?: () => Promise<Result>,
  ): Promise<Result> {
    const { run, client: starting } = this.#currentRun();
    const client = await abortable(cancel, starting);

    const deadline = new Deadline(this.entry, "call");
    if (untimed || (relayed && !this.entry.timeout)) deadline.clear();
    const done = new AbortController();
    const signal = anySignal(deadline.signal, done.signal, cancel);
    const call = { deadline, signal };
    this.#inFlight.add(call);
    try {
      return await send(client, {
        signal,
        timeout: NO_TIMEOUT,
        allowInputRequired: relayed !== undefined,
        onprogress: (progress) => {
          deadline.renew();
          onprogress?.(progress);
        },
      });
    } catch (error) {
      if (error instanceof UrlElicitationRequiredError) throw await this.#showPages(error, signal);
      // Closing the run also ends a sign-in that is still waiting for the user.
      if (cancel?.aborted && run.isSigningIn) await run.close();
      if (error instanceof ProtocolError || cancel?.aborted) throw error;
      const cause = run.describe(deadline.signal.reason ?? error);
      // A server at a URL may have restarted and forgotten our HTTP session, so the next request
      // connects afresh. If the session may still be good, the other calls under way are not cut off.
      const hasExpired = run.hasExpired(error);
      const mayClose = hasExpired || (this.#inFlight.size === 1 && !deadline.signal.aborted);
      if (this.entry.transport.type !== "stdio" && mayClose) await run.close();
      if (hasExpired && inNewSession) return inNewSession();
      const failure = new UnreachableError(`${this.name} failed: ${cause}`);
      this.#options.onFailedRequest?.(this.name, failure.message);
      throw Object.assign(failure, { refused: hasExpired || error instanceof SignInError });
    } finally {
      this.#inFlight.delete(call);
      deadline.clear();
      done.abort(CALL_ENDED);
    }
  }

  callTool(
    name: string,
    args: Record<string, unknown>,
    options?: CallOptions,
  ): Promise<CallToolResult> {
    return this.#callTool(() => this.#offer, name, args, options);
  }

  /** The same running server, with its tools as they are before any variant file changes them. */
  withoutVariant(): ToolCaller {
    const offer = (): Offer => this.#offer.unvaried ?? this.#offer;
    return {
      name: layersOf(this.entry).at(-1)?.name ?? this.name,
      get tools() {
        return offer().tools;
      },
      start: (signal) => this.start(signal),
      close: () => this.close(),
      callTool: (...call) => this.#callTool(offer, ...call),
    };
  }

  /** `offer` is asked only once the server has started, and again if the call is sent again. */
  async #callTool(
    offer: () => Offer,
    name: string,
    args: Record<string, unknown>,
    options?: CallOptions,
  ): Promise<CallToolResult> {
    if (options?.taskId !== undefined) return this.#follow(options.taskId, options);
    let first: Tool | undefined;
    let isTaskAskedFor = false;
    const replied = Promise.withResolvers<void>();
    const send: Send<CallToolResult> = (client, given) => {
      const { tools, withheld, ownNames } = offer();
      const tool = tools.find((each) => each.name === name);
      // A call is sent again after an HTTP session has expired. It must not run if the tool has
      // changed in between.
      const hasChanged = first && first !== tool && hashOf(first) !== hashOf(tool ?? null);
      first = tool;
      const unsendable = this.entry.transport.type !== "stdio" && tool && headerProblem(tool);
      const ownName = ownNames ? ownNames.get(name) : name;
      const reason =
        withheld.get(name) ??
        (hasChanged ? `${name} changed after this call was made, so it was not run.` : undefined) ??
        (unsendable && `${name} can't be called: ${unsendable}.`);
      if (reason || ownName === undefined)
        throw refusal(reason || `${this.name} has no tool named ${name}.`);
      // The output schema is left out so that the SDK does not reject the result. By then the call
      // has had its effect.
      const toolDefinition = {
        name: ownName,
        inputSchema: { ...tool?.inputSchema, type: "object" as const },
      };
      // In the older protocol it is the client that asks for a task. In the newer, the server chooses.
      const isModern = client.getProtocolEra() === "modern";
      const isRequired = isObject(tool?.execution) && tool.execution.taskSupport === "required";
      const task = isModern ? undefined : (options?.relayed?.task ?? (isRequired ? {} : undefined));
      isTaskAskedFor = task !== undefined;
      const mayBeTask = isModern
        ? client.getServerCapabilities()?.extensions?.[TASKS_EXTENSION]
        : isTaskAskedFor;
      if (mayBeTask) this.#possibleTasks.add(replied.promise);
      if (!tool?.annotations?.readOnlyHint) this.#writes.add(send);
      const signal = mayBeTask ? delayedSignal(given.signal, TASK_ID_MILLISECONDS) : given.signal;
      return client.callTool(
        { ...options?.relayed, name: ownName, arguments: args, ...(isTaskAskedFor && { task }) },
        { ...given, signal, toolDefinition },
      );
    };
    try {
      const result = await this.request(send, options);
      const taskId = taskIdIn(result, isTaskAskedFor);
      // The client of a relayed call follows its task, unless it has gone or did not ask for one.
      const { relayed, signal } = options ?? {};
      const isPassedOn = relayed && !signal?.aborted && (relayed.task || !isTaskAskedFor);
      return taskId === undefined || isPassedOn ? result : this.#follow(taskId, options);
    } finally {
      this.#writes.delete(send);
      this.#possibleTasks.delete(replied.promise);
      replied.resolve();
    }
  }

  /** Each request about the task has its own deadline, and starts the server again if it has ended. */
  async #follow(taskId: string, options?: CallOptions): Promise<CallToolResult> {
    const server: TaskServer = {
      name: this.name,
      request: (send, limits) => this.request(send, limits),
      elicit: (params, signal) => this.#elicit(params, signal),
      warn: (text) => this.#warnOnce(text),
    };
    const limit = this.#options.taskTimeout;
    const taskTimeout = limit && Math.max(limit, this.entry.timeout ?? 0);
    const stop = new AbortController();
    const signal = anySignal(stop.signal, options?.signal);
    const end = import("./task.ts").then(({ followTask }) =>
      followTask(server, taskId, { ...options, signal, taskTimeout }),
    );
    const task = { signal, stop, end };
    this.#tasks.add(task);
    try {
      return await end;
    } finally {
      this.#tasks.delete(task);
      stop.abort(CALL_ENDED);
    }
  }

  /**
   * The SDK's cache is bypassed, because within a server's `ttlMs` it would silently return old
   * text.
   */
  readResource(uri: string, options?: CallOptions): Promise<ReadResourceResult> {
    return this.request(
      (client, given) => client.readResource({ uri }, { ...given, cacheMode: "bypass" }),
      options,
    );
  }

  getPrompt(
    name: string,
    args: Record<string, string>,
    options?: CallOptions,
  ): Promise<GetPromptResult> {
    return this.request(async (client, given) => {
      const locked = layersOf(this.entry).filter(({ pinnedPrompts }) => pinnedPrompts);
      const listed = locked.length > 0 ? await listPrompts(client, given) : [];
      const reason = locked
        .map((layer) => promptRefusal(name, listed, layer, this.#options.redact))
        .find(Boolean);
      if (reason) throw refusal(reason);
      return client.getPrompt({ ...options?.relayed, name, arguments: args }, given);
    }, options);
  }

  /** Pauses the deadlines of the calls under way, while someone signs in or answers a question. */
  holdDeadlines<Result>(work: Promise<Result>): Promise<Result> {
    for (const { deadline } of this.#inFlight) deadline.holdDuring(work).catch(() => {});
    return work;
  }

  /** A task would outlive the connection, so each that is being followed is cancelled first. */
  async close(): Promise<void> {
    this.isClosed = true;
    if (this.#possibleTasks.size > 0) {
      const limit = sleep(TASK_ID_MILLISECONDS, undefined, { ref: false });
      await Promise.race([Promise.all(this.#possibleTasks), limit]);
    }
    if (this.#tasks.size > 0) {
      const stopped = new UnreachableError(`${this.name} was stopped, and its task was cancelled.`);
      for (const { stop } of this.#tasks) stop.abort(stopped);
      await Promise.allSettled([...this.#tasks].map(({ end }) => end));
    }
    // Cancelling a task may have started the server again.
    this.isClosed = true;
    await this.#running?.run.close();
  }

  #currentRun(): { run: ServerRun; client: Promise<Client> } {
    if (this.#running && !this.#running.run.ended) return this.#running;

    this.#options.stopSignal?.throwIfAborted();
    this.isClosed = false;
    const { followChanges, redact } = this.#options;
    const run = new ServerRun(this.entry, {
      ...this.#options,
      notify: (level, text) =>
        level === "warning" ? this.#warnOnce(text) : this.#options.notify(level, text),
      onNoise: (text) => {
        const advice = `${this.name} wrote to stdout, which is for MCP messages only; it should use stderr`;
        this.noise ??= redact(text).slice(0, 200);
        this.#warnOnce(`${advice}: ${this.noise}`, advice);
      },
      onWait: (work) => void this.holdDeadlines(work),
      onToolsChanged: followChanges ? () => this.#markStale() : undefined,
      onElicit: (params, signal) => this.#elicit(params, signal),
    });
    const client = run.ready.then(async ({ client, tools }) => {
      const offer = offerOf(tools, this.entry, redact);
      if (offer.misfits.length > 0) {
        await run.close();
        throw new UsageError(redact(offer.misfits.join("\n")));
      }
      const { instructions, warning } = layersOf(this.entry)
        .map((layer) => filterInstructions(client.getInstructions(), layer, redact))
        .reduce((outer, inner) => (outer.warning ? outer : inner));
      this.instructions = instructions;
      this.withholdsInstructions = warning !== undefined;
      this.#instructionsWarning = warning;
      this.#setTools(offer);
      return client;
    });
    this.#running = { run, client };
    return this.#running;
  }

  /**
   * The tools are listed again only when next needed, so a server that keeps announcing changes
   * can't cause a loop.
   */
  #markStale(): void {
    this.#stale = true;
  }

  /** Once the server has started, a misfit is only a warning, since a server may drop a tool. */
  #setTools(offer: Offer): void {
    const { listed, tools, withheld, warnings, misfits } = offer;
    this.#offer = offer;
    [this.listed, this.tools, this.withheld] = [listed, tools, withheld];
    this.warnings = warnings.concat(misfits, this.#instructionsWarning ?? []);
    for (const warning of this.warnings) this.#warnOnce(warning);
  }

  /**
   * A server may ask the user a question only during a request or a task. At any other time it would
   * interrupt the user's typing.
   */
  async #elicit(params: ElicitRequest["params"], withdrawn: AbortSignal): Promise<ElicitResult> {
    const calls = [...this.#inFlight, ...this.#tasks];
    if (calls.length === 0 || !this.#options.elicit) {
      const nobody = `there is nobody to ${params.mode === "url" ? `open ${params.url}` : "answer"}`;
      const reason = calls.length > 0 ? nobody : "no request was under way";
      this.#warnOnce(declinedQuestion(this.name, params, reason));
      return { action: "decline" };
    }
    // A question does not say which request it is for. So it pauses the deadline of each one, and
    // is withdrawn only when all of them have ended.
    const allEnded = new AbortController();
    const check = (): void => {
      if (calls.every(({ signal }) => signal.aborted)) allEnded.abort();
    };
    for (const { signal } of calls) signal.addEventListener("abort", check);
    check();
    const answer = await this.holdDeadlines(
      this.#options.elicit(this.name, params, anySignal(allEnded.signal, withdrawn)),
    );
    // A cancelled call that is still open for a task's id would be sent again with any answer.
    if (this.#possibleTasks.size > 0 && (allEnded.signal.aborted || this.isClosed))
      throw new Error("The call was cancelled.");
    return answer;
  }

  /**
   * A server may refuse a request until the user has visited some pages. This shows them, and does
   * not resend the request.
   */
  async #showPages(
    { code, message, data, elicitations }: UrlElicitationRequiredError,
    signal: AbortSignal,
  ): Promise<ProtocolError> {
    for (const page of elicitations) await this.#elicit({ ...page, mode: "url" }, signal);
    const pages = elicitations.map(({ url }) => url).join(" and ");
    return new ProtocolError(code, `${message} (First go to ${pages} and then try again.)`, data);
  }

  #warnOnce(text: string, kind: string = text): void {
    if (!this.#warned.has(kind)) this.#options.notify("warning", this.#options.redact(text));
    this.#warned.add(kind);
  }
}

export function declinedQuestion(
  server: string,
  { message }: ElicitRequest["params"],
  reason: string,
): string {
  return `${server} asked "${message}", which was declined: ${reason}.`;
}

/**
 * An error for a request that we refuse to send. It looks like a server's own refusal, except that
 * `refused` is set.
 */
function refusal(reason: string): ProtocolError {
  return Object.assign(new ProtocolError(-32602, reason), { refused: true });
}
