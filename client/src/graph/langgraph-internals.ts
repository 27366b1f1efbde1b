// Everything that Larkspur needs from LangGraph and that has no public interface. No other file uses
// a private name. `client/test/langgraph-internals.test.ts` fails if LangGraph changes one of these.
import {
  type BaseCheckpointSaver,
  type LangGraphRunnableConfig,
  messagesDeltaReducer,
} from "@langchain/langgraph";
import { isObject } from "@larkspur/platform/json";

/**
 * The checkpointer that stores the run of a node. Under a parent graph or LangGraph's server, that
 * is theirs, and not the one that our graph was compiled with. A node is not told which it is.
 */
export function checkpointerOf(config: LangGraphRunnableConfig): BaseCheckpointSaver | undefined {
  return config.configurable?.__pregel_checkpointer;
}

/**
 * Makes LangGraph give an id to each plain message, such as `{ role, content }`, before it stores
 * it. It does so only for a reducer that has a private symbol of its own reducer, so ours inherits
 * that. Our reducer can't make the ids itself: it runs again whenever a thread is read.
 */
export function withMessageIds<Reducer extends typeof messagesDeltaReducer>(
  reducer: Reducer,
): Reducer {
  return Object.setPrototypeOf(reducer, messagesDeltaReducer);
}

/**
 * Maps the content of a `DeltaSnapshot`, and returns any other value unchanged. A serializer is
 * given these snapshots, but `@langchain/langgraph` does not export their class.
 */
export function mapSnapshot(value: unknown, map: (content: unknown) => unknown): unknown {
  const isSnapshot = isObject(value) && value.lg_name === "DeltaSnapshot";
  return isSnapshot ? Reflect.construct(value.constructor, [map(value.value)]) : value;
}
