import { unescape as percentDecode } from "node:querystring";
import { readAs } from "@larkspur/platform/text";
import { type Role, reportEncoding } from "@larkspur/server-kit";
import {
  type CallToolResult,
  McpServer,
  ResourceNotFoundError,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { type Notes, openFolder, vaultAt } from "./folder.ts";
import { completeTitle } from "./index/search.ts";
import { MAX_TITLE } from "./index/text.ts";
import { findNote, placeNote, readText } from "./lookup.ts";
import { UnknownNoteError } from "./note.ts";
import * as tools from "./tools.ts";

// The fields that several tools share.
const title = z
  .string()
  .min(1)
  .max(MAX_TITLE)
  .describe(
    "The note's path without .md, such as Projects/Launch. A unique file name or a [[link]] will do.",
  );
const fullTitle = z.string().describe("The note's full title");
const encoding = z.string().optional().describe("The guessed encoding, if not Unicode");

/** If a handler throws, the SDK returns the message as a result with `isError`, so the model can try again. */
export function createServer(notes: Notes, role: Role): McpServer {
  const server = new McpServer({ name: "notes", version: "0.3.0" });

  server.registerTool(
    "search",
    {
      description:
        "Find the user's notes that contain a word or an exact phrase, in any case. " +
        "Use it when you don't know a note's title, then call read for the whole note.",
      inputSchema: z.object({
        query: z
          .string()
          .min(1)
          .max(tools.MAX_QUERY)
          .describe("One keyword, or a short phrase exactly as the note has it. No operators."),
        limit: z
          .int()
          .min(1)
          .max(tools.MAX_RESULTS)
          .default(tools.DEFAULT_RESULTS)
          .describe("The most notes to return"),
        mode: z.enum(["title", "body", "both"]).default("both").describe("Where to look"),
        match: z
          .enum(["phrase", "words"])
          .default("phrase")
          .describe("words finds notes with all of the query's words, in any order, best first"),
      }),
      outputSchema: z.object({
        notes: z
          .array(z.object({ title: fullTitle, encoding, snippet: z.string() }))
          .describe("Title matches come first"),
        more: z.boolean().describe("Whether more notes match than were returned"),
        skipped: z
          .array(z.object({ path: z.string(), reason: z.string() }))
          .describe("The first few files and folders that could not be searched"),
        skipped_count: z.int().describe("How many could not be searched"),
      }),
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
      inputSchema: z.object({ title }),
      outputSchema: z.object({
        title: fullTitle,
        encoding,
        body: z.string().describe("The whole file"),
        links: z.array(z.string()).describe("The titles that it links to"),
        backlinks: z.array(z.string()).describe("The titles that link to it"),
        more_links: z.boolean().describe("Whether a limit may have cut either list short"),
      }),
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
      const asked = z.object({ title }).parse({ title: percentDecode(String(variables.title)) });
      const note = await readText(openFolder(notes), asked.title).catch((error) => {
        if (!(error instanceof UnknownNoteError)) throw error;
        throw new ResourceNotFoundError(uri.href, error.message);
      });
      const contents = [{ uri: uri.href, mimeType: "text/markdown", text: note.body }];
      return { contents, ...reportEncoding(asked.title, note.encoding) };
    },
  );

  if (role === "read-only") return server;

  server.registerTool(
    "write",
    {
      description:
        "Create a note, add to its end or replace it. Use it when the user asks to save or " +
        "change something. Replaced text is kept in the trash.",
      inputSchema: z.object({
        title,
        body: z.string().describe("Markdown text"),
        mode: z
          .enum(["create", "overwrite", "append"])
          .default("create")
          .describe(
            "create fails if the note exists; overwrite replaces it; append adds lines to it",
          ),
      }),
      outputSchema: z.object({ title: fullTitle, encoding }),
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
      inputSchema: z.object({ title }),
      outputSchema: z.object({ title: fullTitle }),
      annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
    },
    async (input) => {
      const note = await tools.deleteNote(notes, input);
      return result(`deleted: ${note.title}`, note);
    },
  );

  return server;
}

/** What to watch for a caller that subscribes to a note: its file, or the one that it would be given. */
export async function filesOf(notes: Notes, uri: string): Promise<string[]> {
  if (!uri.startsWith("note:///")) return [];
  const [root, asked] = [
    openFolder(notes),
    title.parse(percentDecode(uri.slice("note:///".length))),
  ];
  const { path, file } = (await findNote(root, asked)) ?? placeNote(root, asked);
  return [path, file];
}

/** Text for the model to read, and the same facts as data for programs. */
export function result(text: string, data: object): CallToolResult {
  return { content: [{ type: "text", text }], structuredContent: { ...data } };
}

/** A result about one note. A warning about its encoding goes in a second block, apart from the note's text. */
export function noteResult(text: string, note: tools.NoteResult): CallToolResult {
  const { content, structuredContent } = result(text, note);
  if (note.encoding) {
    const notice = `${readAs(note.title, note.encoding)} Writing this text back would make such errors permanent.`;
    content.push({ type: "text", text: notice });
  }
  return { content, structuredContent };
}

/** A search's result as text for a model. */
export function describeSearch(query: string, found: tools.SearchResult): string {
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
