import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const poll = {
  question: "What is for lunch?",
  logo: process.env.LOGO_URL,
  votes: { soup: 0, curry: 0, salad: 0 },
};

function standing() {
  const counts = Object.entries(poll.votes).map(([choice, count]) => `${choice}: ${count}`);
  const text = `${poll.question} ${counts.join(", ")}`;
  return { content: [{ type: "text" as const, text }] };
}

function createServer(): McpServer {
  const server = new McpServer({ name: "poll", version: "1.0.0" });

  server.registerTool(
    "show_poll",
    {
      description: "Show the lunch poll and its votes.",
      annotations: { readOnlyHint: true },
    },
    standing,
  );

  server.registerTool(
    "vote",
    {
      description: "Cast the user's vote.",
      inputSchema: z.object({ choice: z.enum(["soup", "curry", "salad"]) }),
    },
    ({ choice }) => {
      poll.votes[choice]++;
      return standing();
    },
  );

  return server;
}

serveStdio(createServer);
