// A folder's files, held in memory, so that one set can be laid over another.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";

/** Where `reset` keeps earlier work, inside the learner's folder. */
export const ATTEMPTS = ".attempts";

const NOT_WORK = [".git", "node_modules", ATTEMPTS];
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

/**
 * Reads a learner's files, without installed packages. The folder may hold anything, so its size is
 * limited.
 */
export function workIn(folder: string): Files {
  const files: Files = new Map();
  const paths = readdirSync(folder).filter((name) => !NOT_WORK.includes(name));
  const inside = realpathSync(folder) + sep;
  let bytes = 0;
  for (const path of paths) {
    const full = join(folder, path);
    const stats = statSync(full, { throwIfNoEntry: false });
    if (stats?.isDirectory() && !isVirtualEnv(full)) {
      for (const name of readdirSync(full))
        if (!NOT_WORK.includes(name)) paths.push(join(path, name));
    }
    bytes += stats?.size ?? 0;
    if (paths.length > LIMIT.entries || bytes > LIMIT.megabytes * 2 ** 20) {
      throw new Error(
        `it holds more than the limit of ${LIMIT.entries} files or ${LIMIT.megabytes} MB`,
      );
    }
    // Skip pipes and devices, since reading one may never end.
    if (!stats?.isFile()) continue;
    // A link to the instructor's `.env` or config would copy their keys into the student's folder.
    const real = realpathSync(full);
    if (real.startsWith(inside) || SOURCE_FILE.test(real)) files.set(path, readFileSync(full));
  }
  return files;
}

/** Writes the files into a folder, and throws if one of them already exists. */
export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { flag: "wx" });
  }
}

export function isVirtualEnv(folder: string): boolean {
  return existsSync(join(folder, "pyvenv.cfg"));
}
