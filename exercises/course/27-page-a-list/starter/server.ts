import { readFileSync } from "node:fs";
import { ResourceNotFoundError, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

/** Each order's status, by its id. With no ORDERS_FILE, there are 45 sample orders. */
function readOrders(): Map<string, string> {
  const { ORDERS_FILE } = process.env;
  if (ORDERS_FILE) return new Map(Object.entries(JSON.parse(readFileSync(ORDERS_FILE, "utf8"))));
  return new Map(Array.from({ length: 45 }, (_, index) => [`A${101 + index}`, "Packed"]));
}

const uriOf = (id: string): string => `delivery://orders/${id}`;

// McpServer sends each list whole, so this uses the low-level Server.
function createServer(): Server {
  const capabilities = { resources: {} };
  const server = new Server({ name: "orders", version: "1.0.0" }, { capabilities });

  server.setRequestHandler("resources/list", () => {
    const ids = [...readOrders().keys()];
    return { resources: ids.map((id) => ({ uri: uriOf(id), name: id })) };
  });

  server.setRequestHandler("resources/read", ({ params: { uri } }) => {
    const text = readOrders().get(uri.replace(uriOf(""), ""));
    if (text === undefined) throw new ResourceNotFoundError(uri);
    return { contents: [{ uri, text }] };
  });

  return server;
}

serveStdio(createServer);
