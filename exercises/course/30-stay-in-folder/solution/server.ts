import { readFile, realpath } from "node:fs/promises";
import path from "node:path";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const FOLDER = process.env.DOCS_DIR ?? path.join(import.meta.dirname, "docs");

/** Judges where a path really leads, since its text says nothing of links. */
async function fileFor(given: string): Promise<string> {
  const root = await realpath(FOLDER);
  const file = await realpath(path.resolve(root, given)).catch(() => undefined);
  // One message for both, so that a caller can't learn which files exist outside.
  if (!file?.startsWith(path.join(root, path.sep)))
    throw new Error(`There is no ${given} in the docs folder.`);
  return file;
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
