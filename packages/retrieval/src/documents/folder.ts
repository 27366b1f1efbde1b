// Finds and reads the files of a handbook's folder. The scan is synchronous because it runs before
// searches, and takes several times as long through promises.
import { accessSync, constants, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { codeOf, fileProblem, UsageError } from "@larkspur/platform/errors";
import type { ChunkedPage } from "./chunks.ts";
import { formatOf, isDocument, maxMegabytes, type PageText } from "./formats.ts";
import { Parser } from "./parser.ts";
import { readDocument } from "./read.ts";

export interface FolderFile {
  /** Relative to the folder, with `/` on every system. */
  path: string;
  /** Differs whenever the file does. */
  stamp?: string;
  /** Whether the file is so new that it could still change and keep its stamp. */
  isRecent?: boolean;
  /** Why it can't be a page. */
  problem?: string;
}

export interface Folder {
  root: string;
  files: FolderFile[];
}

export interface Skipped {
  path: string;
  reason: string;
}

// Hidden files, the lock file that Office keeps beside an open document, and packages.
const IGNORED = /^(?:\.|~\$|node_modules$)/;

const EXTENSIONS = ".md, .txt, .html, .pdf, .docx, .pptx, .xlsx, .odt or .csv";

// Plain text this short is read, or chunked, in less time than a process takes to start.
const SHORT_PAGE = 50_000;

const sharedParser = new Parser({ keepsProgramAlive: true });

// Some file systems keep times to two seconds, so a second edit that soon may leave no trace.
const CLOCK_STEP_MS = 2000;

/** Every document in a folder, in order of path. Throws if none of them could be a page. */
export function scanFolder(dir: string): Folder {
  const root = resolveFolder(dir);
  const files = [...walk(root, "")].sort((a, b) => (a.path < b.path ? -1 : 1));
  if (files.some((file) => !file.problem)) return { root, files };
  throw noPagesError(
    root,
    files.map(({ path, problem = "" }) => ({ path, reason: problem })),
  );
}

/** The folder's real path, which is the same through whichever link it was reached. */
export function resolveFolder(dir: string): string {
  let problem = "it is a file";
  try {
    accessSync(dir, constants.R_OK);
    if (statSync(dir).isDirectory()) return realpathSync(dir);
  } catch (error) {
    problem = fileProblem(error);
  }
  throw new UsageError(
    `Can't read the handbook folder ${dir}: ${problem}. Name a folder of ${EXTENSIONS} files.`,
  );
}

export function noPagesError(root: string, skipped: Skipped[]): UsageError {
  const examples = skipped.slice(0, 5).map(({ path, reason }) => `\n- ${path}: ${reason}`);
  return new UsageError(
    `The handbook folder ${root} has no text to search. Add ${EXTENSIONS} files, or name another folder.${examples.join("")}`,
  );
}

/**
 * A page's text: Markdown, unless it is plain text. An error says why not, and what to do.
 * `onPartial` is called once if the text lacks something that the file holds.
 */
export async function readText(
  file: string,
  onPartial?: (reason: string) => void,
  parser: Parser = sharedParser,
): Promise<PageText> {
  const format = formatOf(file) ?? "text";
  const { size } = statSync(file);
  const isQuick = (format === "markdown" || format === "text") && size <= SHORT_PAGE;
  const {
    text,
    encoding,
    omissions = [],
  } = await (isQuick ? readDocument(file) : parser.run("read", [file], size));
  if (omissions.length > 0) onPartial?.(`it was read in part: ${omissions.join(". Also, ")}`);
  return { text, encoding };
}

/** As `chunkPage`, while the server goes on answering. An error says why not, and what to do. */
export async function chunkInBackground(
  path: string,
  text: string,
  parser: Parser = sharedParser,
): Promise<ChunkedPage> {
  if (text.length > SHORT_PAGE) return parser.run("chunk", [path, text], text.length);
  return (await import("./chunks.ts")).chunkPage(path, text);
}

function* walk(root: string, folder: string): Generator<FolderFile> {
  const entries = readdirSync(join(root, folder), { withFileTypes: true });
  // A browser saves the frames and pictures of `Leave.html` in `Leave_files`.
  const webPages = entries.filter(({ name }) => /\.html?$/i.test(name));
  const pageParts = new Set(webPages.map(({ name }) => name.replace(/\.\w+$/, "_files")));

  for (const entry of entries) {
    if (IGNORED.test(entry.name) || pageParts.has(entry.name)) continue;
    const path = folder + entry.name;
    const file = root + sep + path;

    try {
      if (entry.isDirectory()) {
        yield* walk(root, `${path}/`);
      } else if (entry.isSymbolicLink() && !isInside(root, realpathSync(file))) {
        if (isDocument(path) || statSync(file).isDirectory()) {
          yield { path, problem: "it is a link that leaves the folder" };
        }
      } else if (isDocument(path)) {
        yield describe(path, statSync(file));
      }
    } catch (error) {
      // A broken link to an image, say, takes nothing away from the handbook.
      if (codeOf(error) === "ENOENT" && !isDocument(path)) continue;
      yield { path, problem: fileProblem(error) };
    }
  }
}

function describe(path: string, stats: Stats): FolderFile {
  if (!stats.isFile()) return { path, problem: "it is not an ordinary file" };
  const format = formatOf(path);
  if (!format) return { path, problem: `its format is not read; save it as ${EXTENSIONS}` };
  if (stats.size > maxMegabytes(format) * 1024 * 1024) {
    return { path, problem: `it is over the limit of ${maxMegabytes(format)} MB; split it` };
  }
  const isRecent = Math.abs(Date.now() - stats.ctimeMs) < CLOCK_STEP_MS;
  return { path, stamp: stampOf(stats), isRecent };
}

export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

function isInside(root: string, file: string): boolean {
  const path = relative(root, file);
  return path.split(sep)[0] !== ".." && !isAbsolute(path);
}
