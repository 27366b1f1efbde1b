// Lets each node be written as a plain function of the state and a context.
import { setImmediate } from "node:timers/promises";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { redactedError } from "@larkspur/host/secrets";
import { type Context, contextSizeOf, type GraphOptions } from "./context.ts";
import { checkpointerOf } from "./langgraph-internals.ts";
import type { ChatState, Update } from "./state.ts";

type Node = (state: ChatState, context: Context) => Update | Promise<Update>;

/** Returns a function that turns one of our nodes into one that `addNode` takes. */
export function withContext(options?: GraphOptions) {
  return (node: Node) =>
    async (state: ChatState, config: LangGraphRunnableConfig): Promise<Update> => {
      if (!options) throw new Error("This graph was made only to read a thread.");
      const name = String(config.metadata?.langgraph_node);
      const run = async (): Promise<Update> => node(state, contextOf(options, config));
      try {
        return await (options.aroundNode?.(name, state, run) ?? run());
      } catch (error) {
        // A stream that fails drops its unread events, so its reader is given time to take them.
        await setImmediate();
        throw redactedError(error, options.host.redact);
      }
    };
}

function contextOf(options: GraphOptions, config: LangGraphRunnableConfig): Context {
  const { redact } = options.host;
  const tell: Context["tell"] = (event) =>
    config.writer?.("text" in event ? { ...event, text: redact(event.text) } : event);
  return {
    ...options,
    checkpointer: checkpointerOf(config),
    threadId: config.configurable?.thread_id,
    contextTokens: contextSizeOf(options),
    signal: AbortSignal.any([config.signal, options.cancel].flatMap((each) => each ?? [])),
    tell,
    notify: (level, text) => tell({ type: "notice", level, text }),
  };
}
