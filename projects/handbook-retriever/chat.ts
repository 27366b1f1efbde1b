// The chat. A graph routes each line: a command to the server first, anything else to the agent.
import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { adapter, tools } from "./client.ts";
import { expand } from "./commands.ts";
import { ask } from "./model.ts";
import { eachLine, say, show } from "./terminal.ts";

const graph = new StateGraph(MessagesAnnotation)
  .addNode("command", async ({ messages }) => {
    const { id, text = "" } = messages.at(-1) ?? {};
    // This message has the command's id, so it replaces the command, as if the user had typed it.
    return { messages: new HumanMessage({ id, content: await expand(text) }) };
  })
  .addNode("agent", async ({ messages }) => ({ messages: await ask(messages, tools) }))
  .addNode("tools", new ToolNode(tools))
  .addConditionalEdges(START, ({ messages }) =>
    messages.at(-1)?.text.startsWith("/") ? "command" : "agent",
  )
  .addEdge("command", "agent")
  .addConditionalEdges("agent", toolsCondition, ["tools", END])
  .addEdge("tools", "agent")
  .compile();

say(`Ask about the handbook, or try one of these. Ctrl-D ends.
  /prompt answer_with_citations "How long does a refund take?"
  /resource handbook://refund-policy Who approves a refund of $300?`);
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
