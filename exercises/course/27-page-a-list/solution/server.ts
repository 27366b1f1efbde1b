import { readFileSync } from "node:fs";
import {
  INVALID_PARAMS,
  ProtocolError,
  ResourceNotFoundError,
  Server,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

/** Each order's status, by its id. With no ORDERS_FILE, there are 45 sample orders. */
function readOrders(): Map<string, string> {
  const { ORDERS_FILE } = process.env;
  if (ORDERS_FILE) return new Map(Object.entries(JSON.parse(readFileSync(ORDERS_FILE, "utf8"))));
  return new Map(Array.from({ length: 45 }, (_, index) => [`A${101 + index}`, "Packed"]));
}

const uriOf = (id: string): string => `delivery://orders/${id}`;

const PAGE_SIZE = 20;
const MARK = "after:";

/** A cursor names the last id of its page. A position would shift when an earlier order goes. */
function lastIdIn(cursor: string): string {
  if (!cursor.startsWith(MARK)) throw new ProtocolError(INVALID_PARAMS, "Unknown cursor.");
  return cursor.slice(MARK.length);
}

// McpServer sends each list whole, so this uses the low-level Server.
function createServer(): Server {
  const capabilities = { resources: {} };
  const server = new Server({ name: "orders", version: "1.0.0" }, { capabilities });

  server.setRequestHandler("resources/list", ({ params }) => {
    const after = params?.cursor === undefined ? "" : lastIdIn(params.cursor);
    const ids = [...readOrders().keys()].sort();
    const rest = ids.filter((id) => id > after);
    const page = rest.slice(0, PAGE_SIZE);
    return {
      resources: page.map((id) => ({ uri: uriOf(id), name: id })),
      nextCursor: rest.length > PAGE_SIZE ? MARK + page.at(-1) : undefined,
    };
  });

  server.setRequestHandler("resources/read", ({ params: { uri } }) => {
    const text = readOrders().get(uri.replace(uriOf(""), ""));
    if (text === undefined) throw new ResourceNotFoundError(uri);
    return { contents: [{ uri, text }] };
  });

  return server;
}

serveStdio(createServer);
