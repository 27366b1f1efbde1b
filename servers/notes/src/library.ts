// `larkspur/servers/notes`: the server and its tools, for use inside another program.
import { join } from "node:path";
import { checkOptions } from "@larkspur/platform/errors";
import { larkspurHome, userPath } from "@larkspur/platform/folders";
import type { Role } from "@larkspur/server-kit";
import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Notes } from "./folder.ts";
import * as server from "./server.ts";

export type {
  NoteResult,
  ReadResult,
  SearchInput,
  SearchResult,
  TitleInput,
  WriteInput,
} from "./tools.ts";
export { deleteNote, read, search, write } from "./tools.ts";
export type { Notes, Role };

/** The folder of sample notes. It is part of the installation, so don't write to it. */
export const SAMPLE_NOTES: string = join(import.meta.dirname, "../data");

const OPTIONS = z.object({
  dir: z.string().trim().min(1).describe("the path of a folder"),
  samples: z.string().trim().min(1).describe("the path of a folder"),
});

/** With no `dir`, it serves the copy of the sample notes that is in `LARKSPUR_HOME`. */
export function createServer(options: Partial<Notes> = {}, role: Role = "admin"): McpServer {
  checkOptions("createServer", options, OPTIONS);
  const { dir, samples } = options;
  const notes = dir
    ? { dir: userPath(dir), samples }
    : { dir: join(larkspurHome(process.env), "notes"), samples: samples ?? SAMPLE_NOTES };
  return server.createServer(notes, role);
}
