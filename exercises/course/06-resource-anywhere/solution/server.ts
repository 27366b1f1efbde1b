import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

// `resolve` starts a relative path at this file's folder, and leaves a full path as it is.
const LOG = resolve(import.meta.dirname, process.env.DELIVERY_LOG ?? "delivery_log.txt");

function createServer(): McpServer {
  const server = new McpServer({ name: "delivery-log", version: "1.0.0" });

  server.registerResource(
    "delivery_log",
    "file://delivery_log/",
    { description: "Where each order is", mimeType: "text/plain" },
    async (uri) => {
      const lines = (await readFile(LOG, "utf8")).split("\n").map((line) => line.trim());
      const text = JSON.stringify(lines.filter(Boolean));
      return { contents: [{ uri: uri.href, mimeType: "text/plain", text }] };
    },
  );

  return server;
}

serveStdio(createServer);
