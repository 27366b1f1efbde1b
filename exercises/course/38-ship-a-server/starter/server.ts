// The prototype. It works for its author, in this folder. The checker does not run it.
import { readFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const rooms: { name: string; seats: number }[] = JSON.parse(readFileSync("rooms.json", "utf8"));

function createServer(): McpServer {
  const server = new McpServer({ name: "rooms", version: "0.0.1" });

  server.registerTool(
    "find_rooms",
    { inputSchema: z.object({ people: z.number() }) },
    ({ people }) => {
      const names = rooms.filter(({ seats }) => seats >= people).map(({ name }) => name);
      return { content: [{ type: "text", text: names.join(", ") }] };
    },
  );

  return server;
}

serveStdio(createServer);
