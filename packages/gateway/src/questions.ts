// Brings the questions of a server on the older protocol to the right caller. Such a question does
// not name its call, so it is passed on only when no other caller could have caused it.
import { randomUUID } from "node:crypto";
import { abortable } from "@larkspur/platform/async";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { INVALID_PARAMS, ProtocolError, RELATED_TASK_META_KEY } from "@modelcontextprotocol/client";
import type { Caller, Message } from "./backend.ts";

/** How long a question waits for its answer, and how long a cancelled call is taken to go on running. */
const WAIT_MILLISECONDS = 10 * 60_000;

/** The requests whose result may be a question, in the 2026-07-28 protocol. */
const CARRIES_QUESTIONS = /^(tools\/call|prompts\/get|resources\/read)$/;

/** A call that the server is working on. For a 2026-07-28 caller it spans several requests. */
interface Call {
  request: Message;
  caller: Caller;
  /** The task that the request is about, or that it has become. */
  taskId: unknown;
  cancel: AbortController;
  result: Promise<JsonObject>;
  unanswered: { question: Message; answer: (response: JsonObject) => void }[];
  onQuestion?: () => void;
}

export class Questions {
  readonly #isShared: boolean;
  readonly #calls = new Set<Call>();
  /** The calls whose question has gone out as a result, by the `requestState` that resumes them. */
  readonly #paused = new Map<unknown, { call: Call; timer: NodeJS.Timeout }>();
  #abandonedUntil = 0;

  /** `isShared` says that the calls may be different people's. */
  constructor(isShared: boolean) {
    this.#isShared = isShared;
  }

  /** Sends a request, or resumes the one that it answers. Gives its result or its next question. */
  async during(
    request: Message,
    caller: Caller,
    send: (caller: Caller) => Promise<JsonObject>,
  ): Promise<JsonObject> {
    const isAnswer = request.params.requestState !== undefined;
    const call = isAnswer ? this.#resume(request) : this.#begin(request, caller, send);
    call.caller = caller;
    const asked = new Promise<undefined>((resolve) => {
      call.onQuestion = () => resolve(undefined);
      if (call.unanswered.length > 0) resolve(undefined);
    });
    try {
      return (
        (await abortable(caller.signal, Promise.race([call.result, asked]))) ?? this.#pause(call)
      );
    } catch (error) {
      if (caller.signal.aborted) call.cancel.abort(caller.signal.reason);
      throw error;
    }
  }

  /** The answer to the server's question, or else the reason why nobody can be asked. */
  ask(params: JsonObject, withdrawn: AbortSignal): Promise<JsonObject> | string {
    const call = this.#callThatAsked(params);
    if (!call) return "it can't be tied to one call";

    const { elicitation: modes } = call.caller.capabilities;
    const canAnswer = params.mode === "url" ? modes?.url : modes && (modes.form || !modes.url);
    const canBeAsked = call.caller.ask || CARRIES_QUESTIONS.test(call.request.method);
    if (!canAnswer || !canBeAsked) return "the caller takes no such question";

    const question = { method: "elicitation/create", params };
    return (
      call.caller.ask?.(question, withdrawn) ??
      new Promise((answer) => {
        call.unanswered.push({ question, answer });
        call.onQuestion?.();
      })
    );
  }

  /** Forgets the cancelled calls, since they ended with the server's last process. */
  serverStarted(): void {
    this.#abandonedUntil = 0;
  }

  #callThatAsked({ _meta }: JsonObject): Call | undefined {
    const calls = [...this.#calls];
    const task = isObject(_meta) && _meta[RELATED_TASK_META_KEY];
    const ofTask = isObject(task) && calls.find(({ taskId }) => taskId && taskId === task.taskId);
    if (ofTask) return ofTask;
    // A sole caller on the older protocol takes a question that names no call, as the server sent it.
    if (!this.#isShared && calls[0]?.caller.ask) return calls[0];
    // A sole caller may have walked away from a question, which must not block its later calls.
    const active = calls.filter(({ unanswered }) => this.#isShared || unanswered.length === 0);
    const [call, ...others] = active.length > 0 ? active : calls;
    const isUnsure = others.length > 0 || isObject(task) || Date.now() < this.#abandonedUntil;
    return isUnsure ? undefined : call;
  }

  #begin(request: Message, caller: Caller, send: (caller: Caller) => Promise<JsonObject>): Call {
    const cancel = new AbortController();
    const result = send({
      ...caller,
      signal: cancel.signal,
      onprogress: (progress) => call.caller.onprogress?.(progress),
      onTask: (taskId) => {
        call.taskId = taskId;
      },
    });
    // Only a request about a task has had its id checked.
    const taskId = request.method.startsWith("tasks/") ? request.params.taskId : undefined;
    const call: Call = { request, caller, taskId, cancel, result, unanswered: [] };
    this.#calls.add(call);
    result.then(
      () => this.#calls.delete(call),
      (error) => {
        this.#calls.delete(call);
        for (const { answer } of call.unanswered) answer({ action: "cancel" });
        // A server need not stop a cancelled call, and never says when it has.
        if (this.#isShared && !(error instanceof ProtocolError))
          this.#abandonedUntil = Date.now() + WAIT_MILLISECONDS;
      },
    );
    return call;
  }

  #pause(call: Call): JsonObject {
    const requestState = randomUUID();
    const timer = setTimeout(() => {
      this.#paused.delete(requestState);
      call.cancel.abort("Nobody answered the question.");
    }, WAIT_MILLISECONDS).unref();
    this.#paused.set(requestState, { call, timer });
    const inputRequests = { question: call.unanswered[0]?.question };
    return { resultType: "input_required", requestState, inputRequests };
  }

  #resume({ params: { requestState, inputResponses } }: Message): Call {
    const paused = this.#paused.get(requestState);
    if (!paused)
      throw new ProtocolError(INVALID_PARAMS, "That question has expired. Make the request again.");
    this.#paused.delete(requestState);
    clearTimeout(paused.timer);
    const response = isObject(inputResponses) && inputResponses.question;
    if (isObject(response)) paused.call.unanswered.shift()?.answer(response);
    return paused.call;
  }
}
