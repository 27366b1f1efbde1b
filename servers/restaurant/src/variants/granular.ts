// This variant shows why one workflow tool beats three small ones. It splits `book_restaurant` as a
// REST API would. The descriptions are as clear as the default's, but a booking takes three calls
// in the right order, and the model must carry an opaque id from each to the next.
import type { Role } from "@larkspur/server-kit";
import { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { formatDate } from "../dates.ts";
import { date, guestName, newBooking, partySize, time } from "../fields.ts";
import { booked, result } from "../format.ts";
import { registerListAndCancel } from "../server.ts";
import * as steps from "../steps.ts";
import type { Desk } from "../tools.ts";

const id = z.string().trim().max(100);

export function createServer(desk: Desk, role: Role): McpServer {
  const server = new McpServer({ name: "restaurant", version: "0.3.0" });

  server.registerTool(
    "list_restaurants",
    {
      description:
        "List the restaurants, which are fictional. Use it first when the user wants a table, " +
        "to get the restaurant_id for check_availability.",
      outputSchema: z.object({
        restaurants: z.array(
          z.object({
            restaurant_id: z.string(),
            name: z.string(),
            cuisine: z.string(),
            hours: z.string(),
            largest_party: z.int(),
          }),
        ),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    () => {
      const found = steps.listRestaurants();
      const lines = found.restaurants.map(
        ({ restaurant_id, name, cuisine, hours, largest_party }) =>
          `${restaurant_id}: ${name} (${cuisine}), up to ${largest_party} people, ${hours}`,
      );
      return result(lines.join("\n"), found);
    },
  );

  server.registerTool(
    "check_availability",
    {
      description:
        "Check that a table is free. Use it before create_booking, to get the slot_id. If the " +
        "time is taken, it gives the nearest free ones. It books nothing.",
      inputSchema: z.object({
        restaurant_id: id.describe("From list_restaurants"),
        date,
        time,
        party_size: partySize,
      }),
      outputSchema: z.object({
        date: z.string().describe("YYYY-MM-DD"),
        reason: z.string().optional().describe("Why the time is not free, if it is not"),
        slots: z
          .array(z.object({ slot_id: z.string(), time: z.string() }))
          .describe("The time that was asked for, or else the nearest free ones"),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async (input) => {
      const found = await steps.checkAvailability(desk, input);
      const slots = found.slots.map(({ slot_id, time }) => `${time} (slot_id ${slot_id})`);
      const free = `Free on ${formatDate(found.date)}: ${slots.join(", ") || "nothing"}.`;
      return result(found.reason ? `${found.reason} ${free}` : free, found);
    },
  );

  if (role === "admin") {
    server.registerTool(
      "create_booking",
      {
        description: "Book a table. Use it once check_availability has given you a slot_id.",
        inputSchema: z.object({
          slot_id: id.describe(
            "From check_availability. It stands for a restaurant and a time of day.",
          ),
          date,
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
      async (input, { mcpReq }) => booked(await steps.createBooking(desk, input, mcpReq.signal)),
    );
  }

  registerListAndCancel(server, desk, role);
  return server;
}
