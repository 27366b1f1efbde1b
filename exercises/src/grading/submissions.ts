// Works out who handed in what, from the folders, zips and files on the command line.
import { existsSync, globSync, readdirSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { userPath } from "@larkspur/platform/folders";
import { type Entry, entriesIn, isWork } from "../files.ts";
import { type DownloadName, downloadName } from "./download-names.ts";
import { isZip, ZIP_LIMIT, zipEntries } from "./zip.ts";

export interface Submission {
  student: string;
  /** The path as it was given, or the student if the submission is in several files. */
  source: string;
  /** What the instructor should know of the whole submission. */
  notes: string[];
  /** It is absent if the path does not exist. */
  entries?: () => Promise<Entry[]>;
}

/** One file or folder, on disk or in a class's zip. */
interface Upload {
  name: string;
  source: string;
  /** The real path, for one that is on disk. */
  real?: string;
  /** Each entry's path begins with `name`. */
  entries?: () => Promise<Entry[]>;
}

export async function findSubmissions(paths: string[]): Promise<Submission[]> {
  const uploads: Upload[] = [];
  for (const path of paths.flatMap(expanded)) {
    if (basename(path) === "__MACOSX") continue;
    // One that can't be opened fails later, alone.
    const inside = await uploadsInside(path).catch(() => []);
    uploads.push(...(isDownload(inside) ? inside : [uploadAt(path)]));
  }

  const names = downloadNames(uploads);
  const groups = Map.groupBy(uploads, (upload) => names.get(upload)?.student ?? upload);
  const submissions = [...groups.values()].map((own) => ({
    ...submissionOf(own, names),
    twins: own.flatMap((upload) => twinsOf(upload, uploads)),
  }));
  const namesakes = Map.groupBy(submissions, ({ student }) => student);
  return submissions.map(({ twins, ...each }) => ({
    ...each,
    student: namesakes.get(each.student)?.length === 1 ? each.student : each.source,
    notes: [...each.notes, ...twins],
  }));
}

/** PowerShell and cmd leave a `*` for the program to expand. */
function expanded(path: string): string[] {
  const found = path.includes("*") && !existsSync(path) ? globSync(path).sort() : [];
  return found.length > 0 ? found : [path];
}

function twinsOf({ real, source }: Upload, all: Upload[]): string[] {
  return all
    .filter((other) => real && other.real === real && other.source !== source)
    .map((other) => `Through a link, it is the same as ${other.source}`);
}

function uploadAt(source: string): Upload {
  const path = userPath(source);
  const name = basename(path).normalize();
  if (source === "" || !existsSync(path)) return { name: source, source };

  async function entries(): Promise<Entry[]> {
    const stats = statSync(path);
    if (stats.isDirectory())
      return entriesIn(path).map((entry) => ({ ...entry, path: `${name}/${entry.path}` }));
    return stats.isFile() ? [{ path: name, size: stats.size, read: () => readFile(path) }] : [];
  }
  return { name, source, real: realpathSync(path), entries };
}

/** What a folder or zip holds at its top, or below the one folder that is there. */
async function uploadsInside(source: string): Promise<Upload[]> {
  const path = userPath(source);
  const stats = statSync(path);
  if (source !== "" && stats.isDirectory()) {
    const paths = readdirSync(path)
      .filter(isWork)
      .sort()
      .map((name) => join(source, name));
    return paths.length === 1 && paths[0] ? uploadsInside(paths[0]) : paths.map(uploadAt);
  }
  if (!isZip(path) || !stats.isFile() || stats.size > ZIP_LIMIT.megabytes * 2 ** 20) return [];

  let entries = await zipEntries(await readFile(path));
  const byTop = (): Map<string, Entry[]> =>
    Map.groupBy(entries, (entry) => entry.path.split("/", 1).join());
  if (byTop().size === 1)
    entries = entries.map((entry) => ({ ...entry, path: entry.path.replace(/^[^/]*\//, "") }));
  return [...byTop()].map(([name, own]) => ({
    name,
    source: `${source}/${name}`,
    entries: async () => own,
  }));
}

/** Whether these are a learning system's download of a class, and not one student's files. */
function isDownload(uploads: Upload[]): boolean {
  const names = [...downloadNames(uploads).values()];
  return names.length > uploads.length / 2 && new Set(names.map(({ student }) => student)).size > 1;
}

function downloadNames(uploads: Upload[]): Map<Upload, DownloadName> {
  const named = uploads.flatMap((upload) => {
    const name = downloadName(upload.name);
    return name ? [[upload, name] as const] : [];
  });
  // Canvas gives each file its own number, so `cs_2026_01_ann.zip` and `cs_2026_01_bo.zip` are not its names.
  const numbered = Map.groupBy(named, ([, { student, upload }]) => `${student} ${upload}`);
  return new Map(
    named.filter(
      ([, { student, upload }]) => !upload || numbered.get(`${student} ${upload}`)?.length === 1,
    ),
  );
}

function submissionOf(uploads: Upload[], names: Map<Upload, DownloadName>): Submission {
  const [first] = uploads as [Upload];
  const named = names.get(first);
  if (!named) {
    const { name, source, entries } = first;
    return { student: name.replace(/(?<=.)\.zip$/i, ""), source, notes: [], entries };
  }

  const { student } = named;
  const attemptOf = (upload: Upload): string | undefined => names.get(upload)?.attempt;
  const attempts = [...new Set(uploads.map(attemptOf))].sort();
  const notes = [
    ...(named.late ? ["It was handed in late"] : []),
    ...(attempts.length > 1 ? [`The latest of ${attempts.length} attempts was graded`] : []),
  ];

  async function entries(): Promise<Entry[]> {
    const lists: Entry[][] = [];
    for (const upload of uploads.filter((each) => attemptOf(each) === attempts.at(-1))) {
      const { file } = names.get(upload) as DownloadName;
      const listed = (await upload.entries?.()) ?? [];
      const renamed = listed.map((entry) => ({
        ...entry,
        path: (file + entry.path.slice(upload.name.length)).replace(/^\//, ""),
      }));
      lists.push(renamed.filter(({ path }) => path !== ""));
    }
    return lists.flat();
  }
  return { student, source: uploads.length === 1 ? first.source : student, notes, entries };
}
