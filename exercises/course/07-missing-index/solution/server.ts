import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const INDEX = process.env.HANDBOOK_INDEX ?? join(import.meta.dirname, "index.json");

interface Passage {
  id: string;
  text: string;
}

/** Throws if the index can't be read. The SDK turns that into a result with `isError`. */
async function loadIndex(): Promise<Passage[]> {
  try {
    const passages = JSON.parse(await readFile(INDEX, "utf8"));
    if (!Array.isArray(passages)) throw new Error("it holds no list");
    return passages;
  } catch (error) {
    throw new Error(`index not loaded from ${INDEX}. Build it, and search again. (${error})`);
  }
}

function createServer(): McpServer {
  const server = new McpServer({ name: "handbook", version: "1.0.0" });

  server.registerTool(
    "search_handbook",
    {
      description: "Find the passages of the support handbook that contain a word or phrase.",
      inputSchema: z.object({ query: z.string().min(1) }),
    },
    async ({ query }) => {
      const passages = await loadIndex();
      const found = passages.filter(({ text }) => text.toLowerCase().includes(query.toLowerCase()));
      const lines = found.map(({ id, text }) => `[${id}] ${text}`);
      return { content: [{ type: "text", text: lines.join("\n") || "No passages match." }] };
    },
  );

  return server;
}

serveStdio(createServer);
