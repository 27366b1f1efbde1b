import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { Command, INTERRUPT, isInterrupted } from "@langchain/langgraph";
import { UsageError } from "@larkspur/platform/errors";
import type { Question } from "../events.ts";
import type { Context, GraphEvent, GraphOptions } from "../graph/context.ts";
import { compileGraph, type Graph } from "../graph/graph.ts";
import { commonPrefixLength, openingOf, turnStarts } from "../messages.ts";
import { type Chain, chainConfig, readChain, startChain, type ThreadState } from "./chains.ts";
import { HistorySaver } from "./history-saver.ts";
import type { ThreadRecord } from "./record.ts";
import type { ThreadStore } from "./store-interface.ts";

/**
 * Each step leaves a checkpoint, which is large and slow to replay. After this many turns their
 * messages move to the archive, and the checkpoints are deleted.
 */
const TURNS_BETWEEN_COMPACTIONS = 10;

/** The graph's options for one turn, and a listener for its events. */
export type TurnOptions = GraphOptions &
  Pick<Context, "noteOn"> & { onEvent: (event: GraphEvent) => void };

/** One stored conversation. No other process can open it until this one closes it. */
export class Thread {
  readonly name: string;
  readonly close: () => Promise<void>;
  /** The question at which the graph has stopped, if any. */
  question: Question | undefined;
  /** Whether a crash cut the last turn short while it waited for a server's task. */
  waitsForTask = false;

  readonly #store: ThreadStore;
  #chain = 0;
  /** The latest time that any of the chain's checkpoints may have. */
  #writtenAt = 0;
  #state: ThreadState = { messages: [], always: [], chosen: null };
  /** The messages that the store has in its archive. */
  #archived: BaseMessage[] = [];

  private constructor(store: ThreadStore, name: string, release: () => Promise<void>) {
    this.name = name;
    this.close = release;
    this.#store = store;
  }

  /** Opens a thread, new or old. A call that a crash cut short is never run again. */
  static async open(store: ThreadStore, name: string): Promise<Thread> {
    const release = await store.acquire(name);
    if (!release)
      throw new UsageError(
        `The thread ${name} is open in another chat. Leave that chat first, or use another thread.`,
      );
    const thread = new Thread(store, name, release);
    await thread.#load();
    return thread;
  }

  get messages(): BaseMessage[] {
    return this.#state.messages;
  }

  get chosen(): ThreadState["chosen"] {
    return this.#state.chosen;
  }

  /** Runs a line through the graph, up to the end of the turn or a question. */
  async send(line: string | HumanMessage, turn: TurnOptions): Promise<void> {
    if (this.waitsForTask) await this.endTurn({ keepResource: true });
    const recent = turnStarts(this.messages.slice(this.#archived.length));
    if (recent.length >= TURNS_BETWEEN_COMPACTIONS || this.#isClockBehind)
      await this.#compact(this.#state);
    const message = typeof line === "string" ? new HumanMessage(line) : line;
    // The record is saved before the turn, so that `--continue` finds a thread that is killed
    // during it.
    await this.#store.save(this.#recordOf(this.messages.concat(message)));
    await this.#run({ messages: [message] }, turn);
  }

  async answer(answer: string, turn: TurnOptions): Promise<void> {
    await this.#store.save(this.#recordOf(this.messages));
    // The answer is wrapped in an object, because LangGraph takes an empty string for no answer.
    await this.#run(new Command({ resume: { answer } }), turn);
  }

  /** Goes on with the turn that waits for a task. */
  async followTask(turn: TurnOptions): Promise<void> {
    await this.#store.save(this.#recordOf(this.messages));
    await this.#run(null, turn);
  }

  /**
   * Ends an unfinished turn. With `keepResource`, a resource that was waiting for its task stays in
   * the thread.
   */
  async endTurn({ keepResource }: { keepResource: boolean }): Promise<void> {
    const { state, ended } = await this.#readChain();
    await this.#compact(ended?.(keepResource) ?? state);
  }

  /** Replaces the history, as undoing and forking do. With no messages, the thread is deleted. */
  async replace(messages: BaseMessage[], chosen = this.chosen): Promise<void> {
    await this.#compact({ messages, always: this.#state.always, chosen });
  }

  /**
   * Checkpoints are ordered by time. With a clock that was set back, or is behind another machine's,
   * new ones would be taken for old ones and lost, so they need a new chain.
   */
  get #isClockBehind(): boolean {
    return Date.now() < this.#writtenAt;
  }

  async #load(): Promise<void> {
    const record = await this.#store.find(this.name);
    // A kill may have come between removing a thread's record and its checkpoints.
    if (!record) return this.#deleteChain(this.#chain);

    this.#chain = record.chain;
    this.#archived = await this.#store.readArchive(this.name);
    const { state, ended, question, waitsForTask = false, writtenAt } = await this.#readChain();
    this.#writtenAt = writtenAt;
    [this.#state, this.question, this.waitsForTask] = [state, question, waitsForTask];
    if (ended && !question && !waitsForTask) await this.#compact(ended(true));
  }

  async #run(input: Parameters<Graph["invoke"]>[0], turn: TurnOptions): Promise<void> {
    // LangGraph begins a run by replaying each step's messages. No other process can have changed
    // the thread, so it is given the messages that we already have.
    const history = { messages: { seed: this.messages, writes: [] } };
    const checkpointer = new HistorySaver(this.#store.checkpointer, async () => history);
    const wasClockBehind = this.#isClockBehind;
    try {
      const graph = compileGraph(checkpointer, turn);
      const config = chainConfig(this.name, this.#chain);
      const stream = await graph.stream(input, { ...config, streamMode: ["custom", "values"] });
      this.question = undefined;
      this.waitsForTask = false;
      for await (const [mode, chunk] of stream) {
        this.#writtenAt = Math.max(this.#writtenAt, Date.now());
        if (mode === "custom") turn.onEvent(chunk);
        else if (isInterrupted<Question>(chunk)) this.question = chunk[INTERRUPT][0]?.value;
        else this.#state = { ...this.#state, ...chunk };
      }
    } catch (error) {
      await this.endTurn({ keepResource: true });
      throw error;
    }
    // A turn that was resumed could not move to a new chain before it had ended.
    if (wasClockBehind && !this.question) await this.#compact(this.#state);
  }

  /** Stores a state as archived messages and an empty chain. Only the messages that differ are written. */
  async #compact(state: ThreadState): Promise<void> {
    // This query fails if the thread's mutex was lost, before anything is deleted.
    await this.#store.find(this.name);
    const { messages } = state;
    const [old, fresh] = [this.#chain, 1 - this.#chain];
    await this.#deleteChain(fresh);

    if (messages.length === 0) await this.#store.remove(this.name);
    else {
      const from = commonPrefixLength(this.#archived, messages);
      const change = { from, messages: messages.slice(from) };
      await startChain(this.#store.checkpointer, chainConfig(this.name, fresh), state);
      await this.#store.save(this.#recordOf(messages, fresh), change);
    }
    this.#chain = fresh;
    this.#writtenAt = Date.now();
    this.#state = state;
    this.#archived = messages;
    this.question = undefined;
    this.waitsForTask = false;
    await this.#deleteChain(old);
    this.#store.shrink?.();
  }

  #readChain(): Promise<Chain> {
    const config = chainConfig(this.name, this.#chain);
    return readChain(this.#store.checkpointer, config, () => this.#archived);
  }

  #deleteChain(chain: number): Promise<void> {
    return this.#store.checkpointer.deleteThread(
      chainConfig(this.name, chain).configurable.thread_id,
    );
  }

  #recordOf(messages: BaseMessage[], chain = this.#chain): ThreadRecord {
    return {
      name: this.name,
      chain,
      title: openingOf(messages),
      turns: turnStarts(messages).length,
      updated: new Date().toISOString(),
    };
  }
}
