// Downloads the search models and their runtime, for `handbook index` and `eval`. The server never does.
import { isAbsolute } from "node:path";
import { isInstalled } from "@larkspur/downloads/addon";
import { download, lookUp, lookUpIfThere, type RemoteFile } from "@larkspur/downloads/hub";
import { install } from "@larkspur/downloads/install";
import { agreeToDownload, progressMeter } from "@larkspur/downloads/terminal";
import { UsageError } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import {
  missingFile,
  REQUIRED_FILES,
  SETTINGS_FILES,
  WEIGHTS_FILES,
} from "@larkspur/retrieval/models/names";
import { RUNTIME } from "@larkspur/retrieval/models/runtime";

/** Downloads what is missing, if the user agrees. Returns whether everything is then installed. */
export async function downloadModels(
  names: string[],
  yes: boolean | undefined,
  env: Env,
): Promise<boolean> {
  const needs = isInstalled(RUNTIME, env) ? [] : [`its runtime (${RUNTIME.megabytes} MB)`];
  const files: RemoteFile[] = [];
  for (const name of names.filter((name) => missingFile(name, env))) {
    if (isAbsolute(name)) {
      throw new UsageError(
        `The model folder ${name} has no ${missingFile(name, env)}. Put it back, or name another with --embedder or --reranker.`,
      );
    }
    const own = await filesOf(name, env);
    const bytes = own.reduce((sum, file) => sum + file.bytes, 0);
    needs.push(`${name} (${Math.ceil(bytes / 1e6)} MB)`);
    files.push(...own);
  }
  if (needs.length === 0) return true;

  const list = new Intl.ListFormat("en").format(needs);
  if (!(await agreeToDownload(`Search by meaning needs ${list}.`, yes))) return false;

  if (!isInstalled(RUNTIME, env)) console.error("Installing the runtime…");
  await install(RUNTIME, env);
  for (const file of files) {
    const meter = WEIGHTS_FILES.includes(file.path) ? progressMeter(file.repository) : undefined;
    await download(file, env, { onProgress: (bytes) => meter?.(bytes, file.bytes) });
  }
  return true;
}

/** A model's files. The weights come last, so their presence shows that the download finished. */
async function filesOf(repository: string, env: Env): Promise<RemoteFile[]> {
  const found = await Promise.all([
    ...REQUIRED_FILES.map((path) => lookUp({ repository, path }, env)),
    ...SETTINGS_FILES.map((path) => lookUpIfThere({ repository, path }, env)),
  ]);
  for (const path of WEIGHTS_FILES) {
    const weights = await lookUpIfThere({ repository, path }, env);
    if (weights) return [...found.filter((file) => file !== undefined), weights];
  }
  throw new UsageError(`${repository} has no ${WEIGHTS_FILES.join(" or ")}. Name another model.`);
}
