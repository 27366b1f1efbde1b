// Where a server's source is, and whether it has been saved.
import { existsSync, globSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { type Watcher, watchFiles } from "@larkspur/platform/watch";
import { layersOf, type ServerEntry } from "./entry.ts";

const MAX_ENTRIES = 20_000;
const SKIPPED = /^(\..*|node_modules|__pycache__|venv|target|bin|obj)$/;
const SOURCE = /(\.([cm]?[jt]s|py|go|rs|rb|java|jar|kt|cs|php|swift|sh)|config\.json)$/;
/** Logs and journals. A shell or Larkspur itself may be writing to them, which is not a save. */
const OUTPUT = /\.(log|jsonl|out)$|-(wal|shm|journal)$/;
const MANIFESTS = ["package.json", "pyproject.toml", "go.mod", "Cargo.toml"];

/** Where a server's source is likely to be: in the projects that its command names, or else in its working folder. */
export function sourcesOf(entry: ServerEntry): string[] {
  const { transport, bundled, snapshot } = entry;
  const named = namedSources(entry);
  if (snapshot || bundled || projectsOf(entry).length > 0) return named;
  return [resolve((transport.type === "stdio" && transport.cwd) || ""), ...named];
}

/** As `sourcesOf`, but never the working folder: the projects that the command names, or else its program. */
export function namedSources(entry: ServerEntry): string[] {
  return [...variantFilesOf(entry), ...programOf(entry)];
}

export function variantFilesOf(entry: ServerEntry): string[] {
  return layersOf(entry).flatMap(({ variant }) => variant?.file ?? []);
}

function programOf(entry: ServerEntry): string[] {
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

/** Each of a server's named source files with the time of its last save, to tell later whether any has changed. */
export function sourceStamps(entry: ServerEntry): [path: string, time?: number][] {
  const exclude = (path: string): boolean => SKIPPED.test(basename(path));
  const files = namedSources(entry).flatMap((source) =>
    statSync(source, { throwIfNoEntry: false })?.isDirectory()
      ? globSync("**", { cwd: source, exclude })
          .filter((path) => SOURCE.test(path))
          .map((path) => join(source, path))
      : source,
  );
  return files.sort().map((path) => [path, statSync(path, { throwIfNoEntry: false })?.mtimeMs]);
}

interface SourceWatcherOptions {
  /** Also watches data and settings, which is every file in the folders except logs. */
  includeData?: boolean;
  /** Keeps the process alive while it watches. */
  persistent?: boolean;
  onSave?: () => void;
  /** Is told, once, if some of the files can't be watched. */
  onError: (error: Error) => void;
}

/** Watches the files that are named, and the source files in the folders that are named. */
export class SourceWatcher {
  readonly #listPaths: () => string[];
  readonly #options: SourceWatcherOptions;
  #paths: string[] = [];
  #watcher: Promise<Watcher | undefined> | undefined;
  #wasSaved = false;

  /** `listPaths` is asked again at each `hasChanged`, since a script may appear or a config change. */
  static async open(
    listPaths: () => string[],
    options: SourceWatcherOptions,
  ): Promise<SourceWatcher> {
    const watcher = new SourceWatcher(listPaths, options);
    await watcher.#watchCurrentPaths();
    return watcher;
  }

  private constructor(listPaths: () => string[], options: SourceWatcherOptions) {
    this.#listPaths = listPaths;
    this.#options = options;
  }

  /** Whether a file was saved, or the list of paths changed, since the last call. */
  async hasChanged(): Promise<boolean> {
    const hasNewPaths = await this.#watchCurrentPaths();
    await (await this.#watcher)?.flush();
    const wasSaved = this.#wasSaved;
    this.#wasSaved = false;
    return wasSaved || hasNewPaths;
  }

  async close(): Promise<void> {
    await (await this.#watcher)?.close();
  }

  /** Starts a new watcher if the list of paths has changed, and returns whether it has. */
  async #watchCurrentPaths(): Promise<boolean> {
    const paths = this.#listPaths().map((path) => resolve(path));
    if (isDeepStrictEqual(paths, this.#paths)) return false;
    this.#paths = paths;
    const started = this.close().then(() => this.#watch(paths));
    this.#watcher = started.catch(() => undefined);
    await started;
    return true;
  }

  async #watch(paths: string[]): Promise<Watcher> {
    const { includeData, persistent = false, onSave, onError } = this.#options;
    // The entries of the first scan are counted, so that a huge folder is refused quickly.
    let scanned: Set<string> | undefined = new Set();
    let hasFailed = false;
    const watcher = await watchFiles(paths, {
      persistent,
      ignored: (path: string, stats?: Stats) => {
        if (paths.includes(resolve(path))) return false;
        if (SKIPPED.test(basename(path))) return true;
        if (scanned && scanned.add(path).size > MAX_ENTRIES) return true;
        if (!stats?.isFile()) return false;
        return includeData ? OUTPUT.test(path) : !SOURCE.test(path);
      },
      onChange: () => {
        this.#wasSaved = true;
        onSave?.();
      },
      onError: (error) => {
        const advice = "Set CHOKIDAR_USEPOLLING=1 to check the files' times instead.";
        if (!hasFailed) onError(new Error(`A save may be missed: ${messageOf(error)}. ${advice}`));
        hasFailed = true;
      },
    });
    const isTooLarge = scanned.size > MAX_ENTRIES;
    scanned = undefined;
    if (!isTooLarge) return watcher;
    await watcher.close();
    throw new UsageError(
      `${paths.join(" and ")} holds more than the limit of ${MAX_ENTRIES} files for --watch. Give the server a folder of its own.`,
    );
  }
}
