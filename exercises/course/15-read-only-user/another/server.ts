// This answer registers every tool, and then disables those that the role may not use.
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const WRITERS = new Set<string | undefined>(["admin"]);

const notes = new Map<string, string>(Object.entries(JSON.parse(process.env.NOTES ?? "{}")));
const inputSchema = z.object({ title: z.string() });

function say(text: string, isError = false): CallToolResult {
  return { content: [{ type: "text", text }], isError };
}

serveStdio(() => {
  const server = new McpServer({ name: "notes", version: "1.0.0" });

  const changing = [
    server.registerTool("delete", { inputSchema }, ({ title }) =>
      notes.delete(title) ? say("Deleted.") : say("No such note.", true),
    ),
    server.registerTool(
      "write",
      { inputSchema: inputSchema.extend({ body: z.string() }) },
      ({ title, body }) => say(`There are now ${notes.set(title, body).size} notes.`),
    ),
  ];
  server.registerTool("read", { inputSchema }, ({ title }) =>
    notes.has(title) ? say(`# ${title}\n\n${notes.get(title)}`) : say("No such note.", true),
  );

  if (!WRITERS.has(process.env.NOTES_ROLE)) for (const tool of changing) tool.disable();
  return server;
});
