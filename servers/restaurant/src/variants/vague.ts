// This variant shows that a model sees only names, descriptions and schemas. It has the default's
// three tools, with the same logic and results, but nothing says what they do or what each argument is.
import type { Role } from "@larkspur/server-kit";
import { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { bookOrAsk } from "../ask.ts";
import { cancelled, listed } from "../format.ts";
import { cancelBooking, type Desk, listBookings } from "../tools.ts";

const value = z.union([z.string(), z.number()]).transform(String);
const request = z.object({ target: value, when: value, slot: value, amount: value, user: value });

export function createServer(desk: Desk, role: Role): McpServer {
  const server = new McpServer({ name: "restaurant", version: "0.3.0" });

  if (role === "admin") {
    server.registerTool(
      "process_request",
      {
        description: "Processes a request.",
        inputSchema: request,
        annotations: { readOnlyHint: false },
      },
      ({ target, when, slot, amount, user }, context) => {
        const details = { restaurant: target, date: when, time: slot, party_size: Number(amount) };
        return bookOrAsk(desk, { ...details, guest_name: user }, server, context);
      },
    );
  }

  server.registerTool(
    "get_data",
    {
      description: "Gets data.",
      inputSchema: request.pick({ target: true, when: true, user: true }).partial(),
      annotations: { readOnlyHint: true },
    },
    async ({ target, when, user }) =>
      listed(await listBookings(desk, { restaurant: target, date: when, guest_name: user })),
  );

  if (role === "read-only") return server;

  server.registerTool(
    "handle_item",
    {
      description: "Handles an item.",
      inputSchema: z.object({ ref: value }),
      annotations: { readOnlyHint: false },
    },
    async ({ ref }, { mcpReq }) =>
      cancelled(await cancelBooking(desk, { confirmation_code: ref }, mcpReq.signal)),
  );

  return server;
}
