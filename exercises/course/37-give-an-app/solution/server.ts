import { readFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const uri = "ui://poll/view.html";
const mimeType = "text/html;profile=mcp-app";

const poll = {
  question: "What is for lunch?",
  logo: process.env.LOGO_URL,
  votes: { soup: 0, curry: 0, salad: 0 },
};

function standing() {
  const counts = Object.entries(poll.votes).map(([choice, count]) => `${choice}: ${count}`);
  const text = `${poll.question} ${counts.join(", ")}`;
  // The model reads the text, and the view draws the same facts from the data.
  return { content: [{ type: "text" as const, text }], structuredContent: poll };
}

function createServer(): McpServer {
  const server = new McpServer({ name: "poll", version: "1.0.0" });

  server.registerTool(
    "show_poll",
    {
      description: "Show the lunch poll and its votes.",
      annotations: { readOnlyHint: true },
      _meta: { ui: { resourceUri: uri } },
    },
    standing,
  );

  server.registerTool(
    "vote",
    {
      description: "Cast the user's vote.",
      inputSchema: z.object({ choice: z.enum(["soup", "curry", "salad"]) }),
      _meta: { ui: { visibility: ["app"] } },
    },
    ({ choice }) => {
      poll.votes[choice]++;
      return standing();
    },
  );

  server.registerResource("poll_view", uri, { description: "The poll's view", mimeType }, () => {
    const text = readFileSync(new URL("view.html", import.meta.url), "utf8");
    // A view could send what it shows to any domain that is open to it, so it gets only this one.
    const resourceDomains = poll.logo ? [new URL(poll.logo).origin] : [];
    return { contents: [{ uri, mimeType, text, _meta: { ui: { csp: { resourceDomains } } } }] };
  });

  return server;
}

serveStdio(createServer);
