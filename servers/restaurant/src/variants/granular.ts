// Teaches: one workflow tool beats three small ones. Here `book_restaurant` is split as a REST API
// would split it. The descriptions are as clear as the default's, but a booking takes three calls in
// the right order, and the model must carry an opaque id from each to the next.
import type { Role } from "@larkspur/server-kit";
import { McpServer } from "@modelcontextprotocol/server";
import { formatDate } from "../dates.ts";
import { booked, result } from "../format.ts";
import { registerListAndCancel } from "../server.ts";
import * as steps from "../steps.ts";
import { bookOutput, type Desk } from "../tools.ts";

export function createServer(desk: Desk, role: Role): McpServer {
  const server = new McpServer({ name: "restaurant", version: "0.3.0" });

  server.registerTool(
    "list_restaurants",
    {
      description:
        "List the restaurants, which are fictional. Use it first when the user wants a table, " +
        "to get the restaurant_id for check_availability.",
      outputSchema: steps.restaurantsOutput,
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
      inputSchema: steps.checkInput,
      outputSchema: steps.checkOutput,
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
        inputSchema: steps.createInput,
        outputSchema: bookOutput,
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
