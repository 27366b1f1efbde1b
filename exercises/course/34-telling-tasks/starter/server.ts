// An eval of the first call runs no tool, so only these definitions matter.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const reply = (text: string) => ({ content: [{ type: "text" as const, text }] });

function createServer(): McpServer {
  const server = new McpServer({ name: "library", version: "1.0.0" });

  server.registerTool(
    "search_catalog",
    {
      description: "Find books by title, author or subject.",
      inputSchema: z.object({ query: z.string().describe("The words to look for") }),
    },
    ({ query }) => reply(`Nothing on the shelves matches ${query}.`),
  );

  server.registerTool(
    "renew_loan",
    {
      description: "Extend a due date, to keep a borrowed item longer.",
      inputSchema: z.object({
        item: z.string().describe("What was borrowed"),
        period: z.int().min(1).optional().describe("How much longer, in days"),
      }),
    },
    ({ item, period = 7 }) => reply(`${item} is due ${period} days later.`),
  );

  server.registerTool(
    "pay_fine",
    { description: "Settle the money owed for late or overdue returns." },
    () => reply("Nothing is owed now."),
  );

  return server;
}

serveStdio(createServer);
