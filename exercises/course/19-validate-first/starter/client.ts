import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { BaseMessageLike } from "@langchain/core/messages";
import { ChatOpenAI } from "@langchain/openai";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { callTool } from "./call.ts";

const client = new Client({ name: "minimal", version: "1.0.0" });
await client.connect(
  new StdioClientTransport({
    command: process.execPath,
    args: [fileURLToPath(new URL("start.js", import.meta.url)), "server.ts"],
  }),
);

const model = new ChatOpenAI({
  model: process.env.OPENAI_MODEL ?? "gpt-5.4-mini",
  // ChatOpenAI requires a key, even for a service that takes none.
  apiKey: process.env.OPENAI_API_KEY ?? (process.env.OPENAI_BASE_URL && "none"),
  maxRetries: 0,
});

const { tools } = await client.listTools();
const agent = model.bindTools(
  tools.map(({ name, description, inputSchema }) => ({
    type: "function",
    function: { name, description, parameters: inputSchema },
  })),
);

/** Answers one line: asks the model and runs its tool calls, until the model answers in words. */
async function answer(line: string): Promise<string> {
  const messages: BaseMessageLike[] = [{ role: "user", content: line }];
  for (let step = 0; step < 8; step++) {
    const reply = await agent.invoke(messages);
    if (!reply.tool_calls?.length) return reply.text;
    messages.push(reply);
    for (const { id, name, args } of reply.tool_calls) {
      const content = await callTool(client, tools, name, args).catch(String);
      messages.push({ role: "tool", tool_call_id: id, content });
    }
  }
  throw new Error("The model was still calling tools after 8 requests.");
}

process.stdout.write("you> ");
for await (const typed of createInterface({ input: process.stdin })) {
  const line = typed.trim();
  try {
    if (line) console.log(await answer(line));
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
  }
  process.stdout.write("you> ");
}

await client.close();
