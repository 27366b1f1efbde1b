// Opens the notes folder, and keeps symbolic links from leading out of it.
import * as fs from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileProblem } from "@larkspur/platform/errors";
import { larkspurHome } from "@larkspur/platform/folders";
import { renameSync } from "@larkspur/platform/rename";
import { warn } from "@larkspur/server-kit";
import { isMarkdown } from "./index/text.ts";
import type { Vault } from "./index/updater.ts";
import { MAX_SEARCHED_MB, NoteError, readNote } from "./note.ts";

export interface Notes {
  dir: string;
  /** A folder of sample notes, which is copied to `dir` if that does not exist. */
  samples?: string;
}

/** The folder's real path. It is checked on every use, because its drive may be unmounted at any time. */
export function openFolder({ dir, samples }: Notes): string {
  try {
    if (samples && !fs.existsSync(dir)) copySamples(samples, dir);
    if (!fs.statSync(dir).isDirectory()) throw new Error("it is not a folder");
    return fs.realpathSync.native(dir);
  } catch (cause) {
    const message = `Can't open the notes folder ${dir}: ${fileProblem(cause)}. Point --dir at a folder of Markdown files.`;
    throw new NoteError(message, { cause });
  }
}

/** Copies to a temporary folder and renames it, so no one sees half a copy. If two processes race, one copy is dropped. */
function copySamples(samples: string, dir: string): void {
  fs.mkdirSync(dirname(dir), { recursive: true });
  const draft = fs.mkdtempSync(`${dir}-`);
  try {
    for (const name of fs
      .readdirSync(samples, { recursive: true, encoding: "utf8" })
      .filter(isMarkdown)) {
      const copy = join(draft, name);
      fs.mkdirSync(dirname(copy), { recursive: true });
      // Copying the file itself would keep the mode of a read-only installation.
      fs.writeFileSync(copy, fs.readFileSync(join(samples, name)));
    }
    renameSync(draft, dir);
  } catch (error) {
    fs.rmSync(draft, { recursive: true, force: true });
    if (!fs.existsSync(dir)) throw error;
  }
}

/** Resolves symbolic links. Throws if the real path is outside the notes folder, or hidden. */
export function followLink(root: string, path: string): string {
  const real = fs.realpathSync.native(path);
  const inside = relative(root, real);
  if (isAbsolute(inside) || inside.split(sep).some((name) => name.startsWith("."))) {
    throw new NoteError(
      `${relative(root, path)} is a link that leaves the notes folder or leads to a hidden file. ` +
        "Move what it points to into the folder.",
    );
  }
  return real;
}

/** What the search index needs to read the folder. The index's own file is kept outside it. */
export function vaultAt(root: string): Vault {
  return {
    root,
    cacheFolder: join(larkspurHome(process.env), "cache", "notes"),
    read: (file, title) => readNote({ title, file }, MAX_SEARCHED_MB),
    checkLink: (file) => followLink(root, file),
    warn,
  };
}
