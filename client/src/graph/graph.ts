// The chat as a LangGraph graph. Each node is a function in a file beside this one.
//
//  START → route ─ /resource → read_resource → ask_task ─┐
//                ─ /prompt ──→ get_prompt ───────────────┤
//                ─ text ─────────────────────────────────┴→ choose_tools → agent → END
//                                                                          ↑   ↓
//                                                                      tools ← approve ← validate
import { type BaseCheckpointSaver, END, START, StateGraph } from "@langchain/langgraph";
import { callsOf } from "../messages.ts";
import { agent } from "./agent.ts";
import { approve } from "./approve.ts";
import { nextUndecided } from "./batch.ts";
import { chooseTools } from "./choose-tools.ts";
import type { GraphOptions } from "./context.ts";
import { withContext } from "./node.ts";
import { checkGraphOptions } from "./options.ts";
import { getPrompt } from "./prompt.ts";
import { askTask, readResource } from "./resource.ts";
import { afterRoute, route } from "./route.ts";
import { type ChatState, MessagesOnly, State } from "./state.ts";
import { tools } from "./tools.ts";
import { validate } from "./validate.ts";

export type Graph = ReturnType<typeof compileGraph>;

/** A chat with the tools, prompts and resources of a host's servers. */
export function createGraph(options: GraphOptions): Graph {
  checkGraphOptions(options);
  return compileGraph(options.checkpointer, options);
}

/** Without `options` the graph can't run, but it can be drawn and can read a thread's state. */
export function compileGraph(checkpointer?: BaseCheckpointSaver, options?: GraphOptions) {
  const node = withContext(options);
  return (
    new StateGraph({ state: State, input: MessagesOnly, output: MessagesOnly })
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
      // Each step decides on one call, so that an answer is stored before the next question.
      .addConditionalEdges("approve", afterApprove, ["approve", "tools"])
      // Each step runs one call, or several that only read, and is stored before the next begins.
      .addConditionalEdges("tools", afterTools, ["approve", "agent"])
      .compile({ checkpointer })
      .withConfig({
        // Each step is stored before the next begins, so a call is stored before it runs.
        durability: "sync",
        // The agent limits its own rounds of calls. A limit on steps would not do, since each call
        // takes steps of its own.
        recursionLimit: Number.MAX_SAFE_INTEGER,
      })
  );
}

function afterAgent({ messages }: ChatState): "validate" | typeof END {
  return callsOf(messages.at(-1)).length > 0 ? "validate" : END;
}

function afterApprove({ calls }: ChatState): "approve" | "tools" {
  return nextUndecided(calls) ? "approve" : "tools";
}

function afterTools({ calls }: ChatState): "approve" | "agent" {
  return calls.length > 0 ? "approve" : "agent";
}
