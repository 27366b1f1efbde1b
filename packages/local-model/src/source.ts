// Finds the GGUF file that `local:MODEL` means, on this machine or on the hub.
import { existsSync, statSync } from "node:fs";
import { open, readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { listFiles, lookUp, modelFolder, type RemoteFile } from "@larkspur/downloads/hub";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { type Env, userPath } from "@larkspur/platform/folders";

/**
 * The default model is under Apache 2.0, is trained for tool calls, and comes from its publisher's
 * own repository.
 */
export const DEFAULT_MODEL = {
  repository: "Qwen/Qwen3-1.7B-GGUF",
  path: "Qwen3-1.7B-Q8_0.gguf",
  bytes: 1_834_426_016,
};

/**
 * The quantisations to try when none is named. The first is the usual balance of size and quality.
 */
const QUANTISATIONS = ["Q4_K_M", "Q4_0", "Q8_0"];

const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?::(.+))?$/;
const HOW_TO_CONVERT =
  "Name a GGUF version of the model (often OWNER/NAME-GGUF), or convert it with llama.cpp: " +
  "python convert_hf_to_gguf.py FOLDER --outtype q8_0 --outfile model.gguf";

/** `pick` is a file's name or a quantisation. */
export interface HubModel {
  repository: string;
  pick?: string;
}

/** The path of the model's file if it is on this machine, or else what to ask the hub for. */
export async function locate(name: string, env: Env): Promise<string | HubModel> {
  const [, repository, pick] = HUB_NAME.exec(name) ?? [];
  const path = userPath(name);
  // The user never typed the default's name, so a file of that name in the working folder is not their choice.
  const isDefault = repository === DEFAULT_MODEL.repository && pick === DEFAULT_MODEL.path;
  if (!repository || (!isDefault && existsSync(path)) || /\.gguf$/i.test(repository))
    return onDisk(path);

  const folder = modelFolder(repository, env);
  const kept = await readdir(folder, { recursive: true }).catch(() => []);
  const [file, another] = matching(
    kept.map((each) => each.replaceAll("\\", "/")),
    pick,
  );
  return file && !another ? join(folder, file) : { repository, pick };
}

export async function findOnHub(
  { repository, pick }: HubModel,
  env: Env,
  signal?: AbortSignal,
): Promise<RemoteFile> {
  // A file's whole name needs no listing, which some mirrors don't give.
  const path = pick?.endsWith(".gguf")
    ? pick
    : choose(await listFiles(repository, env, signal), pick, repository);
  if (/-\d{5}-of-\d{5}\.gguf$/.test(path)) {
    throw new UsageError(
      `${path} is one part of several. Download them all to a folder, and use local:FOLDER.`,
    );
  }
  return lookUp({ repository, path }, env, signal);
}

async function onDisk(path: string): Promise<string> {
  try {
    const isFolder = statSync(path).isDirectory();
    const file = isFolder ? join(path, choose(await readdir(path), undefined, path)) : path;
    if (statSync(file).isFile() && (await startOf(file)) === "GGUF") return file;
    throw new UsageError(`${file} is not a GGUF file. ${HOW_TO_CONVERT}`);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(
      `Can't read the model ${path}: ${fileProblem(error)}. Give a GGUF file, its folder, or a hub name as OWNER/NAME.`,
    );
  }
}

async function startOf(file: string): Promise<string> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(4)).finally(() => handle.close());
  return buffer.toString("latin1");
}

function choose(files: string[], pick: string | undefined, place: string): string {
  const all = files.filter(isModel);
  if (all.length === 0) throw new UsageError(`${place} has no GGUF file. ${HOW_TO_CONVERT}`);
  const [file, another] = matching(all, pick);
  if (file && !another) return file;
  const problem = pick && !file ? `has no ${pick}` : "has several models";
  throw new UsageError(`${place} ${problem}. Name one of its files: ${all.join(", ")}`);
}

function matching(files: string[], pick: string | undefined): string[] {
  const all = files.filter(isModel);
  const named = (wanted: string): string[] =>
    all.filter((file) => {
      const ending = /[-.]([^-.]+)(-00001-of-\d+)?\.gguf$/i.exec(file)?.[1];
      return file === wanted || ending?.toUpperCase() === wanted.toUpperCase();
    });
  return pick ? named(pick) : (QUANTISATIONS.map(named).find(({ length }) => length > 0) ?? all);
}

/**
 * Whether a file is a model to load, and not a vision model's projector or a later part of a split
 * model.
 */
function isModel(file: string): boolean {
  return /\.gguf$/i.test(file) && !/mmproj|^\._|-(?!00001)\d{5}-of-/i.test(basename(file));
}
