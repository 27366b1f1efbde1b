import {
  type McpRequestContext,
  McpServer,
  ResourceNotFoundError,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

/** Each order's status, by its id. */
const orders = new Map<string, string>(
  Object.entries(JSON.parse(process.env.ORDERS ?? '{ "10584": "Packed" }')),
);

function createServer({ era }: McpRequestContext): McpServer {
  const capabilities = { resources: { subscribe: true } };
  const server = new McpServer({ name: "orders", version: "1.0.0" }, { capabilities });

  // The SDK keeps a modern client's subscriptions. An older client's are ours to keep.
  const subscribed = new Set<string>();
  server.server.setRequestHandler("resources/subscribe", ({ params }) => {
    subscribed.add(params.uri);
    return {};
  });
  server.server.setRequestHandler("resources/unsubscribe", ({ params }) => {
    subscribed.delete(params.uri);
    return {};
  });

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
      const hasChanged = orders.get(id) !== status;
      orders.set(id, status);
      const uri = `delivery://orders/${id}`;
      if (hasChanged && (era === "modern" || subscribed.has(uri)))
        await server.server.sendResourceUpdated({ uri });
      return { content: [{ type: "text", text: `Order ${id}: ${status}` }] };
    },
  );

  return server;
}

serveStdio(createServer);
