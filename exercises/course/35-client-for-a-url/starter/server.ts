import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

function createServer(): McpServer {
  const server = new McpServer({ name: "clock", version: "1.0.0" });

  server.registerTool("today", { description: "Get today's date." }, () => ({
    content: [{ type: "text", text: new Date().toDateString() }],
  }));

  return server;
}

serveStdio(createServer);
