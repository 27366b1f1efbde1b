import { McpServer, ResourceNotFoundError, ResourceTemplate } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

/** Each order's status, by its id. */
const orders = new Map<string, string>(
  Object.entries(JSON.parse(process.env.ORDERS ?? '{ "10584": "Packed" }')),
);

function createServer(): McpServer {
  const server = new McpServer({ name: "orders", version: "1.0.0" });

  server.registerResource(
    "order",
    new ResourceTemplate("delivery://orders/{id}", { list: undefined }),
    { mimeType: "text/plain" },
    ({ href }, { id }) => {
      const text = orders.get(String(id));
      if (text === undefined) throw new ResourceNotFoundError(href);
      return { contents: [{ uri: href, text }] };
    },
  );

  server.registerTool(
    "set_status",
    {
      description: "Record an order's status.",
      inputSchema: z.object({ id: z.string(), status: z.string() }),
    },
    async ({ id, status }) => {
      orders.set(id, status);
      return { content: [{ type: "text", text: `Order ${id}: ${status}` }] };
    },
  );

  return server;
}

serveStdio(createServer);
