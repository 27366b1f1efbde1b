// node-llama-cpp. It is an add-on, so its types are not at hand, and the part that we use is stated here.
import type { Addon } from "@larkspur/downloads/addon";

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
