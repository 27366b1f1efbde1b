import { randomUUID } from "node:crypto";
import { roomForMessages } from "../budget/room.ts";
import { trimHistory } from "../budget/trim.ts";
import { progressNotices } from "../events.ts";
import { type Reply, systemText } from "../models/model.ts";
import type { ToolCall } from "../threads/message.ts";
import { reasonToStop } from "./loop-guard.ts";
import type { ChatState, Turn, Update } from "./state.ts";

const INSTRUCTIONS =
  "You are a helpful assistant. When you are given tools, use one if it can answer better than you " +
  "can, and base your answer on its result. If it fails, say so; never make up a result.";

const ANSWER_NOW =
  "You have no tools for this reply. Answer from the results so far, and say what is still missing.";

/** Sends the tools and as much of the thread as fits to the model, and streams its reply. */
export async function agent({ messages }: ChatState, turn: Turn): Promise<Update> {
  const { user, model, redact, signal } = turn;
  signal.throwIfAborted();
  const stop = reasonToStop(messages);
  if (stop) {
    const text = `${stop}, so the model is asked to answer with no tools. Tell it to go on if it should.`;
    user.tell({ type: "notice", level: "warning", text });
  }

  turn.shown = await turn.servers.catalog(signal);
  const tools = stop ? [] : turn.shown.offered;
  const { messages: sent, note: trimNote } = await trimHistory(
    messages,
    await roomForMessages(turn.contextTokens, tools, model.meter),
    model.meter,
  );
  if (trimNote && trimNote !== turn.trimNote)
    user.tell({ type: "notice", level: "info", text: trimNote });
  turn.trimNote = trimNote;

  const instructions = INSTRUCTIONS;
  const note = [`Today is ${today()}.`, trimNote, stop && `${stop}. ${ANSWER_NOW}`]
    .filter(Boolean)
    .join(" ");
  const traced = {
    instructions: systemText({ instructions, note }),
    messages: sent,
    tools: tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
  };
  turn.trace?.({ type: "model_request", model: model.label, ...traced });
  const reply = await model.reply({
    instructions,
    note,
    messages: sent,
    tools,
    signal,
    onText: (text) => user.tell({ type: "text", text }),
    onProgress: progressNotices(user),
  });
  turn.trace?.({ type: "model_reply", model: model.label, ...reply });

  addUsage(turn, traced, reply);
  if (reply.cutShort)
    user.tell({
      type: "notice",
      level: "warning",
      text: `The model's reply was cut short by ${reply.cutShort}.`,
    });

  const text = redact(reply.text);
  const message = { text, ...(model.standIn && { standIn: model.label }) };
  if (reply.calls.length > 0 && !stop) {
    const calls = withDistinctIds(reply.calls).map((call) => ({
      ...call,
      arguments: redact(call.arguments),
    }));
    return { messages: [{ role: "assistant", ...message, calls }] };
  }
  if (stop && !text.trim()) throw new Error("The model gave no answer. Send a message to go on.");
  if (!text.trim()) throw new Error("The model's reply was empty. Try asking again.");
  return { messages: [{ role: "assistant", ...message }] };
}

/** Also in the form that tools take, which spares a small model a conversion. */
function today(): string {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return `${now.toDateString()} (${local.toISOString().slice(0, 10)})`;
}

/** The service's own figures, or else the lesson's estimate of four characters a token. */
function addUsage({ usage }: Turn, request: object, { usage: reported, text, calls }: Reply): void {
  const estimate = (value: unknown): number => Math.ceil(JSON.stringify(value).length / 4);
  usage.inputTokens += reported?.inputTokens ?? estimate(request);
  usage.outputTokens += reported?.outputTokens ?? estimate(calls.length > 0 ? [text, calls] : text);
  usage.estimated ||= !reported;
}

/** A result finds its call by the id, and some services leave that out or repeat it. */
function withDistinctIds(calls: ToolCall[]): ToolCall[] {
  const seen = new Set([""]);
  return calls.map((call) => {
    const id = seen.has(call.id) ? `call_${randomUUID().slice(0, 8)}` : call.id;
    seen.add(id);
    return { ...call, id };
  });
}
