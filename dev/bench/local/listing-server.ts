// Lists the tools that a file gives for one server, and runs none: listing-server.ts FILE SERVER.
import { readFileSync } from "node:fs";
import { Server, type Tool } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const [file = "", name = ""] = process.argv.slice(2);
const all: (Tool & { server: string })[] = JSON.parse(readFileSync(file, "utf8"));
const tools = all.flatMap(({ server, ...tool }) => (server === name ? [tool] : []));

serveStdio(() => {
  const server = new Server({ name, version: "1.0.0" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({ tools }));
  return server;
});
