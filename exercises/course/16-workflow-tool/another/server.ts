// This answer keeps one set of free tables, books the last that fits, and returns isError with
// JSON.
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const restaurants: { name: string; cuisine: string; free: string[] }[] = JSON.parse(
  process.env.RESTAURANTS ?? "[]",
);
const cuisines = restaurants.map(({ cuisine }) => cuisine);
const tables = new Set(
  restaurants.flatMap(({ name, cuisine, free }) => free.map((time) => ({ name, cuisine, time }))),
);

function result(value: object, isError: boolean): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(value) }], isError };
}

serveStdio(() => {
  const server = new McpServer({ name: "restaurant", version: "1.0.0" });

  server.registerTool(
    "book_restaurant",
    {
      description: "Reserve a table.",
      inputSchema: z.object({ guest: z.string(), cuisine: z.string(), time: z.string() }),
    },
    ({ guest, cuisine, time }) => {
      if (!cuisines.includes(cuisine)) return result({ tryCuisines: cuisines }, true);
      const free = [...tables].filter((table) => table.cuisine === cuisine);
      const table = free.findLast((each) => each.time === time);
      if (!table) return result({ tryTables: free }, true);
      tables.delete(table);
      return result({ booked: table, guest }, false);
    },
  );

  return server;
});
