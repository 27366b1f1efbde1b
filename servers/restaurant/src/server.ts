import type { Role } from "@larkspur/server-kit";
import { McpServer } from "@modelcontextprotocol/server";
import { bookOrAsk } from "./ask.ts";
import { cancelled, listed } from "./format.ts";
import * as tools from "./tools.ts";

/** One tool does what the user asked for, in the user's own words: no ids, and no steps to chain. */
export function createServer(desk: tools.Desk, role: Role): McpServer {
  const server = new McpServer({ name: "restaurant", version: "0.3.0" });

  if (role === "admin") {
    server.registerTool(
      "book_restaurant",
      {
        description:
          "Book a table. Use it whenever the user wants one: it finds the restaurant, checks " +
          "that a table is free and books it, all in one call. If the time is taken, it offers " +
          "the nearest free ones. The restaurants are fictional.",
        inputSchema: tools.bookInput,
        outputSchema: tools.bookOutput,
        annotations: {
          readOnlyHint: false,
          destructiveHint: false,
          idempotentHint: true,
          openWorldHint: false,
        },
      },
      (input, context) => bookOrAsk(desk, input, server, context),
    );
  }

  registerListAndCancel(server, desk, role);
  return server;
}

/** The tools for bookings that exist, which the `granular` variant has too. */
export function registerListAndCancel(server: McpServer, desk: tools.Desk, role: Role): void {
  server.registerTool(
    "list_bookings",
    {
      description:
        "List the bookings from today on, or those of one day. Use it when the user asks what " +
        "is booked, or to find the confirmation code of a booking to cancel.",
      inputSchema: tools.listInput,
      outputSchema: tools.listOutput,
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async (input) => listed(await tools.listBookings(desk, input)),
  );

  if (role === "read-only") return;

  server.registerTool(
    "cancel_booking",
    {
      description:
        "Cancel one booking and free its table. Use it only when the user asks to cancel or " +
        "change a booking. If you don't have its code, call list_bookings first.",
      inputSchema: tools.cancelInput,
      outputSchema: tools.cancelOutput,
      annotations: {
        readOnlyHint: false,
        destructiveHint: true,
        idempotentHint: true,
        openWorldHint: false,
      },
    },
    async (input, { mcpReq }) => cancelled(await tools.cancelBooking(desk, input, mcpReq.signal)),
  );
}
