// A folder's files, held in memory, so that one set can be laid over another.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";

/** Where `reset` keeps earlier work, inside the learner's folder. */
export const ATTEMPTS = ".attempts";

/** Where a folder that was started with `--from` keeps its exercise, so that a clone of it has one. */
export const OWN_EXERCISE = ".exercise";

const NOT_WORK = [".git", "node_modules", ATTEMPTS, OWN_EXERCISE];
const SYSTEM_FILE = /^(__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini)$/s;
const SOURCE_FILE = /\.([cm]?[jt]s|py)$/;
const LIMIT = { entries: 5000, megabytes: 50 };

/** From a path in the learner's folder to its content. */
export type Files = Map<string, Buffer | string>;

export function filesIn(folder: string, under = ""): Files {
  return new Map(
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [join(under, path), readFileSync(join(folder, path))]),
  );
}

/** A file that has been found, in a folder or a zip, and not yet read. */
export interface Entry<Content = Buffer | Promise<Buffer>> {
  /** It has forward slashes on every system. */
  path: string;
  size: number;
  /** It is absent for a link that is not followed. */
  read?: () => Content;
  /** Where a link leads, unless that is a file in the same folder. */
  link?: string;
}

/** Whether a file or folder of this name can be part of an answer. */
export function isWork(name: string): boolean {
  return !NOT_WORK.includes(name) && !SYSTEM_FILE.test(name);
}

export function isPackageFile(path: string): boolean {
  return path.startsWith(`node_modules${sep}`);
}

/** Lists a learner's files, without installed packages. */
export function entriesIn(folder: string): Entry<Buffer>[] {
  const entries: Entry<Buffer>[] = [];
  const paths = readdirSync(folder).filter(isWork);
  const inside = realpathSync(folder) + sep;
  for (const path of paths) {
    const full = join(folder, path);
    const stats = statSync(full, { throwIfNoEntry: false });
    if (!stats) entries.push({ path, size: 0, link: readlinkSync(full) });
    if (stats?.isDirectory() && !isVirtualEnv(full))
      for (const name of readdirSync(full).filter(isWork)) paths.push(`${path}/${name}`);
    refuseTooMuch(paths.length, 0);
    // Skip pipes and devices, since reading one may never end.
    if (!stats?.isFile()) continue;

    const real = realpathSync(full);
    const link = real.startsWith(inside) ? undefined : real;
    // A link to the instructor's `.env` or config would copy their keys into the student's folder.
    if (link && !SOURCE_FILE.test(link)) entries.push({ path, size: 0, link });
    else entries.push({ path, size: stats.size, link, read: () => readFileSync(full) });
  }
  return entries;
}

/** A learner's folder may hold anything, so its size is limited. */
export function refuseTooMuch(entries: number, bytes: number): void {
  if (entries > LIMIT.entries || bytes > LIMIT.megabytes * 2 ** 20) {
    throw new Error(
      `it holds more than the limit of ${LIMIT.entries} files or ${LIMIT.megabytes} MB`,
    );
  }
}

/** Reads a learner's files, without installed packages. */
export function workIn(folder: string): Files {
  const entries = entriesIn(folder);
  refuseTooMuch(
    entries.length,
    entries.reduce((sum, { size }) => sum + size, 0),
  );
  return new Map(entries.flatMap(({ path, read }) => (read ? [[join(path), read()]] : [])));
}

/** A file's text, as the kit's `typescript.js` reads it. Windows PowerShell saves UTF-16. */
export function sourceText(content: Buffer | string): string {
  if (typeof content === "string") return content;
  return new TextDecoder(content[0] === 0xff ? "utf-16le" : "utf-8").decode(content);
}

/**
 * Writes the files into a folder, and throws if one of them already exists. A failure takes back
 * what was made, so that the folder can be used for another try.
 */
export function writeFiles(folder: string, files: Files): void {
  const made: string[] = [];
  try {
    for (const [path, content] of files) {
      const file = join(folder, path);
      const first = mkdirSync(dirname(file), { recursive: true });
      if (first) made.push(first);
      writeFileSync(file, "", { flag: "wx" });
      made.push(file);
      writeFileSync(file, content);
    }
  } catch (error) {
    for (const path of made) rmSync(path, { recursive: true, force: true });
    throw error;
  }
}

export function isVirtualEnv(folder: string): boolean {
  return existsSync(join(folder, "pyvenv.cfg"));
}
