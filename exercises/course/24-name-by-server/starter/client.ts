import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { BaseMessageLike } from "@langchain/core/messages";
import { ChatOpenAI } from "@langchain/openai";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createCatalog } from "./catalog.ts";

const { mcpServers } = JSON.parse(
  readFileSync(new URL("server_config.json", import.meta.url), "utf8"),
);
const servers = await Promise.all(
  Object.keys(mcpServers).map(async (name) => {
    const client = new Client({ name: "minimal", version: "1.0.0" });
    await client.connect(
      new StdioClientTransport({ ...mcpServers[name], cwd: import.meta.dirname }),
    );
    return { name, client, tools: (await client.listTools()).tools };
  }),
);

const model = new ChatOpenAI({
  model: process.env.OPENAI_MODEL ?? "gpt-5.4-mini",
  // ChatOpenAI requires a key, even for a service that takes none.
  apiKey: process.env.OPENAI_API_KEY ?? (process.env.OPENAI_BASE_URL && "none"),
  maxRetries: 0,
});

const catalog = createCatalog(servers);
const agent = model.bindTools(
  catalog.tools.map(({ name, description, inputSchema }) => ({
    type: "function",
    function: { name, description, parameters: inputSchema },
  })),
);

async function callTool(name: string, args: Record<string, unknown>): Promise<string> {
  const { content } = await catalog.call(name, args);
  return content.map((block) => (block.type === "text" ? block.text : "")).join("\n");
}

/** Answers one line: asks the model and runs its tool calls, until the model answers in words. */
async function answer(line: string): Promise<string> {
  const messages: BaseMessageLike[] = [{ role: "user", content: line }];
  for (let step = 0; step < 8; step++) {
    const reply = await agent.invoke(messages);
    if (!reply.tool_calls?.length) return reply.text;
    messages.push(reply);
    for (const { id, name, args } of reply.tool_calls) {
      const content = await callTool(name, args).catch(String);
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

for (const { client } of servers.toReversed()) await client.close();
