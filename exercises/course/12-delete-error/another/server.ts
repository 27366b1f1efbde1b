// This answer uses the SDK's low-level API, so it lists the tools, routes calls and sets isError
// itself.
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const notes = new Map<unknown, unknown>();

function tool(name: string, required: string[]) {
  const properties = Object.fromEntries(required.map((field) => [field, { type: "string" }]));
  return { name, inputSchema: { type: "object" as const, properties, required } };
}

function run(name: string, { title, body }: Record<string, unknown>): [string, boolean] {
  if (name === "write") {
    notes.set(title, body);
    return ["Saved.", false];
  }
  if (name !== "delete") return [`There is no tool named ${name}.`, true];
  if (notes.delete(title)) return [`Done (deleted: ${title}).`, false];
  return [`Sorry, unknown note title: ${title}. Check its spelling.`, true];
}

serveStdio(() => {
  const server = new Server({ name: "notes", version: "1.0.0" }, { capabilities: { tools: {} } });

  server.setRequestHandler("tools/list", () => ({
    tools: [tool("write", ["title", "body"]), tool("delete", ["title"])],
  }));
  server.setRequestHandler("tools/call", ({ params }) => {
    const [text, isError] = run(params.name, params.arguments ?? {});
    return { content: [{ type: "text", text }], isError };
  });

  return server;
});
