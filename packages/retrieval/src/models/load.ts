// Loads a model that is on this machine. Nothing here reaches the network.

import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { dirname, isAbsolute, join, parse } from "node:path";
import { importFrom } from "@larkspur/downloads/addon";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { writeAtomically } from "@larkspur/platform/files";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import * as z from "zod";
import { folderOf, REQUIRED_FILES, type Role, SETTINGS_FILES, weightsIn } from "./names.ts";
import { RUNTIME, type Tensor, type Transformers } from "./runtime.ts";

interface LoadedModel {
  /** A hash of its files. */
  fingerprint: string;
  /** One of its JSON files, or an empty object if it has no such file. */
  settings: (file: string) => Promise<unknown>;
  /** One text at a time: in a batch, 8-bit sums would depend on the text's neighbours. */
  run: (text: string, pair?: string) => Promise<Tensor>;
}

// Enough for a whole chunk of English.
const MAX_TOKENS = 512;
// More threads than this only wait for each other on so small a model.
const MAX_THREADS = 8;

const architectures = z.object({ architectures: z.array(z.string()).default([]) });

export async function loadModel(name: string, role: Role, env: Env): Promise<LoadedModel> {
  try {
    return await load(folderOf(name, env), role, env);
  } catch (error) {
    const problem = fileProblem(error).split("\n")[0]?.replace(/\.$/, "");
    const repair = isAbsolute(name)
      ? "copy it there again"
      : `delete ${folderOf(name, env)} to download it again`;
    throw new UsageError(
      `Can't load ${name} as the ${role}: ${problem}. Name another model with --${role} or, if this one is damaged, ${repair}.`,
    );
  }
}

async function load(folder: string, role: Role, env: Env): Promise<LoadedModel> {
  const settings = async (file: string): Promise<unknown> =>
    existsSync(join(folder, file)) ? JSON.parse(await readFile(join(folder, file), "utf8")) : {};
  const config = await settings("config.json");
  const ranks = /SequenceClassification/.test(architectures.parse(config).architectures.join());
  if (ranks !== (role === "reranker"))
    throw new Error(ranks ? "it is a cross-encoder" : "it is not a cross-encoder");

  const weights = weightsIn(folder) ?? "";
  const fingerprint = await hashOf(folder, [...REQUIRED_FILES, ...SETTINGS_FILES, weights]);
  let onnx = join(folder, weights);
  if (!onnx.endsWith(".onnx")) {
    const exported = join(larkspurHome(env), "cache", "models", ".exported", `${fingerprint}.onnx`);
    if (!existsSync(exported)) await exportBert(config, onnx, exported);
    onnx = exported;
  }

  const library = await importFrom<Transformers>(RUNTIME, "@huggingface/transformers", env);
  const tokenize = await library.AutoTokenizer.from_pretrained(folder, { local_files_only: true });
  const loader = ranks ? library.AutoModelForSequenceClassification : library.AutoModel;
  const network = await loader.from_pretrained(dirname(onnx), {
    local_files_only: true,
    config,
    // Together these mean "exactly this file".
    subfolder: "",
    model_file_name: parse(onnx).name,
    dtype: "fp32",
    session_options: {
      intraOpNumThreads: Math.min(availableParallelism(), MAX_THREADS),
      // Threads that spin while they wait make a busy machine several times slower.
      extra: { session: { intra_op: { allow_spinning: "0" } } },
    },
  });

  const run: LoadedModel["run"] = async (text, pair) => {
    const tokens = tokenize(text, { text_pair: pair, truncation: true, max_length: MAX_TOKENS });
    const output = (await network(tokens))[ranks ? "logits" : "last_hidden_state"];
    if (!output) throw new Error("its output is of another kind");
    return output;
  };
  await run("A model that can't run should say so now.");
  return { fingerprint, settings, run };
}

async function exportBert(config: unknown, safetensors: string, target: string): Promise<void> {
  const { bertAsOnnx } = await import("./bert.ts");
  writeAtomically(target, bertAsOnnx(config, await readFile(safetensors)));
}

async function hashOf(folder: string, files: string[]): Promise<string> {
  const hash = createHash("sha256");
  for (const file of files.map((file) => join(folder, file)).filter(existsSync)) {
    for await (const part of createReadStream(file)) hash.update(part);
  }
  return hash.digest("hex").slice(0, 32);
}
