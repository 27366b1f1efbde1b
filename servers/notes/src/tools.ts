// The tools as plain functions: `await search({ dir }, { query: "hello" })` needs no server.
import * as z from "zod";
import { appendNote, createNote, overwriteNote } from "./edit.ts";
import { explained } from "./errors.ts";
import { type Notes, openFolder } from "./folder.ts";
import { withLock } from "./lock.ts";
import { findNote, placeNote, requireNote } from "./lookup.ts";
import { checkBody, readNote } from "./note.ts";
import { scan } from "./scan.ts";
import { moveToTrash } from "./trash.ts";

const title = z
  .string()
  .min(1)
  .max(1000)
  .describe("The note's path without .md, such as Projects/Launch. A unique file name will do.");

export const titleInput = z.object({ title });
export const titleOutput = z.object({ title: z.string().describe("The note's full title") });

export const searchInput = z.object({
  query: z
    .string()
    .min(1)
    .max(1000)
    .describe("One keyword, or a short phrase exactly as the note has it. No operators."),
  limit: z.int().min(1).max(100).default(10).describe("The most notes to return"),
  mode: z.enum(["title", "body", "both"]).default("both").describe("Where to look"),
});

export const searchOutput = z.object({
  notes: z.array(titleOutput.extend({ snippet: z.string() })).describe("Title matches come first"),
  more: z.boolean().describe("Whether more notes match than were returned"),
  skipped: z
    .array(z.object({ path: z.string(), reason: z.string() }))
    .describe("The first few files and folders that could not be searched"),
  skipped_count: z.int().describe("How many could not be searched"),
});

export async function search(
  notes: Notes,
  input: z.input<typeof searchInput>,
  signal?: AbortSignal,
): Promise<z.infer<typeof searchOutput>> {
  const { query, limit, mode } = searchInput.parse(input);
  const { matches, skipped } = await scan(await openFolder(notes), query, mode, limit + 1, signal);
  return {
    notes: matches.slice(0, limit),
    more: matches.length > limit,
    skipped: skipped.slice(0, 10),
    skipped_count: skipped.length,
  };
}

export const readOutput = titleOutput.extend({ body: z.string().describe("The whole file") });

export async function read(
  notes: Notes,
  input: z.input<typeof titleInput>,
): Promise<z.infer<typeof readOutput>> {
  const { title } = titleInput.parse(input);
  const root = await openFolder(notes);
  return explained(`read ${title}`, async () => {
    const note = await requireNote(root, title);
    return { title: note.title, body: (await readNote(note)).text };
  });
}

export const writeInput = z.object({
  title,
  body: z.string().describe("Markdown text"),
  mode: z
    .enum(["create", "overwrite", "append"])
    .default("create")
    .describe("create fails if the note exists; overwrite replaces it; append adds lines to it"),
});

export async function write(
  notes: Notes,
  input: z.input<typeof writeInput>,
): Promise<z.infer<typeof titleOutput>> {
  const { title, body, mode } = writeInput.parse(input);
  return change(notes, `write ${title}`, async (root) => {
    checkBody(body);
    const existing = mode === "create" ? undefined : await findNote(root, title);
    const note = existing ?? (await placeNote(root, title));
    if (!existing) await createNote(note, body);
    else if (mode === "append") await appendNote(note, body);
    else await overwriteNote(root, note, body);
    return { title: note.title };
  });
}

/** The tool `delete`, whose name JavaScript has taken. */
export async function deleteNote(
  notes: Notes,
  input: z.input<typeof titleInput>,
): Promise<z.infer<typeof titleOutput>> {
  const { title } = titleInput.parse(input);
  return change(notes, `delete ${title}`, async (root) => {
    const note = await requireNote(root, title);
    await moveToTrash(root, note);
    return { title: note.title };
  });
}

/** Makes one change to the folder at a time, in the order that they were asked for. */
function change<T>(notes: Notes, action: string, work: (root: string) => Promise<T>): Promise<T> {
  return explained(action, () => withLock(notes, work));
}
