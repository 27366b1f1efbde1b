import { type AIMessage, ToolMessage } from "@langchain/core/messages";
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

/** `readOnly` has the names of the tools that change nothing. */
export function createGraph(
  model: ChatOpenAI,
  tools: StructuredToolInterface[],
  readOnly: Set<string>,
) {
  const agent = model.bindTools(tools);

  /**
   * Asks the user about each call. LangGraph reruns this node after every answer, so it must run no
   * tool.
   */
  function approve({ messages }: typeof MessagesAnnotation.State): { messages: ToolMessage[] } {
    const { tool_calls: calls = [] } = messages.at(-1) as AIMessage;
    const refusals: ToolMessage[] = [];
    for (const { id = "", name, args } of calls) {
      if (readOnly.has(name)) continue;
      const { approved } = interrupt({ name, args });
      if (approved) continue;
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
