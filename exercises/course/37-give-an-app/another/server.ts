// This answer sends the view as a blob, declares its domain in the list of resources, and gives the
// poll a schema.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const choice = z.enum(["soup", "curry", "salad"]);
const outputSchema = z.object({
  question: z.string(),
  logo: z.string().optional(),
  votes: z.record(choice, z.int()),
});
const logo = process.env.LOGO_URL;
const ballots: string[] = [];
const blob = await readFile(join(import.meta.dirname, "view.html"), "base64");

function count() {
  const votes = choice.options.map((each) => [each, ballots.filter((b) => b === each).length]);
  const poll = { question: "What is for lunch?", logo, votes: Object.fromEntries(votes) };
  return {
    content: [{ type: "text" as const, text: JSON.stringify(poll) }],
    structuredContent: poll,
  };
}

serveStdio(() => {
  const server = new McpServer({ name: "poll", version: "1.0.0" });
  const view = { uri: "ui://lunch", mimeType: "text/html;profile=mcp-app" };
  const seenBy = (...visibility: string[]) => ({ ui: { resourceUri: view.uri, visibility } });
  const ui = logo ? { csp: { resourceDomains: [new URL(logo).origin] } } : {};

  server.registerResource("lunch", view.uri, { _meta: { ui } }, () => ({
    contents: [{ ...view, blob }],
  }));
  server.registerTool("show_poll", { outputSchema, _meta: seenBy("model", "app") }, count);
  server.registerTool(
    "vote",
    { inputSchema: z.object({ choice }), outputSchema, _meta: seenBy("app") },
    (ballot) => {
      ballots.push(ballot.choice);
      return count();
    },
  );
  return server;
});
