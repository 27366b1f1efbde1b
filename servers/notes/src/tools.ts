// The tools as plain functions: `await search({ dir }, { query: "hello" })` needs no server.

import * as z from "zod";
import { appendNote, createNote, moveToTrash, overwriteNote } from "./edit.ts";
import { type Notes, openFolder, vaultAt } from "./folder.ts";
import { MAX_PARSED_CHARACTERS } from "./index/links.ts";
import { findMatches, linksOf } from "./index/search.ts";
import { MAX_TITLE } from "./index/text.ts";
import { withLock } from "./lock.ts";
import { findNote, placeNote, readText, requireNote } from "./lookup.ts";
import { checkBody, explained } from "./note.ts";

const title = z
  .string()
  .min(1)
  .max(MAX_TITLE)
  .describe(
    "The note's path without .md, such as Projects/Launch. A unique file name or a [[link]] will do.",
  );

export const titleInput = z.object({ title });
export const titleOutput = z.object({ title: z.string().describe("The note's full title") });

/** A note whose text was read. */
export const noteOutput = titleOutput.extend({
  encoding: z.string().optional().describe("The guessed encoding, if not Unicode"),
});

export const searchInput = z.object({
  query: z
    .string()
    .min(1)
    .max(1000)
    .describe("One keyword, or a short phrase exactly as the note has it. No operators."),
  limit: z.int().min(1).max(100).default(10).describe("The most notes to return"),
  mode: z.enum(["title", "body", "both"]).default("both").describe("Where to look"),
  match: z
    .enum(["phrase", "words"])
    .default("phrase")
    .describe("words finds notes with all of the query's words, in any order, best first"),
});

export const searchOutput = z.object({
  notes: z.array(noteOutput.extend({ snippet: z.string() })).describe("Title matches come first"),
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
  const { limit, ...query } = searchInput.parse(input);
  const root = openFolder(notes);
  const { matches, skipped } = await explained(`list the notes in ${root}`, () =>
    findMatches(vaultAt(root), query, limit + 1, signal),
  );
  return {
    notes: matches.slice(0, limit),
    more: matches.length > limit,
    skipped: skipped.slice(0, 10),
    skipped_count: skipped.length,
  };
}

const MAX_LINKS = 500;

export const readOutput = noteOutput.extend({
  body: z.string().describe("The whole file"),
  links: z.array(z.string()).describe("The titles that it links to"),
  backlinks: z.array(z.string()).describe("The titles that link to it"),
  more_links: z.boolean().describe("Whether a limit may have cut either list short"),
});

export async function read(
  notes: Notes,
  input: z.input<typeof titleInput>,
  signal?: AbortSignal,
): Promise<z.infer<typeof readOutput>> {
  const { title: asked } = titleInput.parse(input);
  const root = openFolder(notes);
  const note = await readText(root, asked);
  const { title, body } = note;
  const { links, backlinks } = await linksOf(vaultAt(root), title, body, signal);
  return {
    ...note,
    links: links.slice(0, MAX_LINKS),
    backlinks: backlinks.slice(0, MAX_LINKS),
    more_links:
      Math.max(links.length, backlinks.length) > MAX_LINKS || body.length > MAX_PARSED_CHARACTERS,
  };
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
): Promise<z.infer<typeof noteOutput>> {
  const { title, body, mode } = writeInput.parse(input);
  return change(notes, `write ${title}`, async (root) => {
    checkBody(body);
    const existing = mode === "create" ? undefined : await findNote(root, title);
    const note = existing ?? placeNote(root, title);
    let encoding: string | undefined;
    if (!existing) await createNote(note, body);
    else if (mode === "append") encoding = await appendNote(note, body);
    else await overwriteNote(root, note, body);
    return { title: note.title, ...(encoding && { encoding }) };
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
