// A loaded model, which continues or scores a list of tokens. It knows nothing of chats or tools.

import { hash } from "node:crypto";
import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { serialQueue } from "@larkspur/platform/async";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import { GrowingContext } from "./growing-context.ts";
import { PrefixCache } from "./prefix-cache.ts";
import {
  type Llama,
  loadRuntime,
  runtimeFor,
  type Sampled,
  type Sampling,
  type Sequence,
  type Weights,
} from "./runtime.ts";

/** The default context size is small, since memory and the wait on a CPU both grow with it. */
const DEFAULT_CONTEXT = 8192;

/** The prefill (reading the prompt) can be cancelled, and reports its progress, between batches. */
const BATCH_TOKENS = 32;

/** How many results are remembered. Each takes a few hundred bytes. */
const MAX_REMEMBERED = 100_000;

/** A loop is a stretch of at most `longest` characters, repeated this often and for this long. */
const LOOP = { longest: 500, times: 4, characters: 400 };

export interface Prompt {
  tokens: number[];
  /** How many of the first tokens hold no user's text and will be seen again. They are kept on disk. */
  prefix?: number;
}

interface PrefillOptions {
  signal?: AbortSignal;
  /** Called with the share of the prompt's new tokens that has been read. */
  onPrefill?: (done: number) => void;
}

export interface GenerateOptions extends PrefillOptions {
  maxTokens: number;
  /** A grammar in GBNF. The model can choose only the tokens that it allows. */
  grammar?: string;
  /** Samples, in place of taking the likeliest token. The seed is fixed, so a run can be repeated. */
  sampling?: { temperature: number; topP: number; topK: number; presencePenalty: number };
  /** Works in a second context, so that the conversation need not be read again afterwards. */
  inSideContext?: boolean;
  /** Called with each piece of text as it is generated. Returning true stops the generation. */
  onText?: (piece: string) => boolean;
}

export interface Generation {
  text: string;
  tokens: number;
  /**
   * For each token, where it ends in the text, and its surprisal (negative log probability): 0 if
   * the model was certain. That is measured only in the side context.
   */
  surprisals: { end: number; surprisal: number }[];
  /** How many of the prompt's tokens had been read before, and were not evaluated again. */
  reused: number;
  cutShort: boolean;
}

/** The surprisal of the tokens that end between two places in a generation's text. */
export function surprisalOf({ surprisals, text }: Generation, from = 0, to = text.length): number {
  return surprisals
    .filter(({ end }) => end > from && end <= to)
    .reduce((sum, { surprisal }) => sum + surprisal, 0);
}

export interface LoadOptions {
  contextTokens?: number;
  signal?: AbortSignal;
  onLoad?: (done: number) => void;
}

interface Parts {
  weights: Weights;
  contextTokens: number;
  main: GrowingContext;
  side: GrowingContext;
  cache: PrefixCache;
  startGrammar: (grammar: string) => Promise<object>;
}

export class Engine {
  readonly weights: Weights;
  readonly contextTokens: number;
  readonly #parts: Parts;
  /** Runs one request at a time, since a cancelled one may still be in the middle of a batch. */
  readonly #enqueue = serialQueue();
  readonly #remembered = new Map<string, unknown>();

  static async load(file: string, env: Env, options: LoadOptions = {}): Promise<Engine> {
    // llama.cpp's first error is kept, since what it throws gives no cause.
    let cause: string | undefined;
    const { runtime, llama } = await loadRuntime(env, (message) => (cause ??= message));
    try {
      const { size, mtimeMs, ctimeMs } = statSync(file);
      const weights = await llama.loadModel({
        modelPath: file,
        loadSignal: options.signal,
        onLoadProgress: options.onLoad,
      });
      const contextTokens = contextFor(weights, options.contextTokens);
      const threads = threadsFor(llama, env);
      const cache = new PrefixCache(
        join(larkspurHome(env), "cache", "prefixes"),
        JSON.stringify([runtimeFor().packages, size, mtimeMs, ctimeMs]),
      );
      const context = (): GrowingContext =>
        new GrowingContext(
          (contextSize) => weights.createContext({ contextSize, threads }),
          contextTokens,
          cache,
        );
      const [main, side] = [context(), context()];
      // The context is made at once, so that a model that loads but can't run fails here.
      await main.withRoomFor(0);
      return new Engine({
        weights,
        contextTokens,
        main,
        side,
        cache,
        startGrammar: async (text) => {
          const grammar = await llama.createGrammar({ grammar: text });
          return new runtime.LlamaGrammarEvaluationState({ model: weights, grammar });
        },
      });
    } catch (error) {
      if (error instanceof UsageError) throw error;
      await pendingLogs();
      throw new Error(`Can't load ${file}: ${cause ?? messageOf(error)}`);
    }
  }

  private constructor(parts: Parts) {
    this.weights = parts.weights;
    this.contextTokens = parts.contextTokens;
    this.#parts = parts;
  }

  generate(prompt: Prompt, options: GenerateOptions): Promise<Generation> {
    const { inSideContext, grammar, maxTokens, sampling } = options;
    const run = (): Promise<Generation> => this.#enqueue(() => this.#generate(prompt, options));
    // Text in the main context is streamed to the user, so it is always generated.
    return inSideContext ? this.#once([prompt.tokens, grammar, maxTokens, sampling], run) : run();
  }

  /** The log probability that the model would go on from a prompt with just these tokens. */
  async score(prompt: Prompt, next: number[], signal?: AbortSignal): Promise<number> {
    const scores = await this.scoreAlong(prompt, next, next, signal);
    return scores.reduce((sum, score) => sum + score, 0);
  }

  /**
   * Reads `next` after a prompt. For each of its tokens, gives the log probability that the
   * matching token of `wanted` would have come in its place.
   */
  scoreAlong(
    prompt: Prompt,
    next: number[],
    wanted: number[],
    signal?: AbortSignal,
  ): Promise<number[]> {
    return this.#once([prompt.tokens, next, wanted], () =>
      this.#score(prompt, next, wanted, signal),
    );
  }

  /**
   * Remembers a result, since the same tokens always give it. Variants of a server share most of
   * their tools, so a task on the second costs little once it has been done on the first.
   */
  async #once<Result>(inputs: unknown, work: () => Promise<Result>): Promise<Result> {
    const key = hash("sha256", JSON.stringify(inputs), "base64");
    if (this.#remembered.size >= MAX_REMEMBERED) this.#remembered.clear();
    const result = (this.#remembered.get(key) as Result | undefined) ?? (await work());
    this.#remembered.set(key, result);
    return result;
  }

  #score(
    prompt: Prompt,
    next: number[],
    wanted: number[],
    signal?: AbortSignal,
  ): Promise<number[]> {
    return this.#enqueue(async () => {
      const sequence = await this.#parts.side.withRoomFor(prompt.tokens.length + next.length);
      await this.#prefill(sequence, prompt, { signal });
      const before = [...prompt.tokens.slice(-1), ...next];
      const outputs = await sequence.controlledEvaluate(
        wanted.map((token, index) => [
          before[index] ?? token,
          // The weight is relative to the top logit. The runtime ignores its own `includeMax`.
          {
            generateNext: {
              logits: { filter: { tokens: [token], includeTop: 1 } },
              totalLogitWeight: true,
            },
          },
        ]),
      );
      return outputs.map(({ next: { logits, totalLogitWeight } }, index) => {
        const logit = logits.get(wanted[index] ?? -1) ?? Number.NEGATIVE_INFINITY;
        return logit - Math.max(...logits.values()) - Math.log(totalLogitWeight);
      });
    });
  }

  async #generate(prompt: Prompt, options: GenerateOptions): Promise<Generation> {
    const { grammar, signal, onText, inSideContext } = options;
    const { length } = prompt.tokens;
    // The runtime would make room by dropping the start of the prompt, in silence.
    const maxTokens = Math.min(options.maxTokens, this.contextTokens - length - 1);
    if (maxTokens <= 0) {
      throw new Error(
        `The request takes ${length} tokens, and the model's context is ${this.contextTokens}. Send less, or raise --context-tokens.`,
      );
    }
    const context = inSideContext ? this.#parts.side : this.#parts.main;
    const reused = await this.#prefill(await context.withRoomFor(length + 1), prompt, options);
    const generation: Generation = {
      text: "",
      tokens: 0,
      surprisals: [],
      reused,
      cutShort: false,
    };
    const written: number[] = [];
    const { presencePenalty, ...settings } = options.sampling ?? { temperature: 0 };
    const sampling: Sampling = {
      ...settings,
      seed: 1,
      // Only the reply's own tokens are penalised, so that it can still quote the prompt.
      repeatPenalty: presencePenalty
        ? { punishTokens: () => written, maxPunishTokens: maxTokens, penalty: 1, presencePenalty }
        : undefined,
      grammarEvaluationState: grammar ? await this.#parts.startGrammar(grammar) : undefined,
    };

    const decode = decoder(this.weights, prompt.tokens);
    const samples = this.#sample(context, prompt, options, sampling);
    for await (const { token, confidence = 1 } of samples) {
      signal?.throwIfAborted();
      const piece = decode(token);
      generation.text += piece;
      generation.tokens = written.push(token);
      generation.surprisals.push({ end: generation.text.length, surprisal: -Math.log(confidence) });
      if (onText?.(piece)) break;
      if (generation.tokens >= maxTokens || isLooping(generation.text))
        return { ...generation, cutShort: true };
    }
    return generation;
  }

  /**
   * Yields the tokens that follow a prompt, and moves to a larger context when the current one is
   * full.
   */
  async *#sample(
    context: GrowingContext,
    prompt: Prompt,
    { signal, inSideContext }: GenerateOptions,
    sampling: Sampling,
  ): AsyncGenerator<Sampled> {
    const tokens = [...prompt.tokens];
    for (let isFull = true; isFull; ) {
      const sequence = await context.withRoomFor(tokens.length + 1);
      await this.#prefill(sequence, { tokens }, { signal });
      isFull = false;
      const wanted = { confidence: inSideContext === true };
      for await (const next of sequence.evaluateWithMetadata(tokens.slice(-1), wanted, sampling)) {
        yield next;
        isFull = tokens.push(next.token) + 1 >= context.size;
        if (isFull) break;
      }
    }
  }

  /**
   * Evaluates what is neither in the sequence nor on disk, and returns how many tokens were. The
   * last token is left to the caller, since evaluating it is what yields the next.
   */
  async #prefill(
    sequence: Sequence,
    prompt: Prompt,
    { signal, onPrefill }: PrefillOptions,
  ): Promise<number> {
    signal?.throwIfAborted();
    const { cache } = this.#parts;
    const tokens = prompt.tokens.slice(0, -1);
    const prefix = tokens.slice(0, prompt.prefix ?? 0);
    const isKnown =
      sequence.compareContextTokens(prefix).firstDifferentIndex === prefix.length ||
      (await cache.restore(sequence, prefix));
    await sequence.adaptStateToTokens(tokens, false);

    const reused = sequence.nextTokenIndex;
    const evaluateTo = async (end: number): Promise<void> => {
      for (let start = sequence.nextTokenIndex; start < end; start += BATCH_TOKENS) {
        signal?.throwIfAborted();
        onPrefill?.((start - reused) / (tokens.length - reused));
        const batch = tokens.slice(start, Math.min(start + BATCH_TOKENS, end));
        await sequence.evaluateWithoutGeneratingNewTokens(batch);
      }
    };
    await evaluateTo(prefix.length);
    if (!isKnown) await cache.save(sequence, prefix);
    await evaluateTo(tokens.length);
    return reused;
  }
}

/** Whether a text ends with one stretch, over and over. A model that gets there never stops. */
export function isLooping(text: string): boolean {
  for (let period = 1; period <= LOOP.longest; period++) {
    const length = Math.max(LOOP.characters, period * LOOP.times);
    if (length > text.length) break;
    if (text.endsWith(text.slice(-length, -period))) return true;
  }
  return false;
}

function contextFor({ trainContextSize: most }: Weights, asked: number | undefined): number {
  if (asked && asked > most)
    throw new UsageError(`This model's context is at most ${most} tokens. Lower --context-tokens.`);
  return asked ?? Math.min(DEFAULT_CONTEXT, most);
}

/**
 * How many threads to use. The runtime would take at least four, and threads that outnumber the
 * free cores wait for each other.
 */
function threadsFor({ cpuMathCores }: Llama, env: Env): number {
  const cores = availableParallelism();
  if (!env.LARKSPUR_MODEL_THREADS) return Math.min(cpuMathCores, cores);
  const threads = Number(env.LARKSPUR_MODEL_THREADS);
  if (Number.isInteger(threads) && threads > 0) return Math.min(threads, cores);
  throw new UsageError("LARKSPUR_MODEL_THREADS must be a whole number from 1 up.");
}

/** A token may end in the middle of a character, so its text can have to wait for the next. */
function decoder(weights: Weights, prompt: number[]): (token: number) => string {
  let before = prompt.slice(-1);
  let waiting: number[] = [];
  return (token) => {
    waiting.push(token);
    const text = weights.detokenize(waiting, true, before);
    if (text.endsWith("\uFFFD") && waiting.length < 8) return "";
    [before, waiting] = [waiting, []];
    return text;
  };
}

/**
 * Waits for llama.cpp's logs. They come from another thread, up to one turn of the event loop after
 * its failure.
 */
async function pendingLogs(): Promise<void> {
  await setImmediate(); // Ends this turn,
  await setImmediate(); // and the next.
}
