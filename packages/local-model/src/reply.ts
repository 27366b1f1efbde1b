// One reply of a local model: the steps that both ways of calling tools are made of.
import type { Engine, GenerateOptions, Generation, Prompt } from "./engine.ts";
import { callGrammar, type ToolDefinition } from "./grammar.ts";
import type { Conversation, TemplateMessage } from "./template.ts";

/**
 * The most of the context that a reply may take, which the graph keeps free. A small model may
 * never stop by itself.
 */
const REPLY_SHARE = 1 / 5;

export interface Call {
  name: string;
  arguments: object;
}

/** Called with what the model is busy with, and what share of that is done. */
export type OnProgress = (activity: string, done: number) => void;

export interface Listener {
  signal?: AbortSignal;
  onText: (text: string) => void;
  onProgress?: OnProgress;
}

/** How a model is told of tools, and how it is led to call them. */
export interface ToolStrategy {
  /** The longest prompt that a reply could need, for measuring. */
  conversation: (messages: TemplateMessage[], tools: ToolDefinition[]) => Conversation;
  reply: (
    messages: TemplateMessage[],
    tools: ToolDefinition[],
    steps: Steps,
  ) => Promise<{ text: string; calls: Call[] }>;
}

/** Runs the model for one reply, and counts the tokens. */
export class Steps {
  readonly listener: Listener;
  /** The tokens of the last prompt, and how many of them had been read before. */
  inputTokens = 0;
  reusedTokens = 0;
  outputTokens = 0;
  cutShort = false;
  readonly #engine: Engine;

  constructor(engine: Engine, listener: Listener) {
    this.#engine = engine;
    this.listener = listener;
  }

  async generate(prompt: Prompt, options: Partial<GenerateOptions>): Promise<Generation> {
    const { signal, onProgress } = this.listener;
    const generation = await this.#engine.generate(prompt, {
      maxTokens: Math.floor(this.#engine.contextTokens * REPLY_SHARE),
      signal,
      onPrefill: (done) => onProgress?.("Reading the prompt", done),
      ...options,
    });
    this.inputTokens = prompt.tokens.length;
    this.reusedTokens = generation.reused;
    this.outputTokens += generation.tokens;
    this.cutShort = generation.cutShort;
    return generation;
  }

  /** Generates calls under a grammar whose `root` may use the rule `call`. */
  generateCalls(
    prompt: Prompt,
    root: string,
    tools: ToolDefinition[],
    inSideContext = false,
  ): Promise<Generation> {
    const onText = (): boolean => {
      this.listener.onProgress?.("Writing a call", 0);
      return false;
    };
    return this.generate(prompt, { grammar: callGrammar(root, tools), inSideContext, onText });
  }
}
