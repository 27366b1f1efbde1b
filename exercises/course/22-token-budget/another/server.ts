// This answer uses the SDK's low-level API, so that its hand-written schemas hold only the rules.
import { Server, type Tool } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const title = { type: "string" };
const priority = { enum: ["low", "normal", "urgent"] };

function tool(
  name: string,
  description: string,
  properties: Tool["inputSchema"]["properties"] = {},
): Tool {
  const required = Object.keys(properties);
  return { name, description, inputSchema: { type: "object", properties, required } };
}

const TOOLS = [
  tool("close_ticket", "Mark a solved ticket as closed", { title }),
  tool("get_ticket", "See how a ticket stands now", { title }),
  tool("open_ticket", "File a new problem for support", { title, priority }),
];

const tickets = new Map<unknown, { priority: unknown; status: string }>();

serveStdio(() => {
  const server = new Server({ name: "tickets", version: "1.0.0" }, { capabilities: { tools: {} } });

  server.setRequestHandler("tools/list", () => ({ tools: TOOLS }));
  server.setRequestHandler("tools/call", ({ params: { name, arguments: input = {} } }) => {
    if (name === "open_ticket") {
      if (!priority.enum.includes(String(input.priority))) throw new Error("Unknown priority.");
      tickets.set(input.title, { priority: input.priority, status: "OPEN" });
    }
    const ticket = tickets.get(input.title);
    if (!ticket) throw new Error(`There is no ticket titled ${input.title}.`);
    if (name === "close_ticket") ticket.status = "CLOSED";
    return { content: [{ type: "text", text: JSON.stringify(ticket) }] };
  });

  return server;
});
