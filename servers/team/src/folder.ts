// A folder of prompts, one Markdown file each. Nothing is cached, so an edit shows at once.
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { decodeText, detectEncoding, isBinary, legacyName } from "@larkspur/platform/text";
import { warn } from "@larkspur/server-kit";
import { type Prompt, PromptError } from "./prompt.ts";

const MAX_FILES = 1000;
const MAX_MEGABYTES = 1;
// Notepad adds ".txt" unasked, and VS Code's prompts end in ".prompt.md".
const EXTENSION = /(?:\.prompt)?\.(?:md|markdown)(?:\.txt)?$/i;
const NOT_A_PROMPT = /^(?:\.|~\$|readme\.)/i;

export interface Folder {
  dir: string;
  /** The problems that were found when the folder was last read, so that each is logged only once. */
  problems: Set<string>;
}

export type Entry = Prompt | { name: string; problem: string };

export async function openFolder(path: string): Promise<Folder> {
  // An unset shell variable must not turn the working folder into prompts.
  if (path.trim() === "") throw new UsageError("--dir is empty. Give it a folder of prompts.");
  const dir = userPath(path);
  await promptFiles(dir);
  return { dir, problems: new Set() };
}

/** Every prompt by name. A broken file gives an entry with its problem, and the other prompts still work. */
export async function readFolder(folder: Folder): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>();
  const fileByName = new Map<string, string>();
  const problems = new Set<string>();

  for (const file of await promptFiles(folder.dir)) {
    const entry = await readPrompt(folder.dir, file);
    const earlierFile = fileByName.get(entry.name);
    if ("problem" in entry) problems.add(entry.problem);
    if (earlierFile) {
      problems.add(
        `${file}:1: ${earlierFile} already has the name ${entry.name}. Rename one of them.`,
      );
    } else {
      fileByName.set(entry.name, file);
      entries.set(entry.name, entry);
    }
  }
  for (const problem of problems) if (!folder.problems.has(problem)) warn(`team: ${problem}`);
  folder.problems = problems;
  return entries;
}

async function promptFiles(dir: string): Promise<string[]> {
  const names = await readdir(dir).catch((error) => {
    throw new UsageError(
      `Can't read ${dir}: ${fileProblem(error)}. Give --dir a folder of prompts.`,
    );
  });
  const files = names.filter((name) => EXTENSION.test(name) && !NOT_A_PROMPT.test(name)).sort();
  if (files.length <= MAX_FILES) return files;
  throw new UsageError(
    `${dir} has ${files.length} Markdown files, past the limit of ${MAX_FILES}. Give --dir a folder that holds only prompts.`,
  );
}

async function readPrompt(dir: string, file: string): Promise<Entry> {
  const { parsePrompt } = await import("./prompt-file.ts");
  const name = file.replace(EXTENSION, "").normalize();
  try {
    const { text, encoding } = await readText(join(dir, file));
    return { ...parsePrompt(name, text), encoding: legacyName(encoding) };
  } catch (error) {
    if (error instanceof PromptError)
      return { name, problem: `${file}:${error.line}: ${error.message}` };
    return { name, problem: `Can't read ${file}: ${fileProblem(error)}.` };
  }
}

async function readText(path: string): Promise<{ text: string; encoding: string }> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error("it is not a file");
  if (stats.size > MAX_MEGABYTES * 2 ** 20)
    throw new Error(`it is larger than the limit of ${MAX_MEGABYTES} MB`);
  const bytes = await readFile(path);
  const encoding = await detectEncoding(bytes);
  const text = await decodeText(bytes, encoding);
  if (isBinary(text) || text.startsWith("{\\rtf"))
    throw new Error("it is not plain text; save it as Markdown");
  return { text, encoding };
}
