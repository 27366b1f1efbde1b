// A model is named by its place on the hub, or by the absolute path of a folder.
import { existsSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { isInstalled } from "@larkspur/downloads/addon";
import { modelFolder } from "@larkspur/downloads/hub";
import { UsageError } from "@larkspur/platform/errors";
import { type Env, userPath } from "@larkspur/platform/folders";
import { RUNTIME } from "./runtime.ts";

export type Role = "embedder" | "reranker";

export const DEFAULT_MODELS: Record<Role, string> = {
  embedder: "Xenova/all-MiniLM-L6-v2",
  reranker: "cross-encoder/ms-marco-MiniLM-L6-v2",
};

export const REQUIRED_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json"];
export const POOLING_FILE = "1_Pooling/config.json";
export const PROMPTS_FILE = "config_sentence_transformers.json";
export const SETTINGS_FILES = [POOLING_FILE, PROMPTS_FILE];

/** A model needs one of these, and the first that it has is used. */
export const WEIGHTS_FILES = [
  "onnx/model_quantized.onnx",
  "onnx/model.onnx",
  "model.onnx",
  "model.safetensors",
];

/** What the user typed, as a name that means the same from any folder. */
export function modelName(typed: string, env: Env): string {
  const path = userPath(typed);
  if (typed && statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    const missing = missingFile(path, env);
    if (!missing) return path;
    throw new UsageError(`The model folder ${path} has no ${missing}. Copy the whole model there.`);
  }
  if (/^\w[\w.-]*\/\w[\w.-]*$/.test(typed) && !existsSync(path)) return typed;
  throw new UsageError(`"${typed}" is not a model. Name its folder, or OWNER/NAME on the hub.`);
}

export function folderOf(name: string, env: Env): string {
  return isAbsolute(name) ? name : modelFolder(name, env);
}

export function weightsIn(folder: string): string | undefined {
  return WEIGHTS_FILES.find((file) => existsSync(join(folder, file)));
}

/** Nothing, if the whole model is on this machine. */
export function missingFile(name: string, env: Env): string | undefined {
  const folder = folderOf(name, env);
  const missing = REQUIRED_FILES.find((file) => !existsSync(join(folder, file)));
  return missing ?? (weightsIn(folder) ? undefined : WEIGHTS_FILES.join(" or "));
}

/** Whether a model could be loaded with no download. */
export function isDownloaded(name: string, env: Env): boolean {
  return isInstalled(RUNTIME, env) && !missingFile(name, env);
}
