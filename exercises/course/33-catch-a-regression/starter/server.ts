import { randomUUID } from "node:crypto";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const byCopies = z.object({ copies: z.int().min(1) });
const byId = z.object({ id: z.string() });
const orders = new Map<string, { id: string; copies: number; status: string }>();

function reply(text: string, data: Record<string, unknown>) {
  return { content: [{ type: "text" as const, text }], structuredContent: data };
}

function find(id: string) {
  const order = orders.get(id);
  if (!order) throw new Error(`There is no order ${id}.`);
  return order;
}

function createServer(): McpServer {
  const server = new McpServer({ name: "shop", version: "1.0.0" });
  const annotations = { readOnlyHint: true };

  server.registerTool(
    "quote",
    { description: "Get the price of some copies.", inputSchema: byCopies, annotations },
    ({ copies }) => {
      const total = (copies * 12 * (copies >= 10 ? 90 : 100)) / 100;
      return reply(`${copies} copies cost ${total}.`, { total });
    },
  );

  server.registerTool(
    "place_order",
    { description: "Order some copies.", inputSchema: byCopies },
    ({ copies }) => {
      if (copies > 50) throw new Error("An order can have at most 50 copies.");
      const order = { id: randomUUID(), copies, status: "open" };
      orders.set(order.id, order);
      return reply(`Placed the order ${order.id}.`, order);
    },
  );

  server.registerTool(
    "cancel_order",
    { description: "Cancel an order.", inputSchema: byId },
    ({ id }) => {
      const order = { ...find(id), status: "cancelled" };
      orders.set(id, order);
      return reply("The order is cancelled.", order);
    },
  );

  server.registerTool(
    "get_order",
    { description: "Look up an order.", inputSchema: byId, annotations },
    ({ id }) => reply(`The order is ${find(id).status}.`, find(id)),
  );

  return server;
}

serveStdio(createServer);
