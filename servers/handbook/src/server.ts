import { MODES } from "@larkspur/retrieval/search/modes";
import { query, rewordings } from "@larkspur/retrieval/search/query";
import { McpServer, ResourceTemplate, type ServerContext } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Handbook, ProgressOptions } from "./handbook.ts";
import {
  completePath,
  listResources,
  REFUND_POLICY,
  readChunk,
  readPage,
  readRefundPolicy,
} from "./resources.ts";
import { describeSearch, resultLimit, searchHandbook } from "./tools.ts";

const place = z.object({
  id: z.string().describe("Cite this. handbook://chunks/{id} reads the passage again"),
  path: z.string().describe("The page, relative to the handbook's folder"),
  heading: z.string().describe("The page's title, then the headings above the passage"),
  page: z.int().optional().describe("In a PDF, the page's number"),
});

/** Nothing here changes the handbook, so every role gets the same server. */
export function createServer(handbook: Handbook): McpServer {
  const server = new McpServer({ name: "handbook", version: "0.3.0" });

  // A tool: the model decides when to search. Whatever it throws becomes an `isError` result.
  server.registerTool(
    "search_handbook",
    {
      title: "Search the handbook",
      description: handbook.about
        ? `Search these documents: ${handbook.about.replace(/\.$/, "")}. Use for any question on that subject. Gives ids to cite. In also, reword the query in the terms the documents would use.`
        : "Search the company handbook. Use for any question on how the company works: its policies, procedures, prices and hours. Gives ids to cite. In also, reword the query in the terms a handbook would use.",
      // The model is sent this schema with every request, so its descriptions are short.
      inputSchema: z.object({
        query: query.describe("A question or keywords"),
        also: rewordings.optional().describe("Other wordings"),
        limit: resultLimit.describe("Most passages"),
      }),
      outputSchema: z.object({
        mode: z.enum(MODES).describe("How the passages were ranked"),
        confident: z
          .boolean()
          .describe("False when no passage is a strong match: there may be no answer"),
        chunks: z.array(
          place.extend({
            text: z.string(),
            encoding: z.string().optional().describe("The page's encoding, if not Unicode"),
            score: z.number().describe("Higher is better. Comparable only within one search"),
            also_in: z.array(place).optional().describe("The first few other places of this text"),
            also_in_count: z.int().optional().describe("How many other places there are"),
          }),
        ),
        notice: z.string().optional().describe("Why a better mode was not used, and what to run"),
        skipped: z
          .object({
            count: z.int(),
            files: z
              .array(z.object({ path: z.string(), reason: z.string() }))
              .describe("The first few"),
          })
          .optional()
          .describe("Files that could not be read, or only in part"),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async (input, context) => {
      const found = await searchHandbook(handbook, input, progressOptionsOf(context));
      return { content: [{ type: "text", text: describeSearch(found) }], structuredContent: found };
    },
  );

  // Resources: the user decides what to attach.
  server.registerResource("refund-policy", REFUND_POLICY, {}, (uri) =>
    readRefundPolicy(handbook, uri),
  );

  server.registerResource(
    "page",
    new ResourceTemplate("handbook://docs/{+path}", {
      list: undefined,
      complete: { path: (typed) => completePath(handbook, typed) },
    }),
    { description: "A whole page, by its path in the handbook or a link to it" },
    (uri, { path }) => readPage(handbook, uri, String(path)),
  );

  server.registerResource(
    "chunk",
    new ResourceTemplate("handbook://chunks/{id}", { list: undefined }),
    {
      description: "One passage with its path and heading, by the id that search_handbook gave it",
    },
    (uri, { id }) => readChunk(handbook, uri, String(id)),
  );

  // The SDK's own list would always have the refund policy, even for a folder with no such page.
  server.server.setRequestHandler("resources/list", () => listResources(handbook));

  // A prompt: the user starts a ready-made task.
  server.registerPrompt(
    "answer_with_citations",
    {
      description: "Answer a question from the handbook alone, citing a passage for each claim",
      argsSchema: z.object({ question: z.string().trim().min(1).describe("What to answer") }),
    },
    ({ question }) => {
      const text = [
        "Answer the question below from the handbook alone. Call search_handbook first.",
        "In its argument also, give two other wordings, in the terms that a handbook would use.",
        "If the passages miss the point, search again in other words.",
        "After each claim, cite the id of its passage in square brackets.",
        "If the result is marked weak (confident: false), say so, and use only what a passage states.",
        "If the handbook does not answer the question, say so instead of guessing.",
        "",
        `Question: ${question}`,
      ].join("\n");
      return { messages: [{ role: "user", content: { type: "text", text } }] };
    },
  );

  return server;
}

/** The first search of a large folder takes a while. Progress keeps the client from timing out. */
function progressOptionsOf({ mcpReq: { _meta, signal, notify } }: ServerContext): ProgressOptions {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return { signal };
  return {
    signal,
    onProgress: (progress, total) =>
      notify({
        method: "notifications/progress",
        params: { progressToken, progress, total, message: "Indexing the handbook" },
      }),
  };
}
