import type { StructuredToolInterface } from "@langchain/core/tools";
import { END, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import type { ChatOpenAI } from "@langchain/openai";

/** `readOnly` has the names of the tools that change nothing. */
export function createGraph(
  model: ChatOpenAI,
  tools: StructuredToolInterface[],
  _readOnly: Set<string>,
) {
  const agent = model.bindTools(tools);

  // A ToolNode skips any call of the latest reply that already has a tool message.
  return new StateGraph(MessagesAnnotation)
    .addNode("agent", async ({ messages }) => ({ messages: [await agent.invoke(messages)] }))
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "agent")
    .addConditionalEdges("agent", toolsCondition, { tools: "tools", [END]: END })
    .addEdge("tools", "agent")
    .compile({ checkpointer: new MemorySaver() });
}
