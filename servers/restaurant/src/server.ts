import type { Role } from "@larkspur/server-kit";
import { McpServer, type McpServerOptions } from "@modelcontextprotocol/server";
import * as z from "zod";
import { bookOrAsk } from "./ask.ts";
import { booking, date, guestName, newBooking, partySize, shortText, time } from "./fields.ts";
import { cancelled, listed } from "./format.ts";
import { DIRECTORY } from "./restaurants.ts";
import { cancelBooking, type Desk, listBookings } from "./tools.ts";

/** A booking takes one call, in the user's own words. The model has no ids to look up first. */
export function createServer(desk: Desk, role: Role, options?: McpServerOptions): McpServer {
  const server = new McpServer({ name: "restaurant", version: "0.3.0" }, options);

  if (role === "admin") {
    server.registerTool(
      "book_restaurant",
      {
        description:
          "Book a table. Use it whenever the user wants one: it finds the restaurant, checks " +
          "that a table is free and books it, all in one call. If the time is taken, it offers " +
          "the nearest free ones. The restaurants are fictional.",
        inputSchema: z.object({
          restaurant: shortText.describe(
            `A restaurant's name, or a cuisine. There are: ${DIRECTORY}.`,
          ),
          date,
          time,
          party_size: partySize,
          guest_name: guestName,
        }),
        outputSchema: newBooking,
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

/** Adds the tools that list and cancel bookings. The `granular` variant has them too. */
export function registerListAndCancel(server: McpServer, desk: Desk, role: Role): void {
  server.registerTool(
    "list_bookings",
    {
      description:
        "List the bookings from today on, or those of one day. Use it when the user asks what " +
        "is booked, or to find the confirmation code of a booking to cancel.",
      inputSchema: z.object({
        guest_name: shortText.optional().describe("Only this guest's. Part of the name will do."),
        restaurant: shortText
          .optional()
          .describe("Only at this restaurant, or those of this cuisine"),
        date: shortText
          .optional()
          .describe("Only on this day: YYYY-MM-DD, today, tomorrow or a weekday"),
      }),
      outputSchema: z.object({
        bookings: z.array(booking).describe("Earliest first"),
        more: z.boolean().describe("Whether more bookings match than were returned"),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async (input) => listed(await listBookings(desk, input)),
  );

  if (role === "read-only") return;

  server.registerTool(
    "cancel_booking",
    {
      description:
        "Cancel one booking and free its table. Use it only when the user asks to cancel or " +
        "change a booking. If you don't have its code, call list_bookings first.",
      inputSchema: z.object({
        confirmation_code: shortText.describe("The booking's code, such as KUMO-101"),
      }),
      outputSchema: booking.extend({
        already_cancelled: z.boolean().describe("Whether an earlier call had cancelled it"),
      }),
      annotations: {
        readOnlyHint: false,
        destructiveHint: true,
        idempotentHint: true,
        openWorldHint: false,
      },
    },
    async (input, { mcpReq }) => cancelled(await cancelBooking(desk, input, mcpReq.signal)),
  );
}
