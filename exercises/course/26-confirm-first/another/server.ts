// This answer uses the SDK's low-level API, and writes the question out as it goes over the wire.
import { type CallToolResult, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const notes = new Map<unknown, unknown>();
const yes = z.object({
  action: z.literal("accept"),
  content: z.object({ confirm: z.literal(true) }),
});

function said(text: unknown, isError = false): CallToolResult {
  return { content: [{ type: "text", text: String(text) }], isError };
}

serveStdio(() => {
  const server = new Server({ name: "notes", version: "1.0.0" }, { capabilities: { tools: {} } });

  server.setRequestHandler("tools/list", () => ({
    tools: ["read", "write", "delete"].map((name) => ({ name, inputSchema: { type: "object" } })),
  }));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
    const { title, body } = params.arguments ?? {};
    if (params.name === "write") return said(`There are ${notes.set(title, body).size} notes.`);
    if (!notes.has(title)) return said("No such note.", true);
    if (params.name === "read") return said(notes.get(title));

    const [answer] = Object.values(mcpReq.inputResponses ?? {});
    if (yes.safeParse(answer).success) return said(notes.delete(title) && "It is gone.");
    if (answer) return said("It is still there.", true);
    return {
      resultType: "input_required",
      inputRequests: {
        really: {
          method: "elicitation/create",
          params: {
            message: `${title} can't be brought back. Go on?`,
            requestedSchema: { type: "object", properties: { confirm: { type: "boolean" } } },
          },
        },
      },
    };
  });

  return server;
});
