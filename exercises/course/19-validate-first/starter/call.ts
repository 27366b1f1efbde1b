import type { Client, Tool } from "@modelcontextprotocol/client";

/** Runs one of the model's tool calls. The model gets the returned text, or the thrown error. */
export async function callTool(
  client: Client,
  _tools: Tool[],
  name: string,
  args: Record<string, unknown>,
): Promise<string> {
  const { content } = await client.callTool({ name, arguments: args });
  return content.map((block) => (block.type === "text" ? block.text : "")).join("\n");
}
