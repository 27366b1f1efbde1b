// This answer validates with zod, which can read a JSON Schema, and returns a refusal instead of
// throwing.
import type { Client, Tool } from "@modelcontextprotocol/client";
import * as z from "zod";

function problemWith(tools: Tool[], name: string, args: unknown): string | undefined {
  for (const tool of tools) {
    if (tool.name !== name) continue;
    const schema = z.fromJSONSchema(tool.inputSchema as z.core.JSONSchema.JSONSchema);
    const { error } = schema.safeParse(args);
    return error && z.prettifyError(error);
  }
  return `${name} is not one of ${tools.map((tool) => tool.name).join(", ")}.`;
}

export async function callTool(
  client: Client,
  tools: Tool[],
  name: string,
  args: Record<string, unknown>,
): Promise<string> {
  const problem = problemWith(tools, name, args);
  if (problem) return `Please correct this call.\n${problem}`;
  return JSON.stringify((await client.callTool({ name, arguments: args })).content);
}
