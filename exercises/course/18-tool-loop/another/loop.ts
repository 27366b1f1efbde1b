// This answer is recursive, and makes all the calls of one reply at the same time.
import { type BaseMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import type { ChatOpenAI } from "@langchain/openai";
import type { Client } from "@modelcontextprotocol/client";

type Agent = ReturnType<ChatOpenAI["bindTools"]>;

export function answer(line: string, agent: Agent, client: Client): Promise<string> {
  async function step(history: BaseMessage[], left: number): Promise<string> {
    const reply = await agent.invoke(history);
    const calls = reply.tool_calls ?? [];
    if (calls.length === 0) return reply.text;
    if (left === 1) throw new Error("Stopped at the limit of eight requests.");

    const results = calls.map(async ({ id = "", name, args }) => {
      const content = await client.callTool({ name, arguments: args }).then(
        (result) => result.content.filter((block) => block.type === "text"),
        (error: Error) => `The call failed: ${error.message}`,
      );
      return new ToolMessage({ tool_call_id: id, content });
    });
    return step([...history, reply, ...(await Promise.all(results))], left - 1);
  }
  return step([new HumanMessage(line)], 8);
}
