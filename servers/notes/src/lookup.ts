// Finds the file that a title means. Names are matched against what the folder lists, not tried as paths, so
// a title means the same note on every file system.
import { readdirSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { legacyName } from "@larkspur/platform/text";
import { followLink, vaultAt } from "./folder.ts";
import { linkTargets } from "./index/links.ts";
import { titlesEnding } from "./index/search.ts";
import { isMarkdown, nameKey, withoutExtension } from "./index/text.ts";
import {
  checkNewName,
  explained,
  type Note,
  NoteError,
  readNote,
  splitTitle,
  UnknownNoteError,
} from "./note.ts";

/** `encoding` is given only for a note that is not in Unicode. */
export function readText(
  root: string,
  title: string,
): Promise<{ title: string; body: string; encoding?: string }> {
  return explained(`read ${title}`, async () => {
    const note = await requireNote(root, title);
    const { text, encoding } = await readNote(note);
    return { title: note.title, body: text, ...(legacyName(encoding) && { encoding }) };
  });
}

export async function requireNote(root: string, title: string): Promise<Note> {
  const note = await findNote(root, title);
  if (!note) throw new UnknownNoteError(title);
  return note;
}

/** The note that a title means: the one at that path, or else the only one with that file name. */
export async function findNote(root: string, title: string): Promise<Note | undefined> {
  // A file may really be called `a.md.md`, so the title is tried as it was given first.
  for (const spelling of spellingsOf(title)) {
    const note = noteAt(root, spelling);
    const exact = note?.title.normalize() === spelling.normalize();
    if (note && (exact || spelling.includes("/"))) return note;
    // Only a [[link]] may leave out a path's first folders.
    if (spelling.includes("/") && insideLink(title) === undefined) continue;

    const named = await titlesEnding(vaultAt(root), spelling);
    if (named.length > 1) throw ambiguous(title, named);
    if (named[0]) return noteAt(root, named[0]);
  }
  return undefined;
}

/** Where a new note with this title goes. Folders that exist are reused, however they are spelled. */
export function placeNote(root: string, title: string): Note {
  const plain = spellingsOf(title).at(-1) ?? title;
  const existing = noteAt(root, plain);
  if (existing) {
    throw new NoteError(
      `The note ${existing.title} already exists. Use the mode append or overwrite, or another title.`,
    );
  }
  const { folders, name } = splitTitle(plain);
  const { folder, missing } = descend(root, folders);
  const names = [...missing, `${name}.md`].map((part) => part.normalize());
  names.forEach(checkNewName);
  const path = join(folder, ...names);
  return { title: titleOf(root, path), path, file: path };
}

function noteAt(root: string, title: string): Note | undefined {
  const { folders, name } = splitTitle(title);
  const { folder, missing } = descend(root, folders);
  if (missing.length > 0) return undefined;
  // A title leaves out `.md`, but keeps another ending, such as `.mdx`.
  const keepsEnding = isMarkdown(name) && withoutExtension(name) === name;
  const entry = (keepsEnding && entryIn(folder, name)) || entryIn(folder, `${name}.md`);
  if (!entry || !isMarkdown(entry)) return undefined;

  const path = join(folder, entry);
  const file = followLink(root, path);
  if (statSync(file).isDirectory()) return undefined;
  return { title: titleOf(root, path), path, file };
}

/** Follows a title's folders as far as they exist. */
function descend(root: string, folders: string[]): { folder: string; missing: string[] } {
  let folder = root;
  for (const [depth, name] of folders.entries()) {
    const entry = entryIn(folder, name);
    const next = entry && followLink(root, join(folder, entry));
    if (!next || !statSync(next).isDirectory()) return { folder, missing: folders.slice(depth) };
    folder = next;
  }
  return { folder, missing: [] };
}

/** The entry with exactly this name, or else the one that differs only in case, Unicode form or punctuation. */
function entryIn(folder: string, name: string): string | undefined {
  // Synchronous, so that many calls at once don't each hold a huge folder's names.
  const entries = readdirSync(folder);
  if (entries.includes(name)) return name;

  const key = nameKey(name);
  const alike = entries.filter((entry) => nameKey(entry) === key);
  const sameCase = alike.filter((entry) => entry.normalize() === name.normalize());
  const best = sameCase.length > 0 ? sameCase : alike;
  if (best.length > 1) throw ambiguous(withoutExtension(name), best.map(withoutExtension));
  return best[0];
}

/** The titles to try for what was typed. The last has no brackets, heading or `.md`. */
function spellingsOf(title: string): string[] {
  const inside = insideLink(title);
  if (inside === undefined) return [...new Set([title, withoutExtension(title.trim())])];
  // A file may really be named `[[a]]`, so that is tried too. `[[a/b]]` can only be a link.
  return [...new Set([...(inside.includes("/") ? [] : [title]), ...linkTargets(inside)])];
}

function insideLink(title: string): string | undefined {
  const link = title.trim().replace(/^!/, "");
  return link.startsWith("[[") && link.endsWith("]]") ? link.slice(2, -2) : undefined;
}

function titleOf(root: string, path: string): string {
  return withoutExtension(relative(root, path).replaceAll(sep, "/"));
}

function ambiguous(title: string, titles: string[]): NoteError {
  const others = titles.length > 20 ? ` and ${titles.length - 20} more` : "";
  return new NoteError(
    `${title} could mean ${titles.slice(0, 20).join(", ")}${others}. Give one of those exactly.`,
  );
}
