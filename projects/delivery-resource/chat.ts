// The chat. A graph routes each line: `/resource` to the server, anything else to the agent.
import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { END, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { adapter, tools } from "./client.ts";
import { ask } from "./model.ts";
import { eachLine, say, show } from "./terminal.ts";

const graph = new StateGraph(MessagesAnnotation)
  .addNode("read_resource", async ({ messages }) => {
    const { id, text = "" } = messages.at(-1) ?? {};
    const [, uri, extra] = text.split(/\s+/);
    if (!uri || extra) throw new Error("Give just a URI: /resource file://delivery_log");
    const contents = await adapter.readResource("delivery", uri);
    const content = `${uri}:\n${contents.map((each) => ("text" in each ? each.text : "")).join("\n")}`;
    // A message with the same id replaces the old one, so the resource replaces the typed command.
    return {
      messages: [new HumanMessage({ id, content }), new AIMessage("What shall I do with it?")],
    };
  })
  .addNode("agent", async ({ messages }) => ({ messages: [await ask(messages, tools)] }))
  .addNode("tools", new ToolNode(tools))
  .addConditionalEdges(START, ({ messages }) =>
    messages.at(-1)?.text.startsWith("/resource") ? "read_resource" : "agent",
  )
  .addConditionalEdges("agent", toolsCondition, ["tools", END])
  .addEdge("tools", "agent")
  // The checkpointer keeps the thread's messages, so a resource is read once and stays.
  .compile({ checkpointer: new MemorySaver() });

say("Try /resource file://delivery_log, and then ask which order is delayed. Ctrl-D ends.");
const thread = { configurable: { thread_id: "chat" } };
let checkpoint = await graph.updateState(thread, { messages: [] }, "read_resource");

await eachLine(async (line) => {
  // Each node that runs is one step, so recursionLimit stops a model that keeps calling tools.
  const options = { ...checkpoint, recursionLimit: 16 };
  for await (const step of await graph.stream({ messages: new HumanMessage(line) }, options)) {
    for (const { messages } of Object.values(step)) (messages as BaseMessage[]).forEach(show);
  }
  // The next turn starts from this checkpoint. A failed turn never gets here, and so is dropped: a
  // model refuses a history in which a tool call has no result.
  checkpoint = (await graph.getState(thread)).config;
});
await adapter.close();
