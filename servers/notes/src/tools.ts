// The tools as plain functions: `await search({ dir }, { query: "hello" })` needs no server.

import { join } from "node:path";
import { withMutex } from "@larkspur/platform/mutex";
import * as z from "zod";
import { appendNote, createNote, moveToTrash, overwriteNote } from "./edit.ts";
import { type Notes, openFolder, vaultAt } from "./folder.ts";
import { MAX_PARSED_CHARACTERS } from "./index/links.ts";
import { findMatches, linksOf } from "./index/search.ts";
import { MAX_TITLE } from "./index/text.ts";
import { findNote, placeNote, readText, requireNote } from "./lookup.ts";
import { checkBody, explained, NoteError } from "./note.ts";

export const MAX_QUERY = 1000;
export const MAX_RESULTS = 100;
export const DEFAULT_RESULTS = 10;
const MAX_SKIPPED = 10;
const MAX_LINKS = 500;
const MUTEX_WAIT_MS = 30_000;

export interface TitleInput {
  title: string;
}

export interface SearchInput {
  query: string;
  limit?: number;
  mode?: "title" | "body" | "both";
  match?: "phrase" | "words";
}

export interface WriteInput extends TitleInput {
  body: string;
  mode?: "create" | "overwrite" | "append";
}

export interface NoteResult {
  title: string;
  /** The guessed encoding of the note's file, if it is not Unicode. */
  encoding?: string;
}

export interface SearchResult {
  notes: (NoteResult & { snippet: string })[];
  more: boolean;
  skipped: { path: string; reason: string }[];
  skipped_count: number;
}

export interface ReadResult extends NoteResult {
  body: string;
  links: string[];
  backlinks: string[];
  more_links: boolean;
}

// A program may call these functions with no server in between, so they check their arguments too.
const titleArguments = z.object({ title: z.string().min(1).max(MAX_TITLE) });
const searchArguments = z.object({
  query: z.string().min(1).max(MAX_QUERY),
  limit: z.int().min(1).max(MAX_RESULTS).default(DEFAULT_RESULTS),
  mode: z.enum(["title", "body", "both"]).default("both"),
  match: z.enum(["phrase", "words"]).default("phrase"),
});
const writeArguments = titleArguments.extend({
  body: z.string(),
  mode: z.enum(["create", "overwrite", "append"]).default("create"),
});

export async function search(
  notes: Notes,
  input: SearchInput,
  signal?: AbortSignal,
): Promise<SearchResult> {
  const { limit, ...query } = searchArguments.parse(input);
  const root = openFolder(notes);
  const { matches, skipped } = await explained(`list the notes in ${root}`, () =>
    findMatches(vaultAt(root), query, limit + 1, signal),
  );
  return {
    notes: matches.slice(0, limit),
    more: matches.length > limit,
    skipped: skipped.slice(0, MAX_SKIPPED),
    skipped_count: skipped.length,
  };
}

export async function read(
  notes: Notes,
  input: TitleInput,
  signal?: AbortSignal,
): Promise<ReadResult> {
  const { title: asked } = titleArguments.parse(input);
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

export async function write(notes: Notes, input: WriteInput): Promise<NoteResult> {
  const { title, body, mode } = writeArguments.parse(input);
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

/** The tool `delete`. That name is a reserved word in JavaScript. */
export async function deleteNote(notes: Notes, input: TitleInput): Promise<{ title: string }> {
  const { title } = titleArguments.parse(input);
  return change(notes, `delete ${title}`, async (root) => {
    const note = await requireNote(root, title);
    await moveToTrash(root, note);
    return { title: note.title };
  });
}

/** Runs `work` on the folder's real path, while no other call or Larkspur process can change it. */
function change<T>(notes: Notes, action: string, work: (root: string) => Promise<T>): Promise<T> {
  const onBusy = (waitedMs: number): void => {
    if (waitedMs < MUTEX_WAIT_MS) return;
    throw new NoteError(
      `Another process has been changing the notes for ${MUTEX_WAIT_MS / 1000} s, so nothing was changed. ` +
        "Try again, or stop the other notes server.",
    );
  };
  return explained(action, () => {
    const root = openFolder(notes);
    // The mutex is in the notes folder, the only place that all of its writers are sure to share.
    return withMutex(join(root, ".larkspur.mutex"), () => work(root), { onBusy });
  });
}
