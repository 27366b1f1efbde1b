// `larkspur/servers/delivery-log`: the server and its readers, for use inside another program.
import { join } from "node:path";
import { checkOptions } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import * as server from "./server.ts";

export { readLog } from "./log.ts";
export { readOrder } from "./orders.ts";

export type Log = Parameters<typeof server.createServer>[0];

/** A log of nine sample orders. */
export const SAMPLE_LOG: string = join(import.meta.dirname, "../data/delivery_log.txt");

const OPTIONS = z.object({
  file: z.string().trim().min(1).describe("the path of a text file"),
  layout: z.object({}).describe("an object with summary and blocks"),
});

/** With no `file`, it serves the sample log. */
export function createServer(options: Partial<Log> = {}): McpServer {
  checkOptions("createServer", options, OPTIONS);
  return server.createServer({ ...options, file: userPath(options.file ?? SAMPLE_LOG) });
}
