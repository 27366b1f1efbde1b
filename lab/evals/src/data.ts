// The data that one run of a task works on, which is never the user's own.
import fs from "node:fs";
import { basename, join } from "node:path";
import { layersOf, type ServerEntry } from "@larkspur/host/entry";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { type Env, larkspurHome, userPath } from "@larkspur/platform/folders";

/** The options by which a bundled server is told where to write. */
const DATA_OPTIONS = ["--dir", "--index"];
const MAX_COPY = { megabytes: 1000, files: 100_000 };

/**
 * A server's entry with `LARKSPUR_HOME` set to an empty folder. A bundled server also gets a copy
 * of the data that its options name. We can't know where any other server keeps its data.
 */
export function inFolder(entry: ServerEntry, folder: string, env: Env): ServerEntry {
  const { transport } = entry;
  if (transport.type !== "stdio") return entry;
  // The server gets our time zone, so that its "tomorrow" is the same day as the task's.
  const own = { ...(env.TZ && { TZ: env.TZ }), ...transport.env, LARKSPUR_HOME: folder };
  if (!entry.bundled) return { ...entry, transport: { ...transport, env: own } };

  shareDownloads(larkspurHome(transport.env), folder);
  const words = transport.args.flatMap(splitOption);
  const args = words.map((word, index) => {
    if (!DATA_OPTIONS.includes(words[index - 1] ?? "") || !word.trim()) return word;
    const source = userPath(word, transport.cwd);
    const copy = join(fs.mkdtempSync(join(folder, "copy-")), basename(source));
    copyData(source, copy);
    return copy;
  });
  return { ...entry, transport: { ...transport, args, env: own } };
}

/**
 * The entry of a bundled server's default variant, with all its tools, on the same data. Any other
 * server's entry is returned unchanged, as is one whose only change is a variant file.
 */
export function defaultOf(entry: ServerEntry): ServerEntry {
  const { transport } = entry;
  if (!entry.bundled || entry.snapshot || transport.type !== "stdio") return entry;

  const words = transport.args.flatMap(splitOption);
  const args = words.flatMap((word, index) => {
    if (words[index - 1] === "serve") return word.replace(/:.*/, "");
    return word === "--read-only" || [word, words[index - 1]].includes("--variant") ? [] : word;
  });
  const filtered = layersOf(entry).some(
    ({ pins, includeTools, excludeTools }) => pins || includeTools || excludeTools?.length,
  );
  if (!filtered && args.join() === words.join()) return entry;
  const name = args[args.indexOf("serve") + 1] ?? entry.name;
  return { name, bundled: true, timeout: entry.timeout, transport: { ...transport, args } };
}

function splitOption(word: string): string[] {
  return /^(--dir|--index|--variant)=(.*)$/s.exec(word)?.slice(1) ?? [word];
}

/**
 * Links the user's downloaded runtimes and models into the scratch folder. Without them, a server
 * would search in another way.
 */
function shareDownloads(home: string, folder: string): void {
  fs.mkdirSync(join(folder, "cache"));
  for (const kind of ["addons", "models"]) {
    const downloads = join(home, "cache", kind);
    if (fs.existsSync(downloads))
      fs.symlinkSync(downloads, join(folder, "cache", kind), "junction");
  }
}

/**
 * Copies a file or folder. Unlike `cpSync`, it leaves out links, which may lead back to the
 * original, and makes every file writable.
 */
function copyData(source: string, target: string): void {
  const copied = { megabytes: 0, files: 0 };
  const copy = (from: string, to: string): void => {
    const stats = fs.lstatSync(from);
    copied.megabytes += stats.size / 1e6;
    copied.files++;
    if (copied.megabytes > MAX_COPY.megabytes || copied.files > MAX_COPY.files)
      throw new Error(
        `it is over the limit of ${MAX_COPY.megabytes} MB or ${MAX_COPY.files} files`,
      );

    if (stats.isDirectory()) {
      fs.mkdirSync(to);
      for (const name of fs.readdirSync(from).filter((name) => name !== ".git"))
        copy(join(from, name), join(to, name));
    } else if (stats.isFile()) {
      fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
      fs.chmodSync(to, 0o600);
      fs.utimesSync(to, stats.atime, stats.mtime);
    }
  };

  try {
    if (!fs.existsSync(source)) return;
    const real = fs.realpathSync(source);
    if (target.startsWith(join(real, "/"))) throw new Error("the scratch folder is inside it");
    copy(real, target);
  } catch (error) {
    throw new UsageError(
      `Tasks run on a copy of ${source}, which can't be made: ${fileProblem(error)}. Name another folder.`,
    );
  }
}
