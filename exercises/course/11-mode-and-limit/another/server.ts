// This answer writes the JSON Schema by hand, and sets the defaults in the handler.
import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const note = z.object({ title: z.string(), body: z.string() });
const notes = new Map<string, z.infer<typeof note>>();

const FIELDS = { title: ["title"], body: ["body"], both: ["title", "body"] } as const;

const inputSchema = fromJsonSchema<{ query: string; mode?: keyof typeof FIELDS; limit?: number }>({
  type: "object",
  properties: {
    query: { type: "string" },
    mode: { $ref: "#/$defs/Mode" },
    limit: { type: "integer", exclusiveMinimum: 0, exclusiveMaximum: 101 },
  },
  required: ["query"],
  additionalProperties: false,
  $defs: { Mode: { enum: Object.keys(FIELDS) } },
});

serveStdio(() => {
  const server = new McpServer({ name: "notes", version: "1.0.0" });

  server.registerTool("search", { inputSchema }, ({ query, mode = "both", limit = 10 }) => {
    const found = [...notes.values()].filter((each) =>
      FIELDS[mode].some((field) => each[field].toUpperCase().includes(query.toUpperCase())),
    );
    return { content: found.slice(0, limit).map(({ title }) => ({ type: "text", text: title })) };
  });

  server.registerTool("write", { inputSchema: note }, (input) => {
    notes.set(input.title, input);
    return { content: [{ type: "text", text: "Saved." }] };
  });

  return server;
});
