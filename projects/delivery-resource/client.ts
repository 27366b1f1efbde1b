// Starts the server as a child process, and turns its tools into LangChain's.
import { join } from "node:path";
import { MCPAdapter } from "@langchain/mcp-adapters";
import { isOffline } from "./offline.ts";

// An absolute path works from any folder. The server gets only the variables that it needs.
const args = [join(import.meta.dirname, "server.ts"), ...(isOffline ? ["offline"] : [])];
const env = { OPEN_METEO_URL: process.env.OPEN_METEO_URL ?? "" };

// The mode `legacy` connects with the `initialize` handshake, which our server's SDK expects.
export const adapter = new MCPAdapter({
  servers: { delivery: { command: process.execPath, args, env, mode: "legacy" } },
  prefixToolNameWithServerName: false,
});
export const tools = await adapter.listTools();
// Verbose errors tell the model which of its arguments was wrong.
for (const tool of tools) tool.verboseParsingErrors = true;
