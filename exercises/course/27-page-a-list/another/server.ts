// This answer sorts nothing. It remembers which orders a client has yet to see, and its cursor is a
// random key to that memory.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { ProtocolError, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const unseen = new Map<string, string[]>();

serveStdio(() => {
  const capabilities = { resources: {} };
  const server = new Server({ name: "orders", version: "1.0.0" }, { capabilities });

  server.setRequestHandler("resources/list", ({ params }) => {
    const ids =
      params?.cursor === undefined
        ? Object.keys(JSON.parse(readFileSync(process.env.ORDERS_FILE ?? "", "utf8")))
        : unseen.get(params.cursor);
    if (!ids) throw new ProtocolError(-32602, "List again from the start.");

    const resources = ids.slice(0, 20).map((name) => ({ name, uri: `delivery://orders/${name}` }));
    if (ids.length <= 20) return { resources };
    const nextCursor = randomUUID();
    unseen.set(nextCursor, ids.slice(20));
    return { resources, nextCursor };
  });

  return server;
});
