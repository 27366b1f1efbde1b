// Downloads the runtime and a model, if the user agrees.
import { isInstalled } from "@larkspur/downloads/addon";
import { download } from "@larkspur/downloads/hub";
import { install } from "@larkspur/downloads/install";
import { UsageError } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import type { OnProgress } from "./reply.ts";
import { loadRuntime, runtimeFor } from "./runtime.ts";
import { DEFAULT_MODEL, findOnHub, locate } from "./source.ts";

export interface DownloadOptions {
  /**
   * `true` allows a download, and a function is asked about it. Without this option, no host is
   * contacted.
   */
  download?: boolean | ((description: string) => Promise<boolean>);
  /** Called at each step that takes a while. */
  onStatus?: (text: string) => void;
  onProgress?: OnProgress;
  signal?: AbortSignal;
}

/** Something must be downloaded, and nobody was there to agree. */
export class DownloadNeededError extends UsageError {
  override name = "DownloadNeededError";
  readonly description: string;

  constructor(description: string) {
    super(`${description} Pass "download: true" to allow it.`);
    this.description = description;
  }
}

/** Returns the path of the model's file. With no name, it is the default model. */
export async function ensureDownloaded(
  name: string,
  env: Env,
  options: DownloadOptions,
): Promise<string> {
  const { signal, onStatus, onProgress } = options;
  const model = await locate(name || `${DEFAULT_MODEL.repository}:${DEFAULT_MODEL.path}`, env);
  const runtime = runtimeFor();
  const needs = isInstalled(runtime, env) ? [] : [`its runtime (${size(runtime.megabytes * 1e6)})`];
  const installRuntime = async (): Promise<void> => {
    if (isInstalled(runtime, env)) return;
    onStatus?.("Installing the runtime…");
    await install(runtime, env, signal);
  };

  if (typeof model === "string") {
    if (needs.length > 0) await getConsent(needs, options);
    await installRuntime();
    return model;
  }

  // The hub is not contacted for a model that the user did not name, nor with no one to ask.
  const found = name && options.download ? await findOnHub(model, env, signal) : undefined;
  const known = name ? found : DEFAULT_MODEL;
  const what = known ? `${known.path} (${size(known.bytes)}) from ${known.repository}` : name;
  await getConsent([what, ...needs], options);

  const file = found ?? (await findOnHub(model, env, signal));
  await installRuntime();
  // Only loading the runtime shows whether it can run here, and the model is far the larger download.
  await loadRuntime(env);
  return download(file, env, {
    signal,
    onProgress: (bytes) => onProgress?.(`Downloading ${size(file.bytes)}`, bytes / file.bytes),
  });
}

async function getConsent(needs: string[], { download, onStatus }: DownloadOptions): Promise<void> {
  const description = `The local model needs a download: ${needs.join(", and ")}.`;
  if (!download) throw new DownloadNeededError(description);
  if (download === true) onStatus?.(description);
  else if (!(await download(description))) throw new Error("The download was declined.");
}

function size(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}
