// The chat. A graph routes each line: `/prompt` to the server first, anything else to the agent.
import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { adapter, tools } from "./client.ts";
import { ask } from "./model.ts";
import { promptText } from "./prompt.ts";
import { eachLine, say, show } from "./terminal.ts";

const graph = new StateGraph(MessagesAnnotation)
  .addNode("get_prompt", async ({ messages }) => {
    const { id, text = "" } = messages.at(-1) ?? {};
    // This message has the command's id, so it replaces the command, as if the user had typed it.
    return { messages: new HumanMessage({ id, content: await promptText(text) }) };
  })
  .addNode("agent", async ({ messages }) => ({ messages: await ask(messages, tools) }))
  .addNode("tools", new ToolNode(tools))
  .addConditionalEdges(START, ({ messages }) =>
    messages.at(-1)?.text.startsWith("/prompt") ? "get_prompt" : "agent",
  )
  .addEdge("get_prompt", "agent")
  .addConditionalEdges("agent", toolsCondition, ["tools", END])
  .addEdge("tools", "agent")
  .compile();

say('Ask about the weather, or try /prompt compare_weather_prompt "New York" Paris. Ctrl-D ends.');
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
