// One note: its title, its file, how large it may be, and how using it can fail.
import { readFileSync, type Stats, statSync } from "node:fs";
import { codeOf, fileProblem } from "@larkspur/platform/errors";
import { decodeText, detectEncoding, isBinary } from "@larkspur/platform/text";

/** A request that can't be met. Its message names the cause and the fix. */
export class NoteError extends Error {}

/** No note has this title. */
export class UnknownNoteError extends NoteError {
  constructor(title: string) {
    super(`unknown note title: ${title}`);
  }
}

/** Runs `work`, and turns a file system error, such as EACCES, into a `NoteError` in plain words. */
export async function explained<T>(action: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof NoteError || codeOf(cause) === undefined) throw cause;
    const message = `Can't ${action}: ${fileProblem(cause)}. No note was changed. Check the file and its folder.`;
    throw new NoteError(message, { cause });
  }
}

export interface Note {
  title: string;
  /** The note's path in the folder, which may be a symbolic link. */
  path: string;
  /** The real file that holds the note's text. */
  file: string;
}

const MB = 1024 * 1024;

// A result holds a note twice, as text and as data, and the SDK's clients drop a message over 10 MB.
const MAX_NOTE_MB = 4;

export const MAX_SEARCHED_MB = 32;

/** Reading is synchronous on purpose: however many calls run at once, only one file is open. */
export async function readNote(
  { title, file }: Pick<Note, "title" | "file">,
  maxMb: number = MAX_NOTE_MB,
): Promise<{ text: string; bytes: Buffer; encoding: string; stats: Stats }> {
  const refuse = (reason: string): NoteError =>
    new NoteError(`${title} ${reason}. Open it with another program.`);

  const stats = statSync(file);
  // Reading a pipe would never end.
  if (!stats.isFile()) throw refuse("is not a regular file");
  if (stats.size > maxMb * MB) throw refuse(`is over the limit of ${maxMb} MB`);

  const bytes = readFileSync(file);
  const encoding = await detectEncoding(bytes);
  const text = await decodeText(bytes, encoding);
  if (isBinary(text)) throw refuse("is not a text file");
  return { text, bytes, encoding, stats };
}

/** Refuses text that `readNote` would refuse once it was saved. */
export function checkBody(body: string): void {
  checkSize(Buffer.byteLength(body));
  if (body.includes("\0")) throw new NoteError("A note can't hold a NUL character. Remove it.");
}

export function checkSize(bytes: number): void {
  if (bytes > MAX_NOTE_MB * MB) {
    throw new NoteError(`The note would be over the limit of ${MAX_NOTE_MB} MB. Start another.`);
  }
}

/** Splits a title into its folders and file name. A title that could leave the notes folder is refused. */
export function splitTitle(title: string): { folders: string[]; name: string } {
  const folders = title.split("/");
  if (folders.some((part) => part === "" || part.startsWith("."))) {
    throw new NoteError(
      `${JSON.stringify(title)} is not a valid title. Give a path inside the notes folder, ` +
        "such as Projects/Launch, in which no part is empty or starts with a dot.",
    );
  }
  return { name: folders.pop() ?? "", folders };
}

const NAME_RULES: [broken: RegExp, rule: string][] = [
  [/[<>:"\\|?*]/, "can't contain any of < > : \" \\ | ? *"],
  [/[\p{Cc}\p{Cs}]/u, "can't contain control characters"],
  [/^\s|[\s.]$/, "can't start with a space, or end with a space or a dot"],
  [/^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)/i, "can't be one that Windows reserves"],
];

/** Notes get synced between systems, so a new file or folder needs a name that all of them allow. */
export function checkNewName(name: string): void {
  const rule =
    Buffer.byteLength(name) > 255
      ? "can't be longer than 255 bytes"
      : NAME_RULES.find(([broken]) => broken.test(name))?.[1];
  if (rule) {
    throw new NoteError(`Can't create ${JSON.stringify(name)}: a name ${rule}. Change the title.`);
  }
}
