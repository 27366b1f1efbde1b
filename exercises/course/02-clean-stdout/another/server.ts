// This answer gives the whole program a console that writes to stderr, and logs in JSON.
import { Console } from "node:console";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

globalThis.console = new Console(process.stderr);

serveStdio(() => {
  const server = new McpServer({ name: "words", version: "1.0.0" });

  server.registerTool(
    "count_words",
    { inputSchema: z.object({ text: z.string() }) },
    ({ text }) => {
      const { length } = text.split(/\s+/).filter(Boolean);
      console.log(JSON.stringify({ tool: "count_words", text, length }));
      return { content: [{ type: "text", text: String(length) }] };
    },
  );

  return server;
});
console.log(JSON.stringify({ ready: true }));
