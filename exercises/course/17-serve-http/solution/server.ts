import http from "node:http";
import { hostHeaderValidation, originValidation, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";

function createServer(): McpServer {
  const server = new McpServer({ name: "greeter", version: "1.0.0" });

  server.registerTool(
    "greet",
    { description: "Greet someone by name.", inputSchema: z.object({ name: z.string() }) },
    ({ name }) => ({ content: [{ type: "text", text: `Hello, ${name}!` }] }),
  );

  return server;
}

const { PORT = "3000", ALLOWED_HOST } = process.env;
const names = ["localhost", "127.0.0.1", ...(ALLOWED_HOST ? [ALLOWED_HOST] : [])];
const guards = [hostHeaderValidation(names), originValidation(names)];
const serveMcp = toNodeHandler(createMcpHandler(createServer));

http
  .createServer(async (request, response) => {
    // Each guard checks a header, and sends the 403 itself if it refuses the request.
    if (!guards.every((allows) => allows(request, response))) return;
    if (request.url?.split("?")[0] === "/mcp") await serveMcp(request, response);
    else response.writeHead(404).end("MCP is at /mcp.");
  })
  // With no address, Node would listen on every network that the machine is on.
  .listen(Number(PORT), "127.0.0.1");
