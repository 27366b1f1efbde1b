// Files from the Hugging Face hub, or the mirror that HF_ENDPOINT names. An interrupted download
// resumes where it stopped, and a file gets its final name only once it is complete.

import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { anySignal } from "@larkspur/platform/async";
import { codeOf, fileProblem, UsageError } from "@larkspur/platform/errors";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import { withMutex } from "@larkspur/platform/mutex";
import { proxiedFetch } from "@larkspur/platform/proxy";
import { rename } from "@larkspur/platform/rename";

const REQUEST_MILLISECONDS = 30_000;
const IDLE_MILLISECONDS = 60_000;

export interface HubFile {
  /** Such as `Xenova/all-MiniLM-L6-v2`. */
  repository: string;
  path: string;
}

export interface RemoteFile extends HubFile {
  bytes: number;
  /** The hub gives a hash only for large files. */
  sha256?: string;
}

/** Where a repository's files are kept on this machine. */
export function modelFolder(repository: string, env: Env): string {
  if (!/^\w[\w.-]*\/\w[\w.-]*$/.test(repository))
    throw new UsageError(`"${repository}" is not a hub name. Write it as OWNER/NAME.`);
  return join(larkspurHome(env), "cache", "models", repository);
}

export function localPath({ repository, path }: HubFile, env: Env): string {
  if (path.split(/[/\\]/).includes(".."))
    throw new UsageError(`"${path}" is not a file of ${repository}.`);
  return join(modelFolder(repository, env), path);
}

/** A file's size and hash. Nothing is downloaded, so this can come before asking the user. */
export async function lookUp(file: HubFile, env: Env, signal?: AbortSignal): Promise<RemoteFile> {
  const timeout = anySignal(AbortSignal.timeout(REQUEST_MILLISECONDS), signal);
  const head = (redirect: "manual" | "follow"): Promise<Response> =>
    requestFromHub(file, env, { method: "HEAD", redirect, signal: timeout });
  // The hub's redirect to its storage is what carries the hash of a large file.
  const first = await head("manual");
  const { headers } = first.ok || first.headers.has("x-linked-size") ? first : await head("follow");
  const tag = headers.get("x-linked-etag") ?? headers.get("etag") ?? "";
  const bytes = Number(headers.get("x-linked-size") ?? headers.get("content-length"));
  return { ...file, bytes, sha256: /\b[\da-f]{64}\b/.exec(tag)?.[0] };
}

/** As `lookUp`, but returns undefined if the repository has no such file. */
export function lookUpIfThere(file: HubFile, env: Env): Promise<RemoteFile | undefined> {
  return lookUp(file, env).catch((error) => {
    if (error.cause !== 404) throw error;
    return undefined;
  });
}

/** The paths of a repository's files. */
export async function listFiles(
  repository: string,
  env: Env,
  signal?: AbortSignal,
): Promise<string[]> {
  const timeout = anySignal(AbortSignal.timeout(REQUEST_MILLISECONDS), signal);
  const route = `api/models/${repository}/tree/main?recursive=true`;
  const response = await requestFromHub(
    { repository, path: "the files" },
    env,
    { signal: timeout },
    route,
  );
  const entries: unknown = await response.json().catch(() => undefined);
  if (!Array.isArray(entries))
    throw new Error(`The hub sent no list of the files of ${repository}. Check HF_ENDPOINT.`);
  return entries.filter((entry) => entry?.type === "file").map((entry) => String(entry.path));
}

/** Downloads a file unless it is already on disk, and returns its path. Get the user's consent first. */
export async function download(
  file: RemoteFile,
  env: Env,
  { onProgress, signal }: { onProgress?: (bytes: number) => void; signal?: AbortSignal } = {},
): Promise<string> {
  const path = localPath(file, env);
  const downloadIfMissing = async (): Promise<void> => {
    if (existsSync(path)) return;
    const part = `${path}.part`;
    const partBytes = statSync(part, { throwIfNoEntry: false })?.size ?? 0;
    // Only a file with a hash is resumed, since its two parts could come from different versions.
    if (!file.sha256 || partBytes < file.bytes)
      await fetchFrom(file.sha256 ? partBytes : 0, file, part, env, onProgress, signal);

    if (file.sha256 && (await sha256Of(part)) !== file.sha256) {
      await rm(part);
      throw new Error(
        `${file.path} of ${file.repository} arrived damaged, or changed meanwhile. Try again.`,
      );
    }
    await rename(part, path);
  };
  await mkdir(dirname(path), { recursive: true });
  await withMutex(`${path}.mutex`, downloadIfMissing, { signal });
  return path;
}

async function fetchFrom(
  start: number,
  file: HubFile,
  part: string,
  env: Env,
  onProgress?: (bytes: number) => void,
  cancel?: AbortSignal,
): Promise<void> {
  const idle = new AbortController();
  const timer = setTimeout(() => idle.abort(new Error("it went silent")), IDLE_MILLISECONDS);
  const signal = anySignal(idle.signal, cancel);
  try {
    const response = await requestFromHub(file, env, {
      signal,
      headers: start > 0 ? { range: `bytes=${start}-` } : {},
    });
    let done = response.status === 206 ? start : 0;
    const counted = async function* (): AsyncGenerator<Uint8Array> {
      for await (const chunk of response.body ?? []) {
        timer.refresh();
        done += chunk.length;
        onProgress?.(done);
        yield chunk;
      }
    };
    await pipeline(counted, createWriteStream(part, { flags: done > 0 ? "a" : "w" })).catch(
      (error) => {
        cancel?.throwIfAborted();
        throw new Error(
          `The download of ${file.repository} stopped: ${fileProblem(error)}. Try again, and it goes on from there.`,
        );
      },
    );
  } finally {
    clearTimeout(timer);
  }
}

async function requestFromHub(
  { repository, path }: HubFile,
  env: Env,
  init: RequestInit & { headers?: Record<string, string> },
  route = `${repository}/resolve/main/${path.split("/").map(encodeURIComponent).join("/")}`,
): Promise<Response> {
  const hub = URL.parse(`${(env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "")}/`);
  if (!hub || hub.password)
    throw new UsageError("HF_ENDPOINT must be a plain URL. A token goes in HF_TOKEN.");
  const token = env.HF_TOKEN?.trim();
  if (token && /[^!-~]/.test(token))
    throw new UsageError("HF_TOKEN holds a character that no token has.");

  const url = new URL(route, hub);
  const headers = {
    ...init.headers,
    "accept-encoding": "identity",
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const response = await proxiedFetch(url, { ...init, headers }).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Error(
      `Can't reach ${hub.host} for ${repository} (${codeOf(error) ?? error.message}). Check the network.`,
    );
  });
  if (response.status < 400) return response;
  const advice = [401, 403, 404].includes(response.status)
    ? "Check the name; a gated model needs HF_TOKEN."
    : "Try again later.";
  throw new Error(
    `${hub.host} did not give ${path} of ${repository} (HTTP ${response.status}). ${advice}`,
    { cause: response.status },
  );
}

async function sha256Of(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}
