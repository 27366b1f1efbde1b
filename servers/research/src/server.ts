import type { Role } from "@larkspur/server-kit";
import {
  type CallToolResult,
  McpServer,
  type ReadResourceResult,
  ResourceNotFoundError,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import { describeFolders, describePaper, describeSearch, describeTopic } from "./format.ts";
import { searchPrompt, writeSearchPrompt } from "./prompts.ts";
import * as tools from "./tools.ts";
import { topicIn } from "./topic.ts";

/** A tool fills the store, resources show what is in it, and a prompt puts the tools to work. */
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
        inputSchema: tools.searchInput,
        outputSchema: tools.searchOutput,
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
      inputSchema: tools.extractInput,
      outputSchema: tools.extractOutput,
      // It may fill the cache, but no topic or resource changes.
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
function result(text: string, structuredContent: Record<string, unknown>): CallToolResult {
  return { content: [{ type: "text", text }], structuredContent };
}

function markdown(uri: URL, text: string): ReadResourceResult {
  return { contents: [{ uri: uri.href, mimeType: "text/markdown", text }] };
}
