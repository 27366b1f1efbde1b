import type { BaseMessageLike } from "@langchain/core/messages";
import type { ChatOpenAI } from "@langchain/openai";
import type { Client } from "@modelcontextprotocol/client";

/** The model, which has been told of the server's tools. */
type Agent = ReturnType<ChatOpenAI["bindTools"]>;

const MAX_REQUESTS = 8;

/** Answers one line from the user. If it throws, the user sees the error. */
export async function answer(line: string, agent: Agent, client: Client): Promise<string> {
  const messages: BaseMessageLike[] = [{ role: "user", content: line }];

  for (let request = 1; request <= MAX_REQUESTS; request++) {
    const reply = await agent.invoke(messages);
    if (!reply.tool_calls?.length) return reply.text;

    // Add the reply first: a model service refuses a tool message that does not follow its call.
    messages.push(reply);
    for (const { id, name, args } of reply.tool_calls) {
      messages.push({ role: "tool", tool_call_id: id, content: await call(client, name, args) });
    }
  }
  throw new Error(`The model was still calling tools after ${MAX_REQUESTS} requests.`);
}

async function call(client: Client, name: string, args: Record<string, unknown>): Promise<string> {
  try {
    const { content } = await client.callTool({ name, arguments: args });
    return content.map((block) => (block.type === "text" ? block.text : "")).join("\n");
  } catch (error) {
    return String(error);
  }
}
