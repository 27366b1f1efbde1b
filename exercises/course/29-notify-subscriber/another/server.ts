// This answer uses the SDK's low-level API. A change is an event, and a subscription is a listener.
import { EventEmitter } from "node:events";
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const PREFIX = "delivery://orders/";
const orders: Record<string, unknown> = JSON.parse(process.env.ORDERS ?? "{}");

serveStdio(({ era }) => {
  const capabilities = { tools: {}, resources: { subscribe: true } };
  const server = new Server({ name: "orders", version: "1.0.0" }, { capabilities });
  const changes = new EventEmitter();
  const tell = (uri: string): Promise<void> =>
    server.notification({ method: "notifications/resources/updated", params: { uri } });

  if (era === "modern") changes.on("any", tell);
  server.setRequestHandler("resources/subscribe", ({ params: { uri } }) => {
    changes.off(uri, tell).on(uri, tell);
    return {};
  });
  server.setRequestHandler("resources/unsubscribe", ({ params: { uri } }) => {
    changes.off(uri, tell);
    return {};
  });

  server.setRequestHandler("resources/read", ({ params: { uri } }) => ({
    contents: [{ uri, text: String(orders[uri.slice(PREFIX.length)]) }],
  }));
  server.setRequestHandler("tools/list", () => ({
    tools: [{ name: "set_status", inputSchema: { type: "object" } }],
  }));
  server.setRequestHandler("tools/call", ({ params }) => {
    const { id, status } = params.arguments ?? {};
    if (orders[`${id}`] === status) return { content: [{ type: "text", text: "No change." }] };
    orders[`${id}`] = status;
    for (const event of ["any", PREFIX + id]) changes.emit(event, PREFIX + id);
    return { content: [{ type: "text", text: "Changed." }] };
  });

  return server;
});
