//  START → route ─ /resource → read_resource → ask_task ─┐
//                ─ /prompt ──→ get_prompt ───────────────┤
//                ─ text ─────────────────────────────────┴→ choose_tools → agent → END
//                                                                          ↑   ↓
//                                                                      tools ← approve ← validate
import { setImmediate } from "node:timers/promises";
import {
  type BaseCheckpointSaver,
  END,
  type LangGraphRunnableConfig,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { redactedError } from "@larkspur/host/secrets";
import { callsOf } from "../messages.ts";
import { agent } from "./agent.ts";
import { approve } from "./approve.ts";
import { chooseTools } from "./choose-tools.ts";
import { type Context, contextSizeOf, type GraphOptions } from "./context.ts";
import { checkGraphOptions } from "./options.ts";
import { getPrompt } from "./prompt.ts";
import { askTask, readResource } from "./resource.ts";
import { afterRoute, route } from "./route.ts";
import { type ChatState, Conversation, State, type Update } from "./state.ts";
import { tools } from "./tools.ts";
import { validate } from "./validate.ts";

export type Graph = ReturnType<typeof compileGraph>;

/** A chat with the tools, prompts and resources of a host's servers. */
export function createGraph(options: GraphOptions): Graph {
  checkGraphOptions(options);
  return compileGraph(options.checkpointer, options);
}

/** With no options it can't run, but it can be drawn, and can read a thread's state. */
export function compileGraph(checkpointer?: BaseCheckpointSaver, options?: GraphOptions) {
  const node = withContext(options);
  return (
    new StateGraph({ state: State, input: Conversation, output: Conversation })
      .addNode("route", node(route))
      .addNode("read_resource", node(readResource))
      .addNode("ask_task", node(askTask))
      .addNode("get_prompt", node(getPrompt))
      .addNode("choose_tools", node(chooseTools))
      .addNode("agent", node(agent))
      .addNode("validate", node(validate))
      .addNode("approve", node(approve))
      .addNode("tools", node(tools))

      .addEdge(START, "route")
      .addConditionalEdges("route", afterRoute, ["read_resource", "get_prompt", "choose_tools"])
      .addEdge("read_resource", "ask_task")
      .addEdge("ask_task", "choose_tools")
      .addEdge("get_prompt", "choose_tools")
      .addEdge("choose_tools", "agent")
      .addConditionalEdges("agent", afterAgent, ["validate", END])
      .addEdge("validate", "approve")
      .addEdge("approve", "tools")
      // One call a step, so that each is on record before the next begins.
      .addConditionalEdges("tools", afterTools, ["approve", "agent"])
      .compile({ checkpointer })
      .withConfig({
        // A step begins only once the one before it is stored, so a call is on record before it runs.
        configurable: { __pregel_durability: "sync" },
        // The agent counts rounds itself. Steps are no measure: each call takes two.
        recursionLimit: Number.MAX_SAFE_INTEGER,
      })
  );
}

function afterAgent({ messages }: ChatState): "validate" | typeof END {
  return callsOf(messages.at(-1)).length > 0 ? "validate" : END;
}

function afterTools({ calls }: ChatState): "approve" | "agent" {
  return calls.length > 0 ? "approve" : "agent";
}

/** Lets a node be written as a plain function of the state and its context. */
function withContext(options?: GraphOptions) {
  return (node: (state: ChatState, context: Context) => Update | Promise<Update>) =>
    async (state: ChatState, config: LangGraphRunnableConfig): Promise<Update> => {
      if (!options) throw new Error("This graph was made only to read a thread.");
      const { redact } = options.host;
      const tell: Context["tell"] = (event) =>
        config.writer?.("text" in event ? { ...event, text: redact(event.text) } : event);
      const run = async (): Promise<Update> =>
        node(state, {
          ...options,
          // LangGraph's own server, or a parent graph, may have put in another.
          checkpointer: config.configurable?.__pregel_checkpointer,
          threadId: config.configurable?.thread_id,
          contextTokens: contextSizeOf(options),
          signal: AbortSignal.any([config.signal, options.cancel].flatMap((each) => each ?? [])),
          tell,
          notify: (level, text) => tell({ type: "notice", level, text }),
        });
      try {
        return await (options.aroundNode?.(String(config.metadata?.langgraph_node), state, run) ??
          run());
      } catch (error) {
        // A stream that fails drops the events that its reader has not yet taken.
        await setImmediate();
        throw redactedError(error, redact);
      }
    };
}
