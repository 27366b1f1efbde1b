import { type BaseMessage, RemoveMessage } from "@langchain/core/messages";
import { REMOVE_ALL_MESSAGES } from "@langchain/langgraph";
import { UsageError } from "@larkspur/platform/errors";
import { commonPrefixLength, textOf } from "../messages.ts";
import { repaired } from "./repair.ts";
import type { ChatState, Update } from "./state.ts";

/**
 * Starts a turn. Plain text stays among the messages. A `/resource` or `/prompt` command moves to
 * `line`, where its own node reads it.
 */
export function route(state: ChatState): Update {
  const { messages } = state;
  const last = messages.at(-1);
  if (!last) throw new UsageError('The input needs "messages", with at least one message.');
  const isCommand = last.type === "human" && /^\/(resource|prompt)(\s|$)/.test(textOf(last));
  if (isCommand && last.contentBlocks.some(({ type }) => type !== "text"))
    throw new UsageError("A command takes only text. Send the attachment in a message of its own.");

  // The previous turn may have been left at a question, or killed. The messages that complete it go
  // before the new ones.
  const start = messages.findLastIndex(({ type }) => type === "ai" || type === "tool") + 1;
  const earlier = repaired({ ...state, messages: messages.slice(0, start) });
  const wanted = earlier.concat(messages.slice(start, isCommand ? -1 : undefined));
  return {
    messages: changesTo(messages, wanted),
    line: isCommand ? textOf(last) : "",
    resource: null,
    calls: [],
    trimNote: "",
  };
}

/** The update that turns a thread's messages into the wanted ones. */
function changesTo(messages: BaseMessage[], wanted: BaseMessage[]): BaseMessage[] {
  const kept = commonPrefixLength(messages, wanted);
  const ids = messages.slice(kept).map(({ id }) => id);
  // LangGraph 1.4 gives no id to a plain `{ role, content }`, so it can't be removed by itself.
  if (!ids.every((id) => id !== undefined))
    return [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...wanted];
  return [...ids.map((id) => new RemoveMessage({ id })), ...wanted.slice(kept)];
}

export function afterRoute({ line }: ChatState): "read_resource" | "get_prompt" | "choose_tools" {
  if (line.startsWith("/resource")) return "read_resource";
  return line.startsWith("/prompt") ? "get_prompt" : "choose_tools";
}
