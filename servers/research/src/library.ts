// `larkspur/servers/research`: the server and its tools, for use inside another program.
import { join } from "node:path";
import { checkOptions, UsageError } from "@larkspur/platform/errors";
import { larkspurHome, userPath } from "@larkspur/platform/folders";
import type { Role } from "@larkspur/server-kit";
import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { ArxivOptions } from "./arxiv.ts";
import * as server from "./server.ts";
import { openResearch as open, type Research } from "./tools.ts";

export type { Paper } from "./paper.ts";
export { extractInfo, type SearchInput, type SearchResult, searchPapers } from "./tools.ts";
export type { Research, Role };

export interface ResearchOptions extends ArxivOptions {
  /** Where to keep what was found. The default is in `LARKSPUR_HOME`. */
  dir?: string;
}

const MILLISECONDS = z.number().min(0).or(z.literal(Infinity)).describe("a number of milliseconds");

const OPTIONS = z.object({
  dir: z.string().trim().min(1).describe("the path of a folder"),
  origin: z.string().trim().min(1).describe("arXiv's address"),
  intervalMs: MILLISECONDS,
  deadlineMs: MILLISECONDS,
});

/** The tools' dependencies. Nothing is opened or created until a tool is called. */
export function openResearch(options: ResearchOptions = {}): Research {
  checkOptions("openResearch", options, OPTIONS);
  const { env } = process;
  return open({
    ...options,
    dir: userPath(options.dir ?? join(larkspurHome(env), "research")),
    origin: options.origin ?? (env.ARXIV_URL?.trim() || undefined),
  });
}

export function createServer(research: Research = openResearch(), role: Role = "admin"): McpServer {
  if (!research?.store)
    throw new UsageError("createServer takes a store of papers. Give it openResearch({ dir }).");
  return server.createServer(research, role);
}
