// This answer compares no text. It climbs from the file to the top of the disk, and asks of each
// folder on the way whether it is the docs folder.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const docs = process.env.DOCS_DIR ?? resolve(import.meta.dirname, "docs");

function identity(folder: string): string {
  const { dev, ino } = statSync(folder, { bigint: true });
  return `${dev} ${ino}`;
}

function isBelowDocs(real: string): boolean {
  const parent = dirname(real);
  return parent !== real && (identity(parent) === identity(docs) || isBelowDocs(parent));
}

serveStdio(() => {
  const server = new McpServer({ name: "docs", version: "1.0.0" });
  server.registerTool("read_file", { inputSchema: z.object({ path: z.string() }) }, ({ path }) => {
    const file = resolve(docs, path);
    const isError = !existsSync(file) || !isBelowDocs(realpathSync(file));
    const text = isError ? "That is not one of the docs." : readFileSync(file, "utf8");
    return { content: [{ type: "text", text }], isError };
  });
  return server;
});
