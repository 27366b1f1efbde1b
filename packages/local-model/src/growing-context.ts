// A context takes all its memory at once: 1.6 GB and several seconds for SmolLM2's 8,192 tokens. So
// it starts small, and is replaced by one of twice the size when it is outgrown.
import type { PrefixCache } from "./prefix-cache.ts";
import type { Context, Sequence } from "./runtime.ts";

const FIRST_SIZE = 256;

export class GrowingContext {
  readonly #create: (size: number) => Promise<Context>;
  readonly #most: number;
  readonly #cache: PrefixCache;
  #current: { size: number; context: Context; sequence: Sequence } | undefined;

  constructor(create: (size: number) => Promise<Context>, most: number, cache: PrefixCache) {
    this.#create = create;
    this.#most = most;
    this.#cache = cache;
  }

  get size(): number {
    return this.#current?.size ?? 0;
  }

  /**
   * Returns a sequence with room for more than this many tokens. It holds what the previous
   * sequence held.
   */
  async withRoomFor(tokens: number): Promise<Sequence> {
    const old = this.#current;
    if (old && (old.size > tokens || old.size === this.#most)) return old.sequence;

    let size = FIRST_SIZE;
    while (size <= tokens) size *= 2;
    size = Math.min(size, this.#most);
    const context = await this.#create(size);
    const sequence = context.getSequence();
    this.#current = { size, context, sequence };
    if (old) await this.#cache.copy(old.sequence, sequence);
    await old?.context.dispose();
    return sequence;
  }
}
