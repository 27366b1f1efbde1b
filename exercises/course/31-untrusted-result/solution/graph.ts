import {
  type AIMessage,
  type BaseMessage,
  type ToolCall,
  ToolMessage,
} from "@langchain/core/messages";
import type { StructuredToolInterface } from "@langchain/core/tools";
import {
  END,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import type { ChatOpenAI } from "@langchain/openai";

/** Each is a set of tools' names. */
export interface Policy {
  /** The tools that change nothing. */
  readOnly: Set<string>;
  /** The tools that write, and that the user has chosen to allow always. */
  allowed: Set<string>;
  /** The tools whose results a stranger may have written, such as mail or a web page. */
  untrusted: Set<string>;
}

/** `messages` is the whole thread, up to the reply that has this call. */
function needsApproval(call: ToolCall, messages: BaseMessage[], policy: Policy): boolean {
  if (policy.readOnly.has(call.name)) return false;
  if (!policy.allowed.has(call.name)) return true;
  // Orders can be put in any words, so it is the source of a result that counts.
  const results = messages.filter((message) => ToolMessage.isInstance(message));
  return results.some(({ name = "" }) => policy.untrusted.has(name));
}

export function createGraph(model: ChatOpenAI, tools: StructuredToolInterface[], policy: Policy) {
  const agent = model.bindTools(tools);

  function approve({ messages }: typeof MessagesAnnotation.State): { messages: ToolMessage[] } {
    const { tool_calls: calls = [] } = messages.at(-1) as AIMessage;
    const refusals: ToolMessage[] = [];
    for (const call of calls) {
      const { id = "", name, args } = call;
      if (!needsApproval(call, messages, policy) || interrupt({ name, args }).approved) continue;
      refusals.push(new ToolMessage({ tool_call_id: id, content: "The user declined this call." }));
    }
    return { messages: refusals };
  }

  // A ToolNode skips any call of the latest reply that already has a tool message.
  return new StateGraph(MessagesAnnotation)
    .addNode("agent", async ({ messages }) => ({ messages: [await agent.invoke(messages)] }))
    .addNode("approve", approve)
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "agent")
    .addConditionalEdges("agent", toolsCondition, { tools: "approve", [END]: END })
    .addEdge("approve", "tools")
    .addEdge("tools", "agent")
    .compile({ checkpointer: new MemorySaver() });
}
