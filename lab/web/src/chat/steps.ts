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
import { keepMessage, type WireMessage } from "../wire.ts";
import { explain, whileAsking, whileRunning } from "./explain.ts";

export interface Step {
  node: string;
  state: "running" | "asks" | "done" | "failed" | "stopped";
  /** A sentence or two on what the step did, and why. */
  why: string;
  /**
   * A hash of the step's outcome without its UUIDs and times, by which two sides' steps are
   * compared.
   */
  signature?: string;
  /** The tools that the model was sent, if this step asked it. */
  offered?: { count: number; signature: string };
  results?: { callId: string; signature: string }[];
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
    const step: Step & { details: StepDetails } = { node, state: "running", why: "", details };
    this.all.push(step);
    const set = (changes: Partial<Step> & Pick<Step, "why">): void => {
      Object.assign(step, changes, { why: this.#redact(changes.why) });
      this.#onChange();
    };
    set({ why: whileRunning(node, state) });
    try {
      const update = await run();
      details.output = this.#shown(update);
      const said = node === "route" ? [] : messagesIn(update.messages);
      const tools = details.request?.tools;
      const refusals = update.calls?.map((call) => "refusal" in call && call.refusal);
      set({
        state: "done",
        why: explain(node, { before: state, update, said, toolCount: tools?.length }),
        signature: signatureOf(
          node,
          said.map(gistOf),
          refusals,
          update.chosen,
          update.resource?.text,
          tools,
        ),
        offered: tools && { count: tools.length, signature: hashOf(tools) },
        results: said.flatMap((message) =>
          message.role === "tool"
            ? { callId: message.callId, signature: signatureOf(gistOf(message)) }
            : [],
        ),
      });
      return update;
    } catch (error) {
      const why = messageOf(error);
      const asks = error instanceof Error && error.name === "GraphInterrupt";
      if (asks) set({ state: "asks", why: whileAsking(node, state) });
      else set({ state: "failed", why, signature: signatureOf(node, why) });
      throw error;
    }
  }

  /** Marks the step at which the user stopped the turn. */
  stop(): void {
    const step = this.all.at(-1);
    if (!step || step.state === "done") return;
    const why = "The turn was stopped here.";
    Object.assign(step, { state: "stopped", why, signature: undefined });
  }

  /** Adds a traced MCP message, model request or model reply to the step that is running. */
  record({ type, direction, message, ...rest }: Parameters<Trace>[0]): void {
    const step = this.all.at(-1);
    if (step?.state !== "running") return;
    // A resource's updates are no part of a step, and may come without end.
    if (type === "mcp" && Object(message).method !== "notifications/resources/updated")
      keepMessage(step.details.wire, {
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

/** What a step did, without the ids and times in which any two runs differ. */
function signatureOf(...parts: unknown[]): string {
  return hashOf(JSON.stringify(parts).replace(UUID_OR_TIME, ""));
}

/** A message without its calls' ids, and without its server's name, which differs side by side. */
function gistOf(message: PlainMessage): unknown[] {
  if (message.role === "tool") return [message.text, message.isError];
  const calls = (message.role === "assistant" && message.calls) || [];
  return [message.text, calls.map((call) => [call.name, call.arguments])];
}
