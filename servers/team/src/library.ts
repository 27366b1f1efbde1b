// `larkspur/servers/team`: the server and its prompt, for use inside another program.
import { checkOptions } from "@larkspur/platform/errors";
import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { type Database, parseDatabase } from "./database.ts";
import { type Folder, openFolder } from "./folder.ts";
import * as server from "./server.ts";

export { writeCodeReview } from "./code-review.ts";
export { type Database, type Folder, openFolder, parseDatabase };

export interface Team {
  /** What `config://database` describes. The default is an example. */
  database?: Database;
  /** The team's own prompts. */
  folder?: Folder;
}

const OPTIONS = z.object({
  database: z.object({}).describe("the result of parseDatabase(URL)"),
  folder: z
    .object({ problems: z.set(z.string()) })
    .describe("the result of await openFolder(PATH)"),
});

export function createServer(options: Team = {}): McpServer {
  checkOptions("createServer", options, OPTIONS);
  const { database = parseDatabase("postgres://localhost:5432/larkspur"), folder } = options;
  return server.createServer({ database, folder });
}
