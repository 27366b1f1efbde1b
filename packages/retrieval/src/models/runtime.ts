// What runs the models and compares their vectors. It is an add-on, so its types are not at hand,
// and the part that we use is stated here.
import type { Addon } from "@larkspur/downloads/addon";

export const RUNTIME: Addon = {
  name: "embeddings",
  packages: { "@huggingface/transformers": "4.3.2", "sqlite-vec": "0.1.9" },
  megabytes: 475,
};

export interface Tensor {
  data: Float32Array;
  /** Sizes: of the texts, then of their tokens, then of the numbers for each. */
  dims: number[];
}

interface Loader<Loaded> {
  from_pretrained(folder: string, options: object): Promise<Loaded>;
}

type Network = (tokens: object) => Promise<{ last_hidden_state?: Tensor; logits?: Tensor }>;

export interface Transformers {
  AutoTokenizer: Loader<(text: string, options: object) => object>;
  AutoModel: Loader<Network>;
  AutoModelForSequenceClassification: Loader<Network>;
}

export interface SqliteVec {
  getLoadablePath(): string;
}
