import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Command, INTERRUPT, isInterrupted } from "@langchain/langgraph";
import { loadMcpTools } from "@langchain/mcp-adapters";
import { ChatOpenAI } from "@langchain/openai";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createGraph } from "./graph.ts";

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

// Any server can claim what it likes of a tool, so use its hints only if you trust the server.
const { tools } = await client.listTools();
const namesOf = (some: typeof tools): Set<string> => new Set(some.map(({ name }) => name));
const graph = createGraph(model, await loadMcpTools("desk", client), {
  readOnly: namesOf(tools.filter(({ annotations }) => annotations?.readOnlyHint)),
  allowed: new Set((process.env.ALWAYS_ALLOW ?? "save_note").split(",")),
  untrusted: namesOf(tools.filter(({ annotations }) => annotations?.openWorldHint !== false)),
});
let thread = 1;

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

async function ask(question: string): Promise<string | undefined> {
  process.stdout.write(question);
  const { value, done } = await lines.next();
  return done ? undefined : value.trim();
}

async function answer(line: string): Promise<string> {
  const config = { configurable: { thread_id: `${thread}` } };
  let state = await graph.invoke({ messages: [{ role: "user", content: line }] }, config);

  while (isInterrupted<{ name: string; args: unknown }>(state) && state[INTERRUPT][0]) {
    const { id = "", value } = state[INTERRUPT][0];
    const typed = await ask(`Allow ${value?.name} ${JSON.stringify(value?.args)}? (yes/no) `);
    const approved = /^y(es)?$/i.test(typed ?? "");
    state = await graph.invoke(new Command({ resume: { [id]: { approved } } }), config);
  }
  return state.messages.at(-1)?.text ?? "";
}

for (let line = await ask("you> "); line !== undefined; line = await ask("you> ")) {
  try {
    if (line === "/new") thread++;
    else if (line) console.log(await answer(line));
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
  }
}

await client.close();
