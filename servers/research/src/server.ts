import type { Role } from "@larkspur/server-kit";
import {
  type CallToolResult,
  McpServer,
  type ReadResourceResult,
  ResourceNotFoundError,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { describeFolders, describePaper, describeSearch, describeTopic } from "./format.ts";
import { MAX_ID_LENGTH } from "./ids.ts";
import { searchPrompt, writeSearchPrompt } from "./prompts.ts";
import * as tools from "./tools.ts";
import { topicIn, topicSchema } from "./topic.ts";

// The fields that both tools give for a paper.
const citation = {
  id: z.string().describe("The arXiv id, with its version"),
  title: z.string(),
  authors: z.array(z.string()),
  published: z.string().describe("The date of the first version, as YYYY-MM-DD"),
};

/** The tools save papers in the store, the resources show what is saved, and the prompt asks a model to use the tools. */
export function createServer(research: tools.Research, role: Role): McpServer {
  const server = new McpServer({ name: "research", version: "0.3.0" });
  const { store } = research;

  if (role === "admin") {
    server.registerTool(
      "search_papers",
      {
        description:
          "Search arXiv for papers that contain every word of a topic, and save them under it. " +
          "Use it to find research on a subject, then call extract_info for a paper's abstract.",
        inputSchema: z.object({
          topic: topicSchema.describe(
            "A few plain key words, all of which must match. No operators.",
          ),
          max_results: z
            .int()
            .min(1)
            .max(tools.MAX_RESULTS)
            .default(tools.DEFAULT_RESULTS)
            .describe(`How many papers, from 1 to ${tools.MAX_RESULTS}`),
        }),
        outputSchema: z.object({
          papers: z.array(z.object(citation)),
          query: z.string().describe("What arXiv was asked"),
          uri: z.string().describe("The resource that holds this topic's papers"),
          credit: z.string(),
        }),
        // Not read-only: it adds a topic to papers://folders, which every user of the store sees.
        annotations: {
          readOnlyHint: false,
          destructiveHint: false,
          idempotentHint: true,
          openWorldHint: true,
        },
      },
      async (input, context) => {
        const found = await tools.searchPapers(research, input, context.mcpReq.signal);
        return result(describeSearch(found), found);
      },
    );
  }

  server.registerTool(
    "extract_info",
    {
      description:
        "Get one arXiv paper's abstract, authors and PDF link. " +
        "Use it when you have the paper's id or arXiv link, from search_papers or the user.",
      inputSchema: z.object({
        paper_id: z
          .string()
          .max(MAX_ID_LENGTH)
          .describe("An arXiv id or link, such as 1707.08567 or quant-ph/0201082v1"),
      }),
      outputSchema: z.object({
        ...citation,
        summary: z.string().describe("The abstract"),
        pdf_url: z.string(),
        credit: z.string(),
      }),
      // Read-only: it may cache the paper, but no topic or resource changes.
      annotations: { readOnlyHint: true, openWorldHint: true },
    },
    async (input, context) => {
      const paper = await tools.extractInfo(research, input, context.mcpReq.signal);
      return result(describePaper(paper), paper);
    },
  );

  server.registerResource(
    "folders",
    "papers://folders",
    { description: "The topics searched so far, each with its URI.", mimeType: "text/markdown" },
    async (uri) => markdown(uri, describeFolders(await store.topics())),
  );

  server.registerResource(
    "topic",
    new ResourceTemplate("papers://topics/{+topic}", {
      list: undefined,
      complete: { topic: async (typed) => (await store.topics(typed)).map(({ name }) => name) },
    }),
    { description: "Every paper saved under one topic.", mimeType: "text/markdown" },
    async (uri) => {
      const topic = await store.topic(topicIn(uri));
      if (topic) return markdown(uri, describeTopic(topic));
      const advice = "Read papers://folders for the saved topics, or call search_papers.";
      throw new ResourceNotFoundError(uri.href, `No topic is saved at ${uri.href}. ${advice}`);
    },
  );

  server.registerPrompt("generate_search_prompt", searchPrompt, (input) => ({
    messages: [{ role: "user", content: { type: "text", text: writeSearchPrompt(input) } }],
  }));

  return server;
}

/** Text for the model to read, and the same facts as data for programs. */
function result(text: string, data: object): CallToolResult {
  return { content: [{ type: "text", text }], structuredContent: { ...data } };
}

function markdown(uri: URL, text: string): ReadResourceResult {
  return { contents: [{ uri: uri.href, mimeType: "text/markdown", text }] };
}
