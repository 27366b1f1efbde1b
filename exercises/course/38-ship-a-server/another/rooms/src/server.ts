// This answer has its rooms in its code, reads ROOMS_FILE at each call, and does not offer book_room
// to a caller who may not use it.
import { readFile } from "node:fs/promises";
import { McpServer, type McpServerFactory } from "@modelcontextprotocol/server";
import * as z from "zod";

const SEATS = { Booth: 2, Library: 8, Atrium: 30 };
const diary = new Map<string, object>();
const say = (text: string, isError = false) => ({
  content: [{ type: "text" as const, text }],
  isError,
});

async function readRooms(): Promise<{ name: string; seats: number }[]> {
  const file = process.env.ROOMS_FILE;
  if (file) return JSON.parse(await readFile(file, "utf8"));
  return Object.entries(SEATS).map(([name, seats]) => ({ seats, name }));
}

export const createServer: McpServerFactory = ({ authInfo }) => {
  const server = new McpServer({ name: "office", version: "1.0.0" });

  server.registerResource("diary", "rooms://bookings", {}, ({ href }) => ({
    contents: [{ uri: href, text: JSON.stringify([...diary.values()], null, 2) }],
  }));

  server.registerTool(
    "find_rooms",
    {
      description: "List the rooms that a group fits in.",
      inputSchema: z.object({ people: z.int().positive().describe("The size of the group") }),
      annotations: { readOnlyHint: true },
    },
    async ({ people }) => {
      const bySize = (await readRooms()).sort((a, b) => a.seats - b.seats);
      const rooms = bySize.filter(({ seats }) => people <= seats);
      return { ...say(JSON.stringify(rooms)), structuredContent: { rooms } };
    },
  );

  if (authInfo && !authInfo.scopes.includes("mcp:write")) return server;

  server.registerTool(
    "book_room",
    {
      description: "Reserve a room for an hour.",
      inputSchema: z.object({
        room: z.string().describe("Which room"),
        hour: z.literal([8, 9, 10, 11, 12, 13, 14, 15, 16, 17]).describe("The hour of the day"),
      }),
    },
    async ({ room, hour }) => {
      const exists = (await readRooms()).some(({ name }) => name === room);
      const slot = `${room} at ${hour}`;
      if (!exists || diary.has(slot)) return say(`${slot} is not to be had.`, true);
      diary.set(slot, { by: authInfo?.extra?.sub ?? "local", hour, room });
      return say(`${slot} is yours.`);
    },
  );
  return server;
};
