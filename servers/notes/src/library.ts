// `larkspur/servers/notes`: the server and its tools, for use inside another program.
import { join } from "node:path";
import { larkspurHome, userPath } from "@larkspur/platform/folders";
import { checkOptions, text } from "@larkspur/platform/options";
import type { Role } from "@larkspur/server-kit";
import type { McpServer } from "@modelcontextprotocol/server";
import type { Notes } from "./folder.ts";
import * as server from "./server.ts";

export { NoteError, UnknownNoteError } from "./note.ts";
export { result } from "./server.ts";
export * from "./tools.ts";
export type { Notes, Role };

/** The folder of sample notes. It is part of the installation, so don't write to it. */
export const SAMPLE_NOTES: string = join(import.meta.dirname, "../data");

const RULES = { dir: text("the path of a folder"), samples: text("the path of a folder") };

/** With no `dir`, it serves the copy of the sample notes that is in `LARKSPUR_HOME`. */
export function createServer(options: Partial<Notes> = {}, role: Role = "admin"): McpServer {
  checkOptions("createServer", options, RULES);
  const { dir, samples } = options;
  const notes = dir
    ? { dir: userPath(dir), samples }
    : { dir: join(larkspurHome(process.env), "notes"), samples: samples ?? SAMPLE_NOTES };
  return server.createServer(notes, role);
}
