import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const notes = new Map([["Shopping", "Oats, lemons and tea"]]);

function bodyOf(title: string): string {
  const body = notes.get(title);
  if (body === undefined) throw new Error(`unknown note title: ${title}`);
  return body;
}

function createServer(): McpServer {
  const server = new McpServer({ name: "notes", version: "1.0.0" });
  const inputSchema = z.object({ title: z.string() });

  server.registerTool("read", { description: "Read a note.", inputSchema }, ({ title }) => ({
    content: [{ type: "text", text: bodyOf(title) }],
  }));

  server.registerTool(
    "write",
    { description: "Save a note.", inputSchema: inputSchema.extend({ body: z.string() }) },
    ({ title, body }) => {
      notes.set(title, body);
      return { content: [{ type: "text", text: `saved: ${title}` }] };
    },
  );

  server.registerTool(
    "delete",
    { description: "Delete a note for good, by its exact title.", inputSchema },
    ({ title }) => {
      if (!notes.has(title)) throw new Error(`unknown note title: ${title}`);
      notes.delete(title);
      return { content: [{ type: "text", text: `deleted: ${title}` }] };
    },
  );

  return server;
}

serveStdio(createServer);
