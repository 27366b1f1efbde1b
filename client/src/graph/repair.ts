// Ends a turn that was cut short, without running anything.
import { type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { errorText } from "@larkspur/host/content";
import { callsOf, resourceMessage, type ToolCall, toolMessage } from "../messages.ts";
import { nextUndecided } from "./batch.ts";
import type { ChatState } from "./state.ts";

type CallOrResult = BaseMessage & { tool_calls?: { id?: string }[]; tool_call_id?: string };

export const UNKNOWN_OUTCOME =
  "the chat ended while this call was under way, so its outcome is unknown. Check before repeating it.";
export const NOT_RUN = "this call was cancelled before it ran.";

/**
 * Adds a result for each call that lacks one, as providers demand, and then any resource that was
 * waiting for its task. A call can have started only if it was approved and its batch waited for no
 * other approval, so only then is its outcome unknown.
 */
export function repaired({
  messages,
  calls,
  resource,
}: Pick<ChatState, "messages" | "calls" | "resource">): BaseMessage[] {
  const isBatchDecided = !nextUndecided(calls);
  const answer = (call: ToolCall): ToolMessage => {
    const pending = calls.find(({ id }) => id === call.id);
    const ran = isBatchDecided && pending && "approved" in pending ? "unknown" : false;
    const result = { text: errorText(ran ? UNKNOWN_OUTCOME : NOT_RUN), isError: true };
    return toolMessage(call, result, { ran, server: pending?.server, tool: pending?.tool });
  };

  const start = firstUnanswered(messages);
  const whole: BaseMessage[] = [];
  let unanswered: ToolCall[] = [];
  for (const message of messages.slice(start)) {
    if (ToolMessage.isInstance(message))
      unanswered = unanswered.filter(({ id }) => id !== message.tool_call_id);
    else {
      whole.push(...unanswered.map(answer));
      unanswered = callsOf(message);
    }
    whole.push(message);
  }
  whole.push(...unanswered.map(answer));
  if (resource)
    whole.push(resourceMessage(resource.uri, resource.text, resource.task, resource.reading));
  return messages.slice(0, start).concat(whole);
}

/**
 * The index of the first reply whose results don't follow it in order, or else the number of
 * messages.
 */
function firstUnanswered(messages: CallOrResult[]): number {
  const index = messages.findIndex(({ tool_calls }, at) =>
    tool_calls?.some(({ id }, call) => !id || id !== messages[at + 1 + call]?.tool_call_id),
  );
  return index < 0 ? messages.length : index;
}
