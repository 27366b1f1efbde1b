// node-llama-cpp. It is an add-on, so its types are not at hand, and the part that we use is stated here.
import { type Addon, addonFolder, importFrom } from "@larkspur/downloads/addon";
import { messageOf } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";

const VERSION = "3.22.3";

/**
 * The runtime's build for each platform. Otherwise npm would also install the builds for CUDA and
 * Vulkan, which are many times larger.
 */
const BUILDS: Record<string, string> = {
  "linux-x64": "linux-x64",
  "linux-arm64": "linux-arm64",
  "darwin-arm64": "mac-arm64-metal",
  "darwin-x64": "mac-x64",
  "win32-x64": "win-x64",
  "win32-arm64": "win-arm64",
};

/** What those builds need of the system, which Node itself runs without. */
const NEEDS: Record<string, string> = {
  linux: "glibc 2.34 and the libstdc++ of GCC 12, as in Ubuntu 22.04, Debian 12 or newer",
  darwin: "macOS 14 or newer",
  win32: `Microsoft's Visual C++ runtime, which "winget install Microsoft.VCRedist.2015+.${process.arch}" installs`,
};

export function runtimeFor(machine: string = `${process.platform}-${process.arch}`): Addon {
  const build = BUILDS[machine];
  if (!build) throw new Error(`The runtime for local models has no build for ${machine}.`);
  return {
    name: "llama",
    packages: { "node-llama-cpp": VERSION, [`@node-llama-cpp/${build}`]: VERSION },
    megabytes: 90,
    omitOptional: true,
  };
}

/** Loads the installed runtime and its native part. `onError` gets what llama.cpp would print to stdout. */
export async function loadRuntime(
  env: Env,
  onError?: (message: string) => void,
): Promise<{ runtime: Runtime; llama: Llama }> {
  const runtime = await importFrom<Runtime>(runtimeFor(), "node-llama-cpp", env);
  try {
    const llama = await runtime.getLlama({
      gpu: process.platform === "darwin" && process.arch === "arm64" ? "metal" : false,
      build: "never",
      skipDownload: true,
      progressLogs: false,
      logger: (level, message) => level === "error" && onError?.(message.trim()),
    });
    return { runtime, llama };
  } catch (error) {
    throw new Error(
      `The runtime for local models can't load on this machine (${messageOf(error)}). It needs ${NEEDS[process.platform]}. If you have that, delete ${addonFolder(runtimeFor(), env)} and try again.`,
    );
  }
}

export interface Runtime {
  getLlama(options: {
    gpu: "metal" | false;
    build: "never";
    skipDownload: true;
    progressLogs: false;
    logger: (level: string, message: string) => void;
  }): Promise<Llama>;
  LlamaGrammarEvaluationState: new (options: { model: Weights; grammar: object }) => object;
}

export interface Llama {
  cpuMathCores: number;
  loadModel(options: {
    modelPath: string;
    loadSignal?: AbortSignal;
    onLoadProgress?: (done: number) => void;
  }): Promise<Weights>;
  createGrammar(options: { grammar: string }): Promise<object>;
}

export interface Weights {
  trainContextSize: number;
  fileInfo: { metadata: { tokenizer?: { chat_template?: string } } };
  tokens: {
    bos: number | null;
    bosString: string | null;
    eosString: string | null;
    shouldPrependBosToken: boolean;
  };
  tokenize(text: string, special: boolean, options?: "trimLeadingSpace"): number[];
  detokenize(tokens: number[], special: boolean, before?: number[]): string;
  iterateAllTokens(): Iterable<number>;
  getTokenAttributes(token: number): { control: boolean; userDefined: boolean; unknown: boolean };
  createContext(options: { contextSize: number; threads: number }): Promise<Context>;
  /** Frees the model and its contexts. */
  dispose(): Promise<void>;
}

export interface Context {
  getSequence(): Sequence;
  dispose(): Promise<void>;
}

export interface Sampling {
  temperature: number;
  topP?: number;
  topK?: number;
  seed: number;
  repeatPenalty?: {
    punishTokens: () => number[];
    maxPunishTokens: number;
    penalty: number;
    presencePenalty: number;
  };
  grammarEvaluationState?: object;
}

export interface Sampled {
  token: number;
  confidence?: number;
}

/** The tokens that the model has read, with what it computed from them. */
export interface Sequence {
  nextTokenIndex: number;
  compareContextTokens(tokens: number[]): { firstDifferentIndex: number };
  adaptStateToTokens(tokens: number[], allowShift: false): Promise<void>;
  clearHistory(): Promise<void>;
  saveStateToFile(file: string): Promise<{ fileSize: number }>;
  loadStateFromFile(file: string, risk: { acceptRisk: true }): Promise<void>;
  evaluateWithoutGeneratingNewTokens(tokens: number[]): Promise<void>;
  evaluateWithMetadata(
    tokens: number[],
    wanted: { confidence: boolean },
    options: Sampling,
  ): AsyncIterable<Sampled>;
  controlledEvaluate(
    input: [token: number, wanted: object][],
  ): Promise<{ next: { logits: Map<number, number>; totalLogitWeight: number } }[]>;
}
