// The runs of the graph's nodes in one turn, each with what went in and came out.
import type { BaseMessage } from "@langchain/core/messages";
import type { ChatState, Update } from "@larkspur/client/graph/state";
import { type PlainMessage, toPlain } from "@larkspur/client/plain-message";
import { UUID_OR_TIME } from "@larkspur/compare/calls/volatile";
import { hashOf } from "@larkspur/host/catalog/catalog";
import { type Redact, redacted } from "@larkspur/host/secrets";
import type { Trace } from "@larkspur/host/trace";
import { messageOf } from "@larkspur/platform/errors";
import type { JsonObject } from "@larkspur/platform/json";
import type { WireMessage } from "../wire.ts";

export interface Step {
  node: string;
  state: "running" | "asks" | "done" | "failed";
  summary: string;
  /**
   * A hash of the step's outcome without its UUIDs and times, by which two sides' steps are
   * compared.
   */
  signature?: string;
}

export interface StepDetails {
  input: object;
  output?: object;
  /** Exactly what the model was sent, and what it said. */
  request?: {
    instructions: string;
    messages: PlainMessage[];
    tools: { name: string; description: string; parameters: JsonObject }[];
  };
  reply?: { usage?: { inputTokens: number; outputTokens: number } };
  wire: WireMessage[];
}

export class Steps {
  readonly all: (Step & { details: StepDetails })[] = [];
  readonly #redact: Redact;
  readonly #onChange: () => void;

  constructor(redact: Redact, onChange: () => void) {
    this.#redact = redact;
    this.#onChange = onChange;
  }

  async around(node: string, state: ChatState, run: () => Promise<Update>): Promise<Update> {
    // A node that has asked a question runs again with the answer.
    if (this.all.at(-1)?.state === "asks") this.all.pop();
    const details: StepDetails = {
      input: this.#shown({ ...state, messages: state.messages.slice(-1) }),
      wire: [],
    };
    const step: Step & { details: StepDetails } = { node, state: "running", summary: "", details };
    this.all.push(step);
    this.#onChange();
    try {
      const update = await run();
      details.output = this.#shown(update);
      const outcome = this.#redact(outcomeOf(node, update, state));
      const compared = [node, outcome.replace(UUID_OR_TIME, ""), details.request?.tools ?? null];
      Object.assign(step, {
        state: "done",
        summary: outcome.slice(0, 120).toWellFormed(),
        signature: hashOf(compared),
      });
      return update;
    } catch (error) {
      const asks = error instanceof Error && error.name === "GraphInterrupt";
      const summary = asks ? "waits for your answer" : this.#redact(messageOf(error));
      Object.assign(step, {
        state: asks ? "asks" : "failed",
        summary,
        signature: asks ? undefined : hashOf([node, summary]),
      });
      throw error;
    } finally {
      this.#onChange();
    }
  }

  /** Adds a traced MCP message, model request or model reply to the step that is running. */
  record({ type, direction, message, ...rest }: Parameters<Trace>[0]): void {
    const step = this.all.at(-1);
    if (step?.state !== "running") return;
    // A resource's updates are no part of a step, and may come without end.
    if (type === "mcp" && Object(message).method !== "notifications/resources/updated")
      step.details.wire.push({
        direction: String(direction),
        message: redacted(message, this.#redact),
      });
    if (type === "model_request")
      Object.assign(step.details, { request: redacted(rest, this.#redact) });
    if (type === "model_reply")
      Object.assign(step.details, { reply: redacted(rest, this.#redact) });
  }

  /** A graph state or update as the page shows it, without its empty fields and secrets. */
  #shown({ messages, ...rest }: Update): object {
    const filled = Object.entries({ messages: messagesIn(messages), ...rest }).filter(
      ([, value]) => value && !(Array.isArray(value) && value.length === 0),
    );
    return redacted(Object.fromEntries(filled), this.#redact);
  }
}

function messagesIn(messages: Update["messages"]): PlainMessage[] {
  return ((messages ?? []) as BaseMessage[]).filter(({ type }) => type !== "remove").map(toPlain);
}

function outcomeOf(
  node: string,
  { messages, calls = [], chosen, resource }: Update,
  before: ChatState,
): string {
  if (node === "choose_tools")
    return chosen ? `offers ${chosen.join(", ") || "only find_tools"}` : "offers every tool";
  if (node === "validate" || node === "approve") {
    const verdict = node === "validate" ? "is valid" : "may run";
    const judged = calls.filter((call) => !before.calls.includes(call));
    return judged
      .map((call) => ("refusal" in call ? call.refusal : `${call.name} ${verdict}`))
      .join("; ");
  }
  if (resource) return resource.text;
  const said = node === "route" ? [] : messagesIn(messages);
  return said
    .flatMap((message) => {
      if (message.role === "tool")
        return `${message.isError ? "error" : "success"}: ${message.text}`;
      const made = message.role === "assistant" ? (message.calls ?? []) : [];
      return [message.text, ...made.map((call) => `calls ${call.name} ${call.arguments}`)];
    })
    .filter(Boolean)
    .join(" ");
}
