// The graph's options, and the context that each node is given besides the state. Neither is
// stored.
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { RunnableToolLike } from "@langchain/core/runnables";
import type { StructuredToolInterface } from "@langchain/core/tools";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import type { Host } from "@larkspur/host/host";
import type { ChatEvent, ToolUsage, Usage } from "../events.ts";
import type { ChatState, Update } from "./state.ts";

export type ApprovalPolicy = "ask" | "all" | "none";

/** A valid call, as an `approve` function is given it. */
export interface ApprovalRequest {
  /** The server's name, or "extraTools" for one of the caller's own tools. */
  server: string;
  /** The server's own name for the tool. */
  tool: string;
  /** The arguments that the tool would be sent. */
  arguments: Record<string, unknown>;
}

/** Lets a call run, has the user asked about it, or refuses it. */
export type ApprovalRule = (
  request: ApprovalRequest,
) => "once" | "ask" | "no" | Promise<"once" | "ask" | "no">;

/** A LangChain tool, such as the result of `tool(…)` or of a runnable's `asTool`. */
export type ExtraTool = StructuredToolInterface | RunnableToolLike;

/** Counts tokens as one model does. */
export interface TokenCounter {
  text: (text: string) => number;
  /** The tokens that offering these tools adds to a request. */
  tools: (
    tools: { name: string; description: string; parameters: Record<string, unknown> }[],
  ) => number;
  /** The tokens that the chat format adds around each message and call. */
  framing: number;
}

/** Any LangChain chat model. With no `tokenCounter`, tokens are counted as OpenAI's models do. */
export type Model = BaseChatModel & {
  label?: string;
  tokenCounter?: TokenCounter;
  close?: () => Promise<void>;
};

export interface GraphOptions {
  host: Host;
  model: Model;
  checkpointer?: BaseCheckpointSaver;
  /** Which calls may run. The default is `ask`, which needs a checkpointer. */
  approve?: ApprovalPolicy | ApprovalRule;
  /** The caller's own tools, which are offered, approved and run as the servers' tools are. */
  extraTools?: readonly ExtraTool[];
  /** Which tools are sent. The default is `all` while they fit, and otherwise `relevant`. */
  tools?: "all" | "relevant";
  /** The size of the model's context. The default is the one in its profile, or else 128,000. */
  contextTokens?: number;
  /** Added to the system message of each request. It is not stored in the thread. */
  system?: string;
  /** Where images, and the whole of a result that was cut, are saved. */
  resultsFolder?: string;
  /**
   * A folder in which each call is also marked as begun, for a checkpointer that is slow to reach
   * the disk.
   */
  marksFolder?: string;
  /** Set this if nobody can answer a question. A call that needs approval is then refused. */
  unattended?: boolean;
  /**
   * Cancels a run. Unlike LangGraph's `signal`, it lets the current node record what was cut short.
   */
  cancel?: AbortSignal;
  /** Wraps each run of a node, for a caller that shows the graph at work. It must return what `run` does. */
  aroundNode?: (node: string, state: ChatState, run: () => Promise<Update>) => Promise<Update>;
}

/** What `graph.stream` yields in the mode `custom`. */
export type GraphEvent = ChatEvent | ({ type: "usage"; tools?: ToolUsage } & Usage);

export interface Context extends GraphOptions {
  contextTokens: number;
  threadId?: string;
  /** Gives a note about the thread's messages for the system message. It is not stored. */
  noteOn?: (messages: ChatState["messages"]) => string;
  signal: AbortSignal;
  tell: (event: GraphEvent) => void;
  notify: (level: "info" | "warning", text: string) => void;
}

/** The context size, in tokens, of most current models. */
const USUAL_CONTEXT = 128_000;

export function contextSizeOf({
  contextTokens,
  model,
}: Pick<GraphOptions, "contextTokens" | "model">): number {
  return contextTokens ?? model.profile?.maxInputTokens ?? USUAL_CONTEXT;
}
