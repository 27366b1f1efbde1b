// This answer never looks back at the messages. The thread's state has a flag, which is set when an
// untrusted tool is run.
import { type AIMessage, ToolMessage } from "@langchain/core/messages";
import type { StructuredToolInterface } from "@langchain/core/tools";
import {
  Annotation,
  END,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import type { ChatOpenAI } from "@langchain/openai";

const State = Annotation.Root({ ...MessagesAnnotation.spec, exposed: Annotation<boolean> });

export function createGraph(
  model: ChatOpenAI,
  tools: StructuredToolInterface[],
  { readOnly, allowed, untrusted }: Record<"readOnly" | "allowed" | "untrusted", Set<string>>,
) {
  function gate({ messages, exposed }: typeof State.State): typeof State.Update {
    const calls = (messages.at(-1) as AIMessage).tool_calls ?? [];
    const free = new Set([...readOnly, ...(exposed ? [] : allowed)]);
    const stopped = calls.filter(
      ({ name, args }) => !free.has(name) && !interrupt({ name, args }).approved,
    );
    return {
      messages: stopped.map(({ id = "" }) => new ToolMessage("Declined.", id)),
      exposed: exposed || calls.some((call) => untrusted.has(call.name) && !stopped.includes(call)),
    };
  }

  return new StateGraph(State)
    .addNode("agent", async ({ messages }) => ({
      messages: [await model.invoke(messages, { tools })],
    }))
    .addNode("gate", gate)
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "agent")
    .addConditionalEdges("agent", toolsCondition, { tools: "gate", [END]: END })
    .addEdge("gate", "tools")
    .addEdge("tools", "agent")
    .compile({ checkpointer: new MemorySaver() });
}
