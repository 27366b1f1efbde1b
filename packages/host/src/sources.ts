// Where a server's source is, and whether it has changed. This looks at the files' times, because a
// recursive `fs.watch` can't leave out `node_modules`, and loses a file that an editor saves by replacing it.
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UsageError } from "@larkspur/platform/errors";
import type { ServerEntry } from "./entry.ts";

const MAX_ENTRIES = 20_000;
const SKIPPED = /^(\..*|node_modules|__pycache__|venv|target|bin|obj)$/;
const SOURCE = /(\.([cm]?[jt]s|py|go|rs|rb|java|jar|kt|cs|php|swift|sh)|config\.json)$/;
/** What a shell or Larkspur itself may be writing to. */
const OUTPUT = /\.(log|jsonl|out)$|-(wal|shm|journal)$/;
const MANIFESTS = ["package.json", "pyproject.toml", "go.mod", "Cargo.toml"];

/** Where a server's source is likely to be: in what its command names, or else in its working folder. */
export function sourcesOf(entry: ServerEntry): string[] {
  const { transport, bundled, snapshot } = entry;
  const named = namedSources(entry);
  if (snapshot || bundled || projectsOf(entry).length > 0) return named;
  return [resolve((transport.type === "stdio" && transport.cwd) || ""), ...named];
}

/** The same with no guess: the projects that its command names, or else the program, if that is a path. */
export function namedSources(entry: ServerEntry): string[] {
  const { transport, bundled, snapshot } = entry;
  if (snapshot || bundled) return snapshot ? [snapshot] : [];
  const projects = projectsOf(entry);
  if (projects.length > 0 || transport.type !== "stdio") return projects;
  return [resolve(transport.cwd ?? "", transport.command)].filter((path) => existsSync(path));
}

/** The project of each file that a server's command names. */
function projectsOf({ transport }: ServerEntry): string[] {
  if (transport.type !== "stdio") return [];
  const { command, args, cwd = "" } = transport;
  const isProject = (folder: string): boolean =>
    MANIFESTS.some((name) => existsSync(join(folder, name)));

  const named = [command, ...args]
    .map((word) => resolve(cwd, word))
    .filter((path) => existsSync(path));
  return named.flatMap((path) => {
    if (!SOURCE.test(path)) return isProject(path) ? path : [];
    // The script itself is named too, since it may be in a folder that is skipped.
    return [
      path,
      [".", "..", "../.."].map((up) => resolve(dirname(path), up)).find(isProject) ?? dirname(path),
    ];
  });
}

/** A text that changes when one of these files does, or any source in these folders. */
export function sourceStamp(paths: string[]): string {
  return stamps(paths, (path) => SOURCE.test(path));
}

/** The same for any file but logs and the like, so data and settings count too. */
export function contentStamp(paths: string[]): string {
  return stamps(paths, (path) => !OUTPUT.test(path));
}

/** The time and path of each file that is named, and of each that counts in a folder that is named. */
function stamps(tops: string[], counts: (path: string) => boolean): string {
  const found: string[] = [];
  const paths = new Set(tops);
  for (const path of paths) {
    try {
      const stats = statSync(path);
      const names = stats.isDirectory() ? readdirSync(path) : [];
      if (stats.isFile() && (counts(path) || tops.includes(path)))
        found.push(`${stats.mtimeMs} ${path}`);
      for (const name of names) if (!SKIPPED.test(name)) paths.add(join(path, name));
    } catch {
      // It has just gone, or is not ours to read.
    }
    if (paths.size > MAX_ENTRIES) {
      throw new UsageError(
        `${tops.join(" and ")} holds more than the limit of ${MAX_ENTRIES} files for --watch. Give the server a folder of its own.`,
      );
    }
  }
  return found.join("\n");
}
