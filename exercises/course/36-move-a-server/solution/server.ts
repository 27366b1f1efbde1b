import {
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

// `createServer` may run more than once, so what must last is kept outside it.
const tickets: { title: string; priority: string }[] = [];

function createServer(): McpServer {
  const server = new McpServer({ name: "tickets", version: "1.0.0" });

  server.registerTool(
    "open_ticket",
    {
      description: "Open a ticket for the help desk.",
      inputSchema: z.object({
        title: z.string().min(1),
        priority: z.enum(["low", "high"]).default("low"),
      }),
      annotations: { destructiveHint: false },
    },
    ({ title, priority }, ctx) => {
      const number = tickets.push({ title, priority });
      const text = `Opened ticket ${number}, in request ${ctx.mcpReq.id}.`;
      return { content: [{ type: "text", text }] };
    },
  );

  server.registerTool(
    "count_tickets",
    { description: "Count the tickets.", annotations: { readOnlyHint: true } },
    () => ({ content: [{ type: "text", text: `${tickets.length}` }] }),
  );

  server.registerResource(
    "ticket",
    new ResourceTemplate("tickets://{number}", { list: undefined }),
    { description: "One ticket", mimeType: "application/json" },
    (uri, { number }) => {
      const ticket = tickets[Number(number) - 1];
      if (!ticket)
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no ticket ${number}.`);
      return { contents: [{ uri: uri.href, text: JSON.stringify(ticket) }] };
    },
  );

  server.registerPrompt(
    "triage",
    { description: "Sort out a complaint.", argsSchema: z.object({ complaint: z.string() }) },
    ({ complaint }) => ({
      messages: [
        { role: "user", content: { type: "text", text: `Open a ticket for: ${complaint}` } },
      ],
    }),
  );

  return server;
}

serveStdio(createServer);
