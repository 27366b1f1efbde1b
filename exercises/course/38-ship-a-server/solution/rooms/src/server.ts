// This file and rooms.json are all that the answer changes in the project that `new` writes. To run
// it, move them aside, write that project, copy them into its src, and pack it.
import { readFileSync } from "node:fs";
import { McpServer, requireScopes } from "@modelcontextprotocol/server";
import * as z from "zod";
// The build bundles a file that is imported. One that is only read would be left behind.
import shipped from "./rooms.json" with { type: "json" };

const Rooms = z.array(z.object({ name: z.string(), seats: z.int() }));
const { ROOMS_FILE } = process.env;
const rooms = Rooms.parse(ROOMS_FILE ? JSON.parse(readFileSync(ROOMS_FILE, "utf8")) : shipped);

// Over HTTP, `createServer` runs for every request, so the bookings are kept outside it.
const bookings: { room: string; hour: number; by: string }[] = [];

export function createServer(): McpServer {
  const server = new McpServer({ name: "rooms", version: "0.1.0" });

  server.registerTool(
    "find_rooms",
    {
      description: "Find the meeting rooms that are large enough for a group, smallest first.",
      inputSchema: z.object({ people: z.int().min(1).describe("How many people need a seat") }),
      outputSchema: z.object({ rooms: Rooms }),
      annotations: { readOnlyHint: true },
    },
    ({ people }) => {
      const found = rooms.filter(({ seats }) => seats >= people).sort((a, b) => a.seats - b.seats);
      const text = found.map(({ name, seats }) => `${name} has ${seats} seats.`).join("\n");
      return {
        content: [{ type: "text", text: text || "No room is large enough." }],
        structuredContent: { rooms: found },
      };
    },
  );

  server.registerTool(
    "book_room",
    {
      description: "Book a meeting room for one hour, in the user's name.",
      inputSchema: z.object({
        room: z.string().describe("The room's name, as find_rooms gives it"),
        hour: z.int().min(8).max(17).describe("When it begins, on the 24-hour clock"),
      }),
      annotations: { destructiveHint: false },
      scopeChallenge: requireScopes("mcp:write"),
    },
    ({ room, hour }, ctx) => {
      if (!rooms.some(({ name }) => name === room))
        throw new Error(`There is no room named ${room}. find_rooms lists them.`);
      if (bookings.some((each) => each.room === room && each.hour === hour))
        throw new Error(`${room} is taken at ${hour}:00. Try another room or hour.`);

      // The name comes from the token, since a model could put any name in an argument.
      const by = String(ctx.http?.authInfo?.extra?.sub ?? "local");
      bookings.push({ room, hour, by });
      return { content: [{ type: "text", text: `Booked ${room} at ${hour}:00.` }] };
    },
  );

  const mimeType = "application/json";
  server.registerResource(
    "bookings",
    "rooms://bookings",
    { description: "Who has booked which room, and when", mimeType },
    (uri) => ({ contents: [{ uri: uri.href, mimeType, text: JSON.stringify(bookings) }] }),
  );

  return server;
}
