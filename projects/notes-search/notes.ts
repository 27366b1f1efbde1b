// The tools as plain functions on a folder of Markdown files. A test calls them with no server.
import { mkdirSync, mkdtempSync, readdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod";
import { readText } from "./text.ts";

// The arguments of search. The model sees them as JSON Schema, and the SDK refuses a bad call.
export const Query = z.object({
  query: z.string().min(1).describe("One keyword, or a short phrase exactly as the note has it"),
  limit: z.int().min(1).max(100).default(10).describe("The most notes to return, 1 to 100"),
  mode: z.enum(["title", "body", "both"]).default("both").describe("Where to look"),
});

export const Found = z.object({
  notes: z.array(z.object({ title: z.string(), snippet: z.string() })),
  more: z.boolean().describe("Whether more notes match than were returned"),
});

export function search(dir: string, input: z.input<typeof Query>): z.infer<typeof Found> {
  const { query, limit, mode } = Query.parse(input);
  const matches = (text: string): boolean => foldCase(text).includes(foldCase(query));

  const notes = titlesIn(dir).flatMap((title) => {
    const body = readText(join(dir, `${title}.md`));
    const inTitle = mode !== "body" && matches(title);
    const inBody = mode !== "title" && matches(body);
    const snippet = body.split("\n").find(matches) ?? "";
    return inTitle || inBody ? [{ title, snippet }] : [];
  });
  return { notes: notes.slice(0, limit), more: notes.length > limit };
}

/** Moves the note into `.trash`, since a model can pick the wrong one. */
export function deleteNote(dir: string, title: string): void {
  // The title is looked up among the folder's notes, so `../` can't reach a file outside it.
  const known = titlesIn(dir).find((each) => each.normalize() === title.normalize());
  if (!known) throw new Error(`unknown note title: ${title}. Use a title that search returns.`);

  mkdirSync(join(dir, ".trash"), { recursive: true });
  const trash = mkdtempSync(join(dir, ".trash/deleted-"));
  renameSync(join(dir, `${known}.md`), join(trash, `${known}.md`));
}

function titlesIn(dir: string): string[] {
  return readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^[^.].*\.md$/.test(entry.name))
    .map((entry) => basename(entry.name, ".md"))
    .sort();
}

/** Prepares text for comparing: Unicode can encode "É" in two ways, and case must not matter. */
function foldCase(text: string): string {
  return text.normalize().toLowerCase();
}
