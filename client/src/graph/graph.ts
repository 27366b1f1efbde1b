//  START → route ─ /resource → read_resource → ask_task ─┐
//                ─ /prompt ──→ get_prompt ───────────────┤
//                ─ text ─────────────────────────────────┴→ agent → END
//                                                           ↑   ↓
//                                                       tools ← approve ← validate
import { type BaseCheckpointSaver, END, START, StateGraph } from "@langchain/langgraph";
import { agent } from "./agent.ts";
import { approve } from "./approve.ts";
import { getPrompt } from "./prompt.ts";
import { askTask, readResource } from "./resource.ts";
import { type ChatState, Context, State, type Update, withTurn } from "./state.ts";
import { tools } from "./tools.ts";
import { validate } from "./validate.ts";

const definition = new StateGraph(State, Context)
  .addNode("route", route)
  .addNode("read_resource", withTurn(readResource))
  .addNode("ask_task", askTask)
  .addNode("get_prompt", withTurn(getPrompt))
  .addNode("agent", withTurn(agent))
  .addNode("validate", withTurn(validate))
  .addNode("approve", withTurn(approve))
  .addNode("tools", withTurn(tools))

  .addEdge(START, "route")
  .addConditionalEdges("route", afterRoute, ["read_resource", "get_prompt", "agent"])
  .addEdge("read_resource", "ask_task")
  .addEdge("ask_task", "agent")
  .addEdge("get_prompt", "agent")
  .addConditionalEdges("agent", afterAgent, ["validate", END])
  .addEdge("validate", "approve")
  .addEdge("approve", "tools")
  // One call a step, so that each is on record before the next begins.
  .addConditionalEdges("tools", ({ calls }) => (calls.length > 0 ? "approve" : "agent"), [
    "approve",
    "agent",
  ]);

export type Graph = ReturnType<typeof definition.compile>;

export function compileGraph(checkpointer: BaseCheckpointSaver): Graph {
  return definition.compile({ checkpointer });
}

/** Text joins the thread as it is. A command stays in `line` for its own node. */
function route({ line }: ChatState): Update {
  if (/^\/(resource|prompt)(\s|$)/.test(line)) return {};
  return { messages: [{ role: "user", text: line, opensTurn: true }], line: "" };
}

function afterRoute({ line }: ChatState): "read_resource" | "get_prompt" | "agent" {
  if (line.startsWith("/resource")) return "read_resource";
  return line.startsWith("/prompt") ? "get_prompt" : "agent";
}

function afterAgent({ messages }: ChatState): "validate" | typeof END {
  const reply = messages.at(-1);
  return reply?.role === "assistant" && reply.calls ? "validate" : END;
}
