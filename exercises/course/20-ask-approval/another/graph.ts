// This answer runs one call in each step of the graph, so resuming after a question repeats no
// call.
import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import type { StructuredToolInterface } from "@langchain/core/tools";
import {
  END,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";
import type { ChatOpenAI } from "@langchain/openai";

function nextCall(messages: BaseMessage[]): ToolCall | undefined {
  const at = messages.findLastIndex((message) => AIMessage.isInstance(message));
  return (messages[at] as AIMessage).tool_calls?.[messages.length - 1 - at];
}

export function createGraph(
  model: ChatOpenAI,
  tools: StructuredToolInterface[],
  readOnly: Set<string>,
) {
  async function make({ name, args }: ToolCall): Promise<string> {
    if (!readOnly.has(name) && !interrupt({ name, args }).approved) return "Declined by the user.";
    const tool = tools.find((each) => each.name === name);
    return tool ? tool.invoke(args).then(JSON.stringify, String) : `There is no ${name}.`;
  }

  return new StateGraph(MessagesAnnotation)
    .addNode("agent", async ({ messages }) => ({
      messages: [await model.invoke(messages, { tools })],
    }))
    .addNode("call", async ({ messages }) => {
      const call = nextCall(messages);
      return { messages: call ? [new ToolMessage(await make(call), call.id ?? "")] : [] };
    })
    .addEdge(START, "agent")
    .addConditionalEdges("agent", ({ messages }) => (nextCall(messages) ? "call" : END))
    .addConditionalEdges("call", ({ messages }) => (nextCall(messages) ? "call" : "agent"))
    .compile({ checkpointer: new MemorySaver() });
}
