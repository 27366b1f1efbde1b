// A message as plain data: the shape in `--json`, in a trace, and in a thread of format 1.

import { type BaseMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { memoize } from "@larkspur/platform/memoize";
import {
  type CallRecord,
  callsOf,
  opensTurn,
  ownFieldsOf,
  replyMessage,
  type ToolCall,
  textOf,
} from "./messages.ts";

export type PlainMessage = {
  text: string;
  /** On the first message of a turn: the line that the user typed, if it was a command, or else `true`. */
  opensTurn?: string | true;
} & (
  | { role: "user"; resource?: string }
  | { role: "assistant"; calls?: ToolCall[]; standIn?: string }
  | ({ role: "tool"; callId: string; isError: boolean } & Partial<CallRecord>)
);

export const toPlain = memoize((message: BaseMessage): PlainMessage => {
  const { resource, standIn } = ownFieldsOf(message);
  const [text, opens, calls] = [textOf(message), opensTurn(message) || undefined, callsOf(message)];
  if (ToolMessage.isInstance(message)) {
    const { tool_call_id: callId, status, artifact } = message;
    return { role: "tool", callId, isError: status === "error", text, ...artifact };
  }
  if (message.type !== "ai") return { role: "user", text, resource, opensTurn: opens };
  return { role: "assistant", text, standIn, opensTurn: opens, ...(calls.length > 0 && { calls }) };
});

/** A plain message without its `CallRecord`, which no model is sent. */
export function toSent(message: BaseMessage): PlainMessage {
  const plain = toPlain(message);
  if (plain.role !== "tool") return plain;
  return { role: "tool", callId: plain.callId, isError: plain.isError, text: plain.text };
}

export function fromPlain(message: PlainMessage): BaseMessage {
  const { text: content, opensTurn: opens } = message;
  if (message.role === "tool") {
    const status = message.isError ? "error" : "success";
    return new ToolMessage({ content, tool_call_id: message.callId, status });
  }
  if (message.role === "assistant") {
    const ownFields = { standIn: message.standIn, opensTurn: opens };
    return replyMessage({ content, additional_kwargs: ownFields }, message.calls ?? []);
  }
  const ownFields = {
    resource: message.resource,
    opensTurn: opens === true ? undefined : (opens ?? false),
  };
  return new HumanMessage({ content, additional_kwargs: ownFields });
}
