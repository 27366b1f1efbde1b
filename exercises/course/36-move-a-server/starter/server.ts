import { McpServer, ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { ErrorCode, McpError } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";

const tickets: { title: string; priority: string }[] = [];

const server = new McpServer({ name: "tickets", version: "1.0.0" });

server.tool(
  "open_ticket",
  "Open a ticket for the help desk.",
  { title: z.string().min(1), priority: z.enum(["low", "high"]).default("low") },
  { destructiveHint: false },
  ({ title, priority }, extra) => {
    const number = tickets.push({ title, priority });
    const text = `Opened ticket ${number}, in request ${extra.requestId}.`;
    return { content: [{ type: "text", text }] };
  },
);

server.tool("count_tickets", "Count the tickets.", { readOnlyHint: true }, () => ({
  content: [{ type: "text", text: `${tickets.length}` }],
}));

server.resource(
  "ticket",
  new ResourceTemplate("tickets://{number}", { list: undefined }),
  { description: "One ticket", mimeType: "application/json" },
  (uri, { number }) => {
    const ticket = tickets[Number(number) - 1];
    if (!ticket) throw new McpError(ErrorCode.InvalidParams, `There is no ticket ${number}.`);
    return { contents: [{ uri: uri.href, text: JSON.stringify(ticket) }] };
  },
);

server.prompt("triage", "Sort out a complaint.", { complaint: z.string() }, ({ complaint }) => ({
  messages: [{ role: "user", content: { type: "text", text: `Open a ticket for: ${complaint}` } }],
}));

await server.connect(new StdioServerTransport());
