import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { loadMcpTools } from "@langchain/mcp-adapters";
import { ChatOpenAI } from "@langchain/openai";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createChat } from "./chat.ts";

const client = new Client({ name: "minimal", version: "1.0.0" });
await client.connect(
  new StdioClientTransport({
    command: process.execPath,
    args: [fileURLToPath(new URL("start.js", import.meta.url)), "server.ts"],
    env: { ORDERS: process.env.ORDERS ?? '{"10583": "Delivered to San Diego"}' },
  }),
);

const model = new ChatOpenAI({
  model: process.env.OPENAI_MODEL ?? "gpt-5.4-mini",
  // ChatOpenAI requires a key, even for a service that takes none.
  apiKey: process.env.OPENAI_API_KEY ?? (process.env.OPENAI_BASE_URL && "none"),
  maxRetries: 0,
});

const chat = createChat(model, await loadMcpTools("orders", client));

process.stdout.write("you> ");
for await (const typed of createInterface({ input: process.stdin })) {
  const line = typed.trim();
  try {
    if (line === "/new") chat.startOver();
    else if (line) console.log(await chat.say(line));
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
  }
  process.stdout.write("you> ");
}

await client.close();
