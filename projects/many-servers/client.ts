// Connects to each server of a config file, and gathers their tools under names that can't clash.
import { dirname } from "node:path";
import type { StructuredTool } from "@langchain/core/tools";
import { MCPAdapter } from "@langchain/mcp-adapters";
import * as z from "zod";
import { say } from "./terminal.ts";
import { readText } from "./text.ts";

const Entry = z.strictObject({
  type: z.literal("stdio").optional(),
  command: z.string(),
  args: z.array(z.string()).default([]),
  env: z.record(z.string(), z.string()).optional(),
});
const Config = z.object({ mcpServers: z.record(z.string(), z.unknown()) });

export async function connect(
  file: string,
): Promise<{ tools: StructuredTool[]; adapters: MCPAdapter[] }> {
  const tools: StructuredTool[] = [];
  const adapters: MCPAdapter[] = [];

  for (const [name, rawEntry] of Object.entries(readConfig(file).mcpServers)) {
    say(`Starting ${name}…`);
    try {
      const { type: _type, ...entry } = Entry.parse(rawEntry);
      // Paths start at the config's folder. A server gets the variables that it needs, and no key.
      const env = { ARXIV_URL: process.env.ARXIV_URL ?? "", ...entry.env };
      const server = { ...entry, env, cwd: dirname(file), mode: "legacy" as const };
      const adapter = new MCPAdapter({ servers: { [name]: server } });
      adapters.push(adapter);

      // Each tool is named SERVER_TOOL and keeps its connection, so a call reaches the right
      // server.
      for (const tool of await adapter.listTools()) {
        tool.name = tool.name.replace(/[^\w-]/g, "_").slice(0, 60); // OpenAI's rule for names
        while (tools.some((other) => other.name === tool.name)) tool.name += "_";
        tool.verboseParsingErrors = true; // Tells the model which argument was wrong
        tools.push(tool);
      }
    } catch (error) {
      say(`Going on without ${name}. ${reason(error)}`);
    }
  }
  return { tools, adapters };
}

function readConfig(file: string): z.infer<typeof Config> {
  try {
    return Config.parse(JSON.parse(readText(file)));
  } catch (error) {
    say(`Fix ${file}, which must be JSON with "mcpServers". ${reason(error)}`);
    process.exit(1);
  }
}

function reason(error: unknown): string {
  return error instanceof z.ZodError ? z.prettifyError(error) : String(error);
}
