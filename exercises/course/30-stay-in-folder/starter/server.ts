import { readFile } from "node:fs/promises";
import path from "node:path";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const FOLDER = process.env.DOCS_DIR ?? path.join(import.meta.dirname, "docs");

async function fileFor(given: string): Promise<string> {
  return path.resolve(FOLDER, given);
}

function createServer(): McpServer {
  const server = new McpServer({ name: "docs", version: "1.0.0" });

  server.registerTool(
    "read_file",
    {
      description: "Read a file in the docs folder.",
      inputSchema: z.object({ path: z.string() }),
    },
    async (input) => ({
      content: [{ type: "text", text: await readFile(await fileFor(input.path), "utf8") }],
    }),
  );

  return server;
}

serveStdio(createServer);
