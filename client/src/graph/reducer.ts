// LangGraph's reducer for messages indexes the whole thread by id at every step, which in a long
// thread takes longer than all the rest of a turn. This one keeps the index while steps only append.
import { type BaseMessage, isBaseMessage } from "@langchain/core/messages";
import { type Messages, messagesDeltaReducer } from "@langchain/langgraph";

/**
 * The earliest position that each message id has had. Lists that grew from the same list share one
 * map.
 */
type Positions = Map<string, number>;

const indexes = new WeakMap<BaseMessage[], Positions>();

/** Gives the same result as `messagesDeltaReducer`. */
export function addMessages(thread: BaseMessage[], writes: Messages[]): BaseMessage[] {
  const added = messagesDeltaReducer([], writes);
  const removes = added.length < writes.flat().length;
  if (removes || !isBaseMessage(thread[0])) return messagesDeltaReducer(thread, writes);
  if (added.length === 0) return thread;

  const positions = indexes.get(thread) ?? indexed(new Map(), thread, 0);
  const mayReplace = added.some(
    ({ id }) => id !== undefined && (positions.get(id) ?? Infinity) < thread.length,
  );
  if (mayReplace) return messagesDeltaReducer(thread, writes);

  const longer = thread.concat(added);
  indexes.set(thread, positions).set(longer, indexed(positions, added, thread.length));
  return longer;
}

function indexed(positions: Positions, messages: BaseMessage[], start: number): Positions {
  for (const [offset, { id }] of messages.entries())
    if (id !== undefined)
      positions.set(id, Math.min(positions.get(id) ?? Infinity, start + offset));
  return positions;
}
