import { unescape as percentDecode } from "node:querystring";
import { readAs } from "@larkspur/platform/text";
import { type Role, reportEncoding } from "@larkspur/server-kit";
import {
  type CallToolResult,
  McpServer,
  ResourceNotFoundError,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import type * as z from "zod";
import { type Notes, openFolder, vaultAt } from "./folder.ts";
import { completeTitle } from "./index/search.ts";
import { readText } from "./lookup.ts";
import { UnknownNoteError } from "./note.ts";
import * as tools from "./tools.ts";

/** What a tool throws, the SDK returns as a result with `isError`, so the model can try again. */
export function createServer(notes: Notes, role: Role): McpServer {
  const server = new McpServer({ name: "notes", version: "0.3.0" });

  server.registerTool(
    "search",
    {
      description:
        "Find the user's notes that contain a word or an exact phrase, in any case. " +
        "Use it when you don't know a note's title, then call read for the whole note.",
      inputSchema: tools.searchInput,
      outputSchema: tools.searchOutput,
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async (input, context) => {
      const found = await tools.search(notes, input, context.mcpReq.signal);
      return result(describeSearch(input.query, found), found);
    },
  );

  server.registerTool(
    "read",
    {
      description:
        "Read one of the user's notes or lists. Use it when they ask what is in it, or to see it, and you have its title.",
      inputSchema: tools.titleInput,
      outputSchema: tools.readOutput,
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async (input, context) => {
      const note = await tools.read(notes, input, context.mcpReq.signal);
      return noteResult(note.body || `${note.title} is empty.`, note);
    },
  );

  server.registerResource(
    "note",
    // A folder may hold too many notes to list, so the template completes titles instead.
    new ResourceTemplate("note:///{+title}", {
      list: undefined,
      complete: { title: (typed) => completeTitle(vaultAt(openFolder(notes)), typed) },
    }),
    { description: "One note, by its title.", mimeType: "text/markdown" },
    async (uri, variables) => {
      const { title } = tools.titleInput.parse({ title: percentDecode(String(variables.title)) });
      const { body, encoding } = await readText(openFolder(notes), title).catch((error) => {
        if (!(error instanceof UnknownNoteError)) throw error;
        throw new ResourceNotFoundError(uri.href, error.message);
      });
      const contents = [{ uri: uri.href, mimeType: "text/markdown", text: body }];
      return { contents, ...reportEncoding(title, encoding) };
    },
  );

  if (role === "read-only") return server;

  server.registerTool(
    "write",
    {
      description:
        "Create a note, add to its end or replace it. Use it when the user asks to save or " +
        "change something. Replaced text is kept in the trash.",
      inputSchema: tools.writeInput,
      outputSchema: tools.noteOutput,
      annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
    },
    async (input) => {
      const note = await tools.write(notes, input);
      return noteResult(`saved: ${note.title}`, note);
    },
  );

  server.registerTool(
    "delete",
    {
      description: "Move one note to the trash. Use it only when the user asks to delete it.",
      inputSchema: tools.titleInput,
      outputSchema: tools.titleOutput,
      annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
    },
    async (input) => {
      const note = await tools.deleteNote(notes, input);
      return result(`deleted: ${note.title}`, note);
    },
  );

  return server;
}

/** Text for the model to read, and the same facts as data for programs. */
export function result(text: string, structuredContent: Record<string, unknown>): CallToolResult {
  return { content: [{ type: "text", text }], structuredContent };
}

/** A result about one note. A second block names a legacy encoding, so the first is only the note. */
export function noteResult(text: string, note: z.infer<typeof tools.noteOutput>): CallToolResult {
  const { content, structuredContent } = result(text, note);
  if (note.encoding) {
    const notice = `${readAs(note.title, note.encoding)} Writing this text back would make such errors permanent.`;
    content.push({ type: "text", text: notice });
  }
  return { content, structuredContent };
}

/** A search's result as text for a model. */
export function describeSearch(query: string, found: z.infer<typeof tools.searchOutput>): string {
  const lines = found.notes.map(({ title, snippet }) => `- ${title}${snippet && `: ${snippet}`}`);
  if (lines.length === 0) lines.push(`No notes match ${JSON.stringify(query)}.`);
  for (const { title, encoding } of found.notes) if (encoding) lines.push(readAs(title, encoding));
  if (found.more) lines.push("More notes match. Narrow the query or raise the limit.");
  if (found.skipped_count > 0) {
    lines.push(
      `${found.skipped_count} could not be searched, and may hold a match:`,
      ...found.skipped.map(({ path, reason }) => `- ${path}: ${reason}`),
    );
  }
  return lines.join("\n");
}
