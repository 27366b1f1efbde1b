// A server with many tools, each of which makes up an id and a time: `many-tools.ts COUNT LIMIT`.
import { randomUUID } from "node:crypto";
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const [count = 0, limit = 0] = process.argv.slice(2).map(Number);

const tools = Array.from({ length: count }, (_, index) => ({
  name: `tool_${index}`,
  description: `Makes a record of kind ${index}, after another one.`,
  inputSchema: {
    type: "object" as const,
    properties: { after: { type: "string" }, page: { $ref: "#/$defs/page" } },
    $defs: { page: { type: "object", properties: { size: { type: "integer", maximum: limit } } } },
  },
}));

serveStdio(() => {
  const server = new Server(
    { name: "many-tools", version: "1.0.0" },
    { capabilities: { tools: {} } },
  );
  server.setRequestHandler("tools/list", () => ({ tools }));
  server.setRequestHandler("tools/call", ({ params }) => {
    const record = {
      id: randomUUID(),
      created: new Date().toISOString(),
      ...params.arguments,
      limit,
    };
    return { content: [{ type: "text", text: JSON.stringify(record) }], structuredContent: record };
  });
  return server;
});
