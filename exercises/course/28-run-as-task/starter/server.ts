import { setTimeout as sleep } from "node:timers/promises";
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

/** Has the warehouse do one step, and gives its answer. With no WAREHOUSE_URL, it only pretends to. */
async function warehouse(step: "pack" | "dispatch", id: string): Promise<string> {
  const { WAREHOUSE_URL } = process.env;
  if (!WAREHOUSE_URL) return sleep(2000, "TRACK-1");
  const url = `${WAREHOUSE_URL}/${step}?id=${encodeURIComponent(id)}`;
  const response = await fetch(url, { method: "POST" });
  const answer = String(await response.json());
  if (!response.ok) throw new Error(answer);
  return answer;
}

async function ship(id: string, signal: AbortSignal): Promise<CallToolResult> {
  await warehouse("pack", id);
  signal.throwIfAborted();
  const code = await warehouse("dispatch", id);
  return { content: [{ type: "text", text: `Order ${id} has the tracking code ${code}.` }] };
}

function createServer(): McpServer {
  const server = new McpServer({ name: "shipping", version: "1.0.0" });

  server.registerTool(
    "ship_order",
    { description: "Pack and dispatch an order.", inputSchema: z.object({ id: z.string() }) },
    ({ id }, context) => ship(id, context.mcpReq.signal),
  );

  return server;
}

serveStdio(createServer);
