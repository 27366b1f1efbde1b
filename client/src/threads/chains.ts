// A stored thread is an archive of its older messages, followed by a chain of checkpoints for the
// turns since. A thread has two chains, numbered 0 and 1, and uses one at a time. To compact it, we
// start the other chain and then point the thread's record at that. So a kill at any moment leaves
// one whole chain, and the next compaction deletes whatever else it left.
import type { BaseMessage } from "@langchain/core/messages";
import { type BaseCheckpointSaver, emptyCheckpoint } from "@langchain/langgraph";
import type { Question } from "../events.ts";
import { callKey, storedTaskId } from "../graph/at-most-once.ts";
import { nextBatch } from "../graph/batch.ts";
import { compileGraph } from "../graph/graph.ts";
import { repaired } from "../graph/repair.ts";
import type { ChatState } from "../graph/state.ts";
import { HistorySaver } from "./history-saver.ts";

/** What a thread holds between turns. */
export type ThreadState = Pick<ChatState, "messages" | "always" | "chosen">;

type ChainConfig = { configurable: { thread_id: string } };

export interface Chain {
  state: ThreadState;
  /** The time of the latest checkpoint, by the clock of the machine that wrote it. */
  writtenAt: number;
  /**
   * Set if the chain stops in the middle of a turn. Returns the state that results from ending the
   * turn there.
   */
  ended?: (keepResource: boolean) => ThreadState;
  question?: Question;
  /** Whether the chain stops at a call that became a task, whose outcome its server may still have. */
  waitsForTask?: boolean;
}

export function chainConfig(name: string, chain: number): ChainConfig {
  return { configurable: { thread_id: `${chain}:${name}` } };
}

/** Begins a chain with no messages of its own, and no step left to run. */
export async function startChain(
  checkpointer: BaseCheckpointSaver,
  config: ChainConfig,
  { always, chosen }: ThreadState,
): Promise<void> {
  const version = checkpointer.getNextVersion(undefined);
  const versions = { messages: version, always: version, chosen: version };
  await checkpointer.put(
    config,
    { ...emptyCheckpoint(), channel_values: { always, chosen }, channel_versions: versions },
    { source: "update", step: 0, parents: {} },
    versions,
  );
}

/** Reads the whole thread, by replaying the chain's steps on top of the archived messages. */
export async function readChain(
  checkpointer: BaseCheckpointSaver,
  config: ChainConfig,
  readArchive: () => BaseMessage[] | Promise<BaseMessage[]>,
): Promise<Chain> {
  const withArchive = new HistorySaver(checkpointer, async (query) => {
    const { seed, writes = [] } = (await checkpointer.getDeltaChannelHistory(query)).messages ?? {};
    // A snapshot in the chain, as LangGraph sometimes takes, already holds all that came before it.
    return { messages: { seed: seed ?? (await readArchive()), writes } };
  });
  const { values, tasks, next, createdAt } = await compileGraph(withArchive).getState(config);
  const {
    messages = [],
    always = [],
    chosen = null,
    calls = [],
    resource = null,
  }: Partial<ChatState> = values;
  const state = { messages, always, chosen };
  const writtenAt = createdAt ? Date.parse(createdAt) : 0;
  if (tasks.length === 0) return { state, writtenAt };

  const marks = { checkpointer, threadId: config.configurable.thread_id };
  const running = next.includes("tools") ? nextBatch(calls) : [];
  const taskIds = await Promise.all(
    running.map((call) => storedTaskId(callKey(messages, call), marks)),
  );
  return {
    waitsForTask: taskIds.some((id) => id !== undefined),
    state,
    writtenAt,
    ended: (keepResource) => ({
      ...state,
      messages: repaired({ messages, calls, resource: keepResource ? resource : null }),
    }),
    question: next.length > 0 ? tasks[0]?.interrupts[0]?.value : undefined,
  };
}
