// A chat client as LangChain's own guides build it: `stock-client.ts STORE SERVER_ARGS…`.
// It prints one answer for each line, and keeps the thread in SQLite, or nowhere if STORE is empty.
import { createInterface } from "node:readline";
import { MCPAdapter } from "@langchain/mcp-adapters";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent } from "langchain";

const [store, ...args] = process.argv.slice(2);

const adapter = new MCPAdapter({ servers: { weather: { command: process.execPath, args } } });
const agent = createAgent({
  model: new ChatOpenAI({ model: "instant" }),
  tools: await adapter.listTools(),
  checkpointer: store
    ? (await import("@langchain/langgraph-checkpoint-sqlite")).SqliteSaver.fromConnString(store)
    : undefined,
});

for await (const content of createInterface({ input: process.stdin })) {
  const thread = { configurable: { thread_id: "bench" } };
  const { messages } = await agent.invoke({ messages: [{ role: "user", content }] }, thread);
  console.log(JSON.stringify({ type: "turn_end", text: messages.at(-1)?.text }));
}
await adapter.close();
