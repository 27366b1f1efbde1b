// `larkspur/graph`: the chat's graph and tools, on the caller's own copy of LangChain.
import { withPeers } from "./peers.ts";

export type { Question, ToolUsage } from "@larkspur/client/events";
export type {
  ApprovalPolicy,
  ApprovalRequest,
  ApprovalRule,
  ExtraTool,
  GraphEvent,
  GraphOptions,
  Model,
  TokenCounter,
} from "@larkspur/client/graph/context";
export type { Graph } from "@larkspur/client/graph/graph";
export type { CallRecord } from "@larkspur/client/messages";

const [graph, adapter] = await withPeers(
  "larkspur/graph",
  ["@langchain/core", "@langchain/langgraph"],
  () =>
    Promise.all([import("@larkspur/client/graph/graph"), import("@larkspur/client/graph/adapter")]),
);

/** A chat with the tools, prompts and resources of a host's servers. */
export const createGraph = graph.createGraph;

/** The tools that a host offers now, for any LangChain agent. They ask for no approval. */
export const toolsOf = adapter.toolsOf;
