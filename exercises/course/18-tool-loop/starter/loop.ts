import type { BaseMessageLike } from "@langchain/core/messages";
import type { ChatOpenAI } from "@langchain/openai";
import type { Client } from "@modelcontextprotocol/client";

/** The model, which has been told of the server's tools. */
type Agent = ReturnType<ChatOpenAI["bindTools"]>;

/** Answers one line from the user. If it throws, the user sees the error. */
export async function answer(line: string, agent: Agent, _client: Client): Promise<string> {
  const messages: BaseMessageLike[] = [{ role: "user", content: line }];
  const reply = await agent.invoke(messages);
  return reply.text;
}
