// The chat. The graph asks the model and runs its tool calls, until the model answers in words.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { connect } from "./client.ts";
import { ask } from "./model.ts";
import { eachLine, say, show } from "./terminal.ts";

// The filesystem server is given only this folder, so that a model can't rewrite the config.
mkdirSync(join(import.meta.dirname, "scratch"), { recursive: true });
const config = process.env.SERVER_CONFIG || join(import.meta.dirname, "server_config.json");
const { tools, adapters } = await connect(config);

const graph = new StateGraph(MessagesAnnotation)
  .addNode("agent", async ({ messages }) => ({ messages: await ask(messages, tools) }))
  .addNode("tools", new ToolNode(tools))
  .addEdge(START, "agent")
  .addConditionalEdges("agent", toolsCondition, ["tools", END])
  .addEdge("tools", "agent")
  .compile();

say(`Tools: ${tools.map(({ name }) => name).join(", ") || "none"}`);
say('Try "Find two papers on quantum computing". Ctrl-D ends.');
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
for (const adapter of adapters.toReversed()) await adapter.close();
