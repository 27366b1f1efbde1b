// Keeps a model that goes round in circles, or never stops talking, from holding up the rest.

import { AIMessageChunk, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { CallJoiner } from "@larkspur/client/call-joiner";
import type { Model, TokenCounter } from "@larkspur/client/graph/context";
import { callsOf, ownFieldsOf, type ToolCall } from "@larkspur/client/messages";
import { type NamedModel, type ReplyOptions, StreamingModel } from "@larkspur/client/models/model";
import { figure } from "@larkspur/compare/layout";
import { anySignal } from "@larkspur/platform/async";

export interface Limits {
  /** The most replies in one run of a task, including the final answer. */
  maxSteps: number;
  /** The most characters in all of a run's replies together. */
  maxOutput: number;
  /** Set if only the model's first reply is judged, and no call is sent. */
  firstCall?: boolean;
}

/**
 * The time limit for one reply. A slower one points at the service, so it is an error and not a
 * failed task.
 */
const REPLY_MINUTES = 15;

/** Wraps a model for one run of a task, and stops it at the limits. */
export class LimitedModel extends StreamingModel {
  readonly tokenCounter: TokenCounter | undefined;
  /**
   * Why the model was stopped, which fails the task. Any other error is not the model's fault, and
   * ends the whole measurement.
   */
  stopped: string | undefined;
  /** The start of a reply that was stopped. */
  cutShort = "";

  readonly #model: NamedModel;
  readonly #limits: Limits;
  #steps = 0;
  #written = 0;
  #lastFailure: string | undefined;

  constructor(model: NamedModel & Model, limits: Limits) {
    super(model.label, model.profile.maxInputTokens);
    this.tokenCounter = model.tokenCounter;
    this.#model = model;
    this.#limits = limits;
  }

  protected async *reply(
    messages: BaseMessage[],
    { tools = [], signal, mayStartOver }: ReplyOptions,
  ): AsyncGenerator<AIMessageChunk> {
    const { maxSteps, maxOutput, firstCall } = this.#limits;
    if (++this.#steps > maxSteps) this.#giveUp(`There was no answer after ${maxSteps} steps.`);
    const failure = lastFailure(messages);
    if (failure && failure === this.#lastFailure)
      this.#giveUp("The model made the same failed call twice in a row.");
    this.#lastFailure = failure;

    const [cut, deadline] = [new AbortController(), AbortSignal.timeout(REPLY_MINUTES * 60_000)];
    const options = { signal: anySignal(cut.signal, deadline, signal), mayStartOver };
    const bound = (tools.length > 0 && this.#model.bindTools?.(tools)) || this.#model;
    let calls = new CallJoiner();
    let text = "";
    try {
      for await (const chunk of await bound.stream(messages, options)) {
        if (ownFieldsOf(chunk).startsOver) [text, calls] = ["", new CallJoiner()];
        text += chunk.text;
        calls.add(chunk);
        if (this.#written + text.length > maxOutput) break;
        yield chunk;
        // The rest of an answer would take a local model far longer than the task itself.
        if (firstCall && this.#model.callsComeFirst && text.trim()) {
          yield new AIMessageChunk(" […]");
          break;
        }
      }
    } catch (error) {
      if (!deadline.aborted) throw error;
      throw new Error(`${this.label} did not finish a reply in ${REPLY_MINUTES} minutes.`);
    } finally {
      cut.abort();
    }

    const said = [text, ...calls.all.map(describeCall)];
    this.#written += said.join("").length;
    if (this.#written > maxOutput) {
      this.cutShort = said.join("\n").slice(0, maxOutput);
      this.#giveUp(`The model wrote more than ${figure(maxOutput)} characters.`);
    }
    if (text.trim()) return;
    if (calls.all.length === 0) this.#giveUp("The model's reply was empty.");
    if (tools.length === 0) this.#giveUp("The model went on calling tools when it had none.");
  }

  #giveUp(reason: string): never {
    this.stopped = reason;
    throw new Error(reason);
  }
}

function describeCall({ name, arguments: text }: ToolCall): string {
  return `${name} ${text}`;
}

/** The latest reply's only call, if it failed. */
function lastFailure(messages: BaseMessage[]): string | undefined {
  const [reply, result] = messages.slice(-2);
  const hasFailed = ToolMessage.isInstance(result) && result.status === "error";
  return hasFailed ? callsOf(reply).map(describeCall).join() : undefined;
}
