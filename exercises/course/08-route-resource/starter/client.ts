import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { ChatOpenAI } from "@langchain/openai";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { route } from "./route.ts";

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

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

async function ask(question: string): Promise<string | undefined> {
  process.stdout.write(question);
  const { value, done } = await lines.next();
  return done ? undefined : value.trim();
}

for (let line = await ask("you> "); line !== undefined; line = await ask("you> ")) {
  if (!line) continue;
  try {
    const reply = await model.invoke([{ role: "user", content: await route(line, client, ask) }]);
    console.log(reply.text);
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
  }
}

await client.close();
