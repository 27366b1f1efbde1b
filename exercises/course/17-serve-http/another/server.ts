// This answer makes a transport for each request, and checks Host and Origin by hand.
import { Server } from "node:http";
import { NodeStreamableHTTPServerTransport } from "@modelcontextprotocol/node";
import { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";

function createServer(): McpServer {
  const server = new McpServer({ name: "greeter", version: "1.0.0" });

  server.registerTool(
    "greet",
    { description: "Greet someone by name.", inputSchema: z.object({ name: z.string() }) },
    ({ name }) => ({ content: [{ type: "text", text: `Hello, ${name}!` }] }),
  );

  return server;
}

const allowed = new Set(["localhost", "127.0.0.1", process.env.ALLOWED_HOST]);
const isOurs = (url: string): boolean => URL.canParse(url) && allowed.has(new URL(url).hostname);

const web = new Server(async (request, response) => {
  const { host = "", origin } = request.headers;
  if (request.url !== "/mcp") response.writeHead(404).end();
  else if (!isOurs(`http://${host}`) || (origin && !isOurs(origin))) response.writeHead(403).end();
  else if (request.method !== "POST") response.writeHead(405).end();
  else {
    const transport = new NodeStreamableHTTPServerTransport({ enableJsonResponse: true });
    response.on("close", () => transport.close());
    await createServer().connect(transport);
    await transport.handleRequest(request, response);
  }
});
web.listen({ host: "127.0.0.1", port: Number(process.env.PORT ?? 3000) }, () => {
  console.log("Listening at", web.address());
});
