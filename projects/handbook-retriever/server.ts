// An MCP server with a tool, a resource and a prompt. Stdout carries the protocol: log with console.error.
import { join } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as z from "zod";
import { Chunk, searchHandbook } from "./retriever.ts";
import { readText } from "./text.ts";

const dir = process.env.HANDBOOK_DIR || join(import.meta.dirname, "data");
const server = new McpServer({ name: "handbook", version: "0.1.0" });

// The model decides when to search. Whatever the tool throws becomes a result with `isError: true`.
server.registerTool(
  "search_handbook",
  {
    description: "Search the company handbook. Use it for any question on policies or prices.",
    inputSchema: {
      query: z.string().trim().min(1).describe("A question or keywords"),
      limit: z.int().min(1).max(20).default(5).describe("The most passages to return, 1 to 20"),
    },
    outputSchema: { chunks: z.array(Chunk) },
    annotations: { readOnlyHint: true },
  },
  ({ query, limit }) => {
    const chunks = searchHandbook(dir, query, limit);
    const passages = chunks.map(({ id, text }) => `[${id}]\n${text}`).join("\n\n");
    const text = passages || "No passage in the handbook has these words. Try others.";
    return { content: [{ type: "text", text }], structuredContent: { chunks } };
  },
);

// The user decides when to attach a resource.
server.registerResource(
  "refund-policy",
  "handbook://refund-policy",
  { description: "The refund policy, in full", mimeType: "text/markdown" },
  (uri) => {
    const text = readText(join(dir, "refund-policy.md"));
    return { contents: [{ uri: uri.href, mimeType: "text/markdown", text }] };
  },
);

// The user chooses a prompt, which writes a request to the model for them.
server.registerPrompt(
  "answer_with_citations",
  {
    description: "Answer a question from the handbook alone, citing a passage for each claim",
    argsSchema: { question: z.string().trim().min(1) },
  },
  ({ question }) => {
    const text = `Call search_handbook, and answer from its passages alone. After each claim, cite the
passage's id in square brackets. If they hold no answer, say so. Question: ${question}`;
    return { messages: [{ role: "user", content: { type: "text", text } }] };
  },
);

await server.connect(new StdioServerTransport());
