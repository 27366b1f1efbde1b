// The changes that can be made to a note. The caller holds the folder's mutex.
import { randomUUID } from "node:crypto";
import { constants, createReadStream, lstatSync, type Stats } from "node:fs";
import * as fs from "node:fs/promises";
import { basename, dirname, extname, join, relative } from "node:path";
import { codeOf } from "@larkspur/platform/errors";
import { rename } from "@larkspur/platform/rename";
import { appendText, legacyName } from "@larkspur/platform/text";
import { checkSize, type Note, NoteError, readNote, splitTitle } from "./note.ts";

export async function createNote({ file }: Note, body: string): Promise<void> {
  await fs.mkdir(dirname(file), { recursive: true });
  await replaceFile(file, Buffer.from(body));
}

export async function overwriteNote(root: string, note: Note, body: string): Promise<void> {
  const stats = await fs.stat(note.file);
  if (!stats.isFile())
    throw new NoteError(`${note.title} is not a regular file. Use another title.`);
  await intoTrash(root, note, (place) =>
    fs.writeFile(place, createReadStream(note.file), { flush: true }),
  );
  await replaceFile(note.file, Buffer.from(body), stats);
}

/**
 * Adds lines in the file's own encoding and line ends. The bytes before them stay as they are.
 * Returns that encoding, if it is not Unicode.
 */
export async function appendNote(note: Note, body: string): Promise<string | undefined> {
  if (body === "") return undefined;
  const { text, bytes, encoding, stats } = await readNote(note);

  const lineEnd = text.match(/\r\n?|\n/)?.[0] ?? "\n";
  const onNewLine = text === "" || /[\r\n]$/.test(text);
  // A byte order mark belongs only at the start of a file.
  const unmarked = body.toWellFormed().replace(/^\uFEFF+/, "");
  const lines = (onNewLine ? "" : lineEnd) + unmarked.replace(/\r\n?|\n/g, lineEnd);

  const whole = await appendText(bytes, lines);
  if ("refusal" in whole) {
    // The note may have been misread, so the advice must not be to write back what `read` gives.
    throw new NoteError(
      `${note.title} ${whole.refusal}. Nothing was changed. ` +
        "Put the text in a new note, or ask the user to add it in their editor.",
    );
  }
  checkSize(whole.length);
  await replaceFile(note.file, whole, stats);
  return legacyName(encoding);
}

/**
 * Gives a file new content in one step, so that a reader or a crash finds either the old or the new.
 * `before` is the file as the caller last saw it, and is absent for a new one.
 * `write-file-atomic` would ignore a short write, and on a full disk put half a note in place.
 */
export async function replaceFile(file: string, bytes: Buffer, before?: Stats): Promise<void> {
  // A rename needs only the folder's permission, so without this check it would replace a read-only file.
  if (before) await fs.access(file, constants.W_OK);

  const draft = join(dirname(file), `.larkspur-${randomUUID()}.tmp`);
  try {
    await fs.writeFile(draft, bytes, { flag: "wx", mode: before ? 0o600 : 0o666, flush: true });
    if (before) {
      // Failures are ignored: only root may change a file's owner, and some file systems have neither owners nor modes.
      await fs
        .chown(draft, before.uid, before.gid)
        .catch(() => fs.chown(draft, -1, before.gid))
        .catch(() => {});
      await fs.chmod(draft, before.mode).catch(() => {});
    }

    // An editor does not take our mutex, so check at the last moment that it has not changed the file.
    await rename(draft, file, () => {
      if (version(lstatSync(file, { throwIfNoEntry: false })) === version(before)) return;
      throw new NoteError(
        `${basename(file)} was taken or changed by something else, so nothing was written. ` +
          "Read it, then try again.",
      );
    });
  } catch (error) {
    await fs.rm(draft, { force: true });
    throw error;
  }
}

function version(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : "absent";
}

export function moveToTrash(root: string, note: Note): Promise<void> {
  return intoTrash(root, note, (place) => rename(note.path, place));
}

/** `.trash/` is where Obsidian keeps deleted notes too. Nothing in it is ever replaced or removed. */
async function intoTrash(
  root: string,
  note: Note,
  fill: (place: string) => Promise<void>,
): Promise<void> {
  const { folders, name } = splitTitle(note.title);
  const folder = await trashFolder(root, folders);
  const mode = (await fs.stat(note.file)).mode | 0o200;

  // The name is claimed with an empty file, which fails if it is taken.
  let place = join(folder, basename(note.path));
  await fs.writeFile(place, "", { flag: "wx", mode }).catch(async (error) => {
    if (codeOf(error) !== "EEXIST") throw error;
    place = join(folder, datedName(name) + extname(note.path));
    await fs.writeFile(place, "", { flag: "wx", mode });
  });
  await fill(place).catch(async (error) => {
    await fs.rm(place, { force: true });
    throw error;
  });
}

/** Creates the note's folders inside `.trash/`, with the same permissions as the originals. */
async function trashFolder(root: string, folders: string[]): Promise<string> {
  let folder = root;
  for (const [depth, name] of [".trash", ...folders].entries()) {
    folder = join(folder, name);
    const { mode } = await fs.stat(join(root, ...folders.slice(0, depth)));
    await fs.mkdir(folder, { mode: mode | 0o700 }).catch((error) => {
      if (codeOf(error) !== "EEXIST") throw error;
    });
    if (!(await fs.lstat(folder)).isDirectory()) {
      throw new NoteError(
        `${relative(root, folder)} is a link or a file, so the old text can't be kept there. ` +
          "Nothing was changed. Move it away and try again.",
      );
    }
  }
  return folder;
}

function datedName(name: string): string {
  const time = new Date().toISOString().replaceAll(":", "-");
  // Fifty characters leave room for the rest within 255 bytes.
  return `${[...name].slice(0, 50).join("")} ${time} ${randomUUID().slice(0, 8)}`;
}
