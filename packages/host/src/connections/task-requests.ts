// The requests about one task. The 2026-07-28 protocol has tasks as an extension, which the SDK
// speaks. The 2025-11-25 protocol has an older form, in which a task's questions and its result come
// through `tasks/result`.
import { abortable } from "@larkspur/platform/async";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import {
  type CallToolResult,
  type Client,
  type ElicitRequest,
  type ElicitResult,
  isSpecType,
  ProtocolError,
  RELATED_TASK_META_KEY,
  type RequestOptions,
} from "@modelcontextprotocol/client";
import { TASK_STATUSES, TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import * as z from "zod";
import { UnreachableError } from "../errors.ts";
import { UNCHECKED, type WholeResultClient } from "./whole-results.ts";

/** The most questions in one task, so that a server can't ask for ever where nobody is there to stop it. */
const MAX_QUESTIONS = 100;

/** What a task needs of its connection. */
export interface TaskServer {
  name: string;
  /** Sends one request, under a deadline of its own unless it is `untimed`. */
  request<Result>(
    send: (client: Client, options: RequestOptions) => Promise<Result>,
    options: { signal: AbortSignal; untimed?: boolean },
  ): Promise<Result>;
  elicit(params: ElicitRequest["params"], signal: AbortSignal): Promise<ElicitResult>;
  warn(text: string): void;
}

/** A task in either form. The older one has none of the last three fields. */
export interface Task {
  status: (typeof TASK_STATUSES)[number];
  statusMessage?: string;
  pollIntervalMs?: number;
  inputRequests?: Record<string, { method: string; params?: JsonObject }>;
  result?: JsonObject;
  error?: { code: number; message: string; data?: unknown };
}

const olderTask = z
  .object({
    status: z.enum(TASK_STATUSES),
    statusMessage: z.string().nullish(),
    pollInterval: z.number().nullish(),
  })
  .transform(
    ({ status, statusMessage, pollInterval }): Task => ({
      status,
      statusMessage: statusMessage ?? undefined,
      pollIntervalMs: pollInterval ?? undefined,
    }),
  );

const pageToOpen = z.object({ mode: z.literal("url"), message: z.string(), url: z.url() });

export class TaskRequests {
  readonly server: TaskServer;
  readonly signal: AbortSignal;
  readonly #taskId: string;
  /** The keys of the questions that were answered, each with the error if its answer was refused. */
  readonly #answered = new Map<string, unknown>();
  /** The `tasks/result` request that is under way, or has succeeded. */
  #olderResult: Promise<JsonObject> | undefined;

  constructor(server: TaskServer, taskId: string, signal: AbortSignal) {
    this.server = server;
    this.signal = signal;
    this.#taskId = taskId;
  }

  get(): Promise<Task> {
    const taskId = this.#taskId;
    return this.server.request<Task>(
      (client, options) =>
        client.getProtocolEra() === "modern"
          ? extensionOn(client).get(taskId, options)
          : client.request({ method: "tasks/get", params: { taskId } }, olderTask, options),
      { signal: this.signal },
    );
  }

  /** Both forms have the same request for this. */
  async cancel(signal: AbortSignal): Promise<void> {
    await this.#send("tasks/cancel", { signal });
  }

  /** Puts a task's questions to the user, each of them once. */
  async answer({ inputRequests }: Task): Promise<void> {
    const { server, signal } = this;
    // An older server sends its questions while this request is open. The polls keep the deadline.
    if (!inputRequests) return void this.#askForResult();

    for (const [key, question] of Object.entries(inputRequests)) {
      if (this.#answered.get(key)) throw this.#answered.get(key);
      if (this.#answered.has(key)) continue;
      if (this.#answered.size >= MAX_QUESTIONS)
        throw new Error(`it asked more than ${MAX_QUESTIONS} questions.`);
      const answer = await server.elicit(elicitationIn(question), signal);
      signal.throwIfAborted();
      // The task may have ended while the user thought, so a failure counts only if it still asks.
      const failure = await server
        .request(
          (client, options) => extensionOn(client).update(this.#taskId, { [key]: answer }, options),
          { signal },
        )
        .catch((error: unknown) => error);
      this.#answered.set(key, failure);
    }
  }

  /** The result of a task that has completed or failed, as an ordinary call would have given it. */
  async result({ result, error }: Task): Promise<CallToolResult> {
    if (error) throw new ProtocolError(error.code, error.message, error.data);
    try {
      return await this.server.request(
        async (client, { signal }) => {
          const whole = result ?? (await abortable(signal, this.#askForResult()));
          return (client as WholeResultClient).checkedToolResult(withoutTaskFields(whole));
        },
        { signal: this.signal },
      );
    } catch (failure) {
      // It was only a request about the task that the server refused. The call itself has run.
      if (failure instanceof UnreachableError) failure.refused = false;
      throw failure;
    }
  }

  #askForResult(): Promise<JsonObject> {
    if (this.#olderResult) return this.#olderResult;
    this.#olderResult = this.#send("tasks/result", { signal: this.signal, untimed: true });
    this.#olderResult.catch(() => {
      this.#olderResult = undefined;
    });
    return this.#olderResult;
  }

  #send(method: string, limits: Parameters<TaskServer["request"]>[1]): Promise<JsonObject> {
    const request = { method, params: { taskId: this.#taskId } };
    return this.server.request(
      (client, options) => client.request(request, UNCHECKED, options),
      limits,
    );
  }
}

/**
 * The SDK sets an extension up as it makes a client, which would load this code at every start. So
 * the client has already declared the extension and accepted its results, and is bound to it here.
 */
function extensionOn(client: Client): TasksClientExtension {
  const extension = new TasksClientExtension();
  const context: unknown = { client, acceptResultType: () => {} };
  extension.setup(context as Parameters<TasksClientExtension["setup"]>[0]);
  return extension;
}

/** A task's id differs at each call, and would make two equal results differ. */
function withoutTaskFields({ resultType: _type, _meta, ...rest }: JsonObject): JsonObject {
  const { [RELATED_TASK_META_KEY]: _id, ...meta } = isObject(_meta) ? _meta : {};
  return Object.keys(meta).length > 0 ? { ...rest, _meta: meta } : rest;
}

function elicitationIn({
  method,
  params,
}: NonNullable<Task["inputRequests"]>[string]): ElicitRequest["params"] {
  if (method !== "elicitation/create")
    throw new Error(`it asked for ${method}, which Larkspur does not offer.`);
  if (pageToOpen.safeParse(params).success || isSpecType.ElicitRequestFormParams(params))
    return params as ElicitRequest["params"];
  throw new Error("it asked a question that is neither a valid form nor a page to open.");
}
