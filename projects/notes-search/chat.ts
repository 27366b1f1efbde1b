// The chat. The graph asks the model and runs its tool calls, until the model answers in words.
import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { adapter, tools } from "./client.ts";
import { ask } from "./model.ts";
import { eachLine, say, show } from "./terminal.ts";

const graph = new StateGraph(MessagesAnnotation)
  .addNode("agent", async ({ messages }) => ({ messages: await ask(messages, tools) }))
  .addNode("tools", new ToolNode(tools))
  .addEdge(START, "agent")
  .addConditionalEdges("agent", toolsCondition, ["tools", END])
  .addEdge("tools", "agent")
  .compile();

say('Try "Search my notes for 10586" or "Delete my Todo note". Ctrl-D ends.');
let history: BaseMessage[] = [];

await eachLine(async (line) => {
  let turn = [...history, new HumanMessage(line)];
  // Each node that runs is one step, so recursionLimit stops a model that keeps calling tools.
  const steps = await graph.stream(
    { messages: turn },
    { streamMode: "values", recursionLimit: 16 },
  );
  for await (const { messages } of steps) {
    for (const message of messages) if (!turn.includes(message)) show(message);
    turn = messages;
  }
  // A failed turn never gets here, and so is dropped: a model refuses a history in which a tool
  // call has no result.
  history = turn;
});
await adapter.close();
