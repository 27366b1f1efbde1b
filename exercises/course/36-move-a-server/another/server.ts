// This answer uses the low-level Server, with one handler for each method.
import { ProtocolError, Server, type Tool } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const Ticket = z.object({
  title: z.string().min(1),
  priority: z.enum(["low", "high"]).default("low"),
});
const tickets = new Map<string, z.infer<typeof Ticket>>();
const text = (words: string) => ({ type: "text" as const, text: words });

const tools: Tool[] = [
  {
    name: "count_tickets",
    description: "Count the tickets.",
    inputSchema: { type: "object" },
    annotations: { readOnlyHint: true },
  },
  {
    name: "open_ticket",
    description: "Open a ticket for the help desk.",
    inputSchema: z.toJSONSchema(Ticket, { io: "input" }) as Tool["inputSchema"],
    annotations: { destructiveHint: false },
  },
];

serveStdio(() => {
  const capabilities = { tools: {}, resources: {}, prompts: {} };
  const server = new Server({ name: "tickets", version: "2.0.0" }, { capabilities });

  server.setRequestHandler("tools/list", () => ({ tools }));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
    if (params.name === "count_tickets") return { content: [text(`${tickets.size}`)] };
    const { data, error } = Ticket.safeParse(params.arguments);
    if (error) return { content: [text(z.prettifyError(error))], isError: true };
    tickets.set(`tickets://${tickets.size + 1}`, data);
    return { content: [text(`Opened ticket ${tickets.size}, in request ${mcpReq.id}.`)] };
  });

  server.setRequestHandler("resources/list", () => ({ resources: [] }));
  server.setRequestHandler("resources/templates/list", () => ({
    resourceTemplates: [
      {
        name: "ticket",
        uriTemplate: "tickets://{number}",
        description: "One ticket",
        mimeType: "application/json",
      },
    ],
  }));
  server.setRequestHandler("resources/read", ({ params: { uri } }) => {
    if (tickets.has(uri)) return { contents: [{ uri, text: JSON.stringify(tickets.get(uri)) }] };
    throw new ProtocolError(-32602, `There is no ticket ${uri.split("/").at(-1)}.`);
  });

  server.setRequestHandler("prompts/list", () => ({
    prompts: [
      {
        name: "triage",
        description: "Sort out a complaint.",
        arguments: [{ name: "complaint", required: true }],
      },
    ],
  }));
  server.setRequestHandler("prompts/get", ({ params }) => ({
    messages: [
      { role: "user", content: text(`Open a ticket for: ${params.arguments?.complaint}`) },
    ],
  }));
  return server;
});
