import { McpServer } from "@modelcontextprotocol/server";
import { codeReview, writeCodeReview } from "./code-review.ts";
import type { Database } from "./database.ts";
import type { Folder } from "./folder.ts";
import { serveFolder } from "./live-prompts.ts";
import { userMessage } from "./prompt.ts";

interface Team {
  database: Database;
  folder?: Folder;
}

/**
 * This server has no tools, so admins and read-only users see the same things. A model chooses to call a tool, but the
 * application attaches a resource, and the user picks a prompt.
 */
export function createServer({ database, folder }: Team): McpServer {
  const server = new McpServer({ name: "team", version: "0.3.0" });

  server.registerResource(
    "database",
    "config://database",
    {
      description: "The host, port and name of the team's database.",
      mimeType: "application/json",
    },
    (uri) => ({
      contents: [{ uri: uri.href, mimeType: "application/json", text: JSON.stringify(database) }],
    }),
  );

  server.registerPrompt("code_review", codeReview, (input) => userMessage(writeCodeReview(input)));

  if (folder) serveFolder(server.server, folder);

  return server;
}
