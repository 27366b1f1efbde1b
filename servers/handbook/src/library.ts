// `larkspur/servers/handbook`: the server and its tool, for use inside another program.
import { checkOptions, UsageError } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import { MODES, type Mode } from "@larkspur/retrieval/search/modes";
import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { type Handbook, openHandbook as open } from "./handbook.ts";
import * as server from "./server.ts";

export { type Found, type SearchInput, searchHandbook } from "./tools.ts";
export type { Handbook, Mode };

export type HandbookOptions = Parameters<typeof open>[0];

const OPTIONS = z.object({
  dir: z.string().trim().min(1).describe("the path of a folder"),
  index: z.string().trim().min(1).describe("the path of an index's file"),
  about: z.string().trim().min(1).describe('what the folder holds, such as "our HR policies"'),
  mode: z.enum(MODES),
});

/** With no `dir` or `index`, it is the sample handbook. No file is read until the first question. */
export function openHandbook(options: HandbookOptions = {}, env: Env = process.env): Handbook {
  checkOptions("openHandbook", options, OPTIONS);
  return open(options, env);
}

/** With no handbook, it serves the sample one. */
export function createServer(handbook: Handbook = openHandbook()): McpServer {
  if (typeof handbook?.withIndex !== "function")
    throw new UsageError("createServer takes a handbook. Give it openHandbook({ dir }).");
  return server.createServer(handbook);
}
