import { randomUUID } from "node:crypto";
import type { StructuredToolInterface } from "@langchain/core/tools";
import { MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import type { ChatOpenAI } from "@langchain/openai";

interface Chat {
  /** Sends one line from the user, and returns the model's answer. */
  say: (line: string) => Promise<string>;
  startOver: () => void;
}

export function createChat(model: ChatOpenAI, tools: StructuredToolInterface[]): Chat {
  const agent = model.bindTools(tools);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("agent", async ({ messages }) => ({ messages: [await agent.invoke(messages)] }))
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "agent")
    .addConditionalEdges("agent", toolsCondition)
    .addEdge("tools", "agent")
    .compile({ checkpointer: new MemorySaver() });

  let thread = randomUUID();

  return {
    async say(line) {
      // Only the new message is given. The checkpointer supplies the rest of the thread.
      const { messages } = await graph.invoke(
        { messages: [{ role: "user", content: line }] },
        { configurable: { thread_id: thread } },
      );
      return messages.at(-1)?.text ?? "";
    },
    startOver() {
      thread = randomUUID();
    },
  };
}
