// Runs one task once, through the chat's own graph.
import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import type { Usage } from "@larkspur/client/events";
import type { GraphOptions } from "@larkspur/client/graph/context";
import { NO_SERVER } from "@larkspur/client/graph/find-tools";
import { createGraph } from "@larkspur/client/graph/graph";
import type { PendingCall } from "@larkspur/client/graph/state";
import { type PlainMessage, toPlain } from "@larkspur/client/plain-message";
import { isOwnRefusal } from "@larkspur/host/errors";
import { parseExact } from "@larkspur/platform/json";
import type { Fixture } from "./fixture.ts";
import { LimitedModel, type Limits } from "./limits.ts";
import type { OpenModel } from "./model.ts";

export interface MadeCall {
  tool: string;
  /** The arguments, converted to the schema's types. An invalid call has none. */
  arguments?: unknown;
  /** Why the call is invalid: it names no tool, or does not fit its schema. It was not sent. */
  refusal?: string;
}

export interface Attempt {
  messages: PlainMessage[];
  calls: MadeCall[];
  /** How many calls the server answered with an error. */
  toolErrors: number;
  usage: Usage;
  seconds: number;
  /** Why the model was stopped before it answered, if it was. */
  stopped?: string;
}

export async function attempt(
  ask: string,
  { folder, host, signal }: Fixture,
  { chat, contextTokens, user }: OpenModel,
  limits: Limits & Pick<GraphOptions, "tools">,
): Promise<Attempt> {
  const model = new LimitedModel(chat, limits);
  const calls: MadeCall[] = [];
  let isHeldBack = false;

  const aroundNode: GraphOptions["aroundNode"] = async (node, state, run) => {
    // Every call passes `approve` before it is sent, so ending the run here sends none.
    isHeldBack = node === "approve" && limits.firstCall === true && calls.length > 0;
    if (isHeldBack) throw new Error("Only the first reply is judged.");
    const update = await run();
    if (node === "validate") calls.push(...(update.calls ?? state.calls).flatMap(madeCall));
    return update;
  };
  const graph = createGraph({
    ...{ host, model, contextTokens, aroundNode },
    // Every call is approved, since the data is a scratch copy or else the user gave `--approve all`.
    approve: "all",
    tools: limits.tools,
    resultsFolder: folder,
    cancel: signal,
  });

  const usage = { inputTokens: 0, outputTokens: 0, estimated: false };
  let thread: BaseMessage[] = [new HumanMessage(host.redact(ask))];
  const began = performance.now();
  try {
    const stream = await graph.stream({ messages: thread }, { streamMode: ["custom", "values"] });
    for await (const [mode, chunk] of stream) {
      if (mode === "values") thread = chunk.messages;
      else if (chunk.type === "usage") {
        usage.inputTokens += chunk.inputTokens;
        usage.outputTokens += chunk.outputTokens;
        usage.estimated ||= chunk.estimated;
      } else if (chunk.type === "notice" && chat.standIn) user.tell(chunk);
    }
  } catch (error) {
    if (!model.stopped && !isHeldBack) throw error;
  }
  signal.throwIfAborted();

  const seconds = Math.round(performance.now() - began) / 1000;
  const messages = thread.map(toPlain);
  if (model.cutShort) messages.push({ role: "assistant", text: host.redact(model.cutShort) });
  return {
    messages,
    calls,
    toolErrors: errorsIn(messages),
    usage,
    seconds,
    stopped: model.stopped,
  };
}

/** A search with `find_tools` is left out, since the graph answers it and no server sees it. */
function madeCall(call: PendingCall): MadeCall[] {
  if (call.server === NO_SERVER) return [];
  const tool = call.tool ?? call.name;
  return "refusal" in call
    ? [{ tool, refusal: call.refusal }]
    : [{ tool, arguments: parseExact(call.arguments) }];
}

function errorsIn(messages: PlainMessage[]): number {
  const failed = messages.flatMap((each) => (each.role === "tool" && each.isError ? each : []));
  const unread = failed.find(({ text }) => isOwnRefusal(text));
  if (unread)
    throw new Error(
      `The task can't be judged, since Larkspur could not read a result. ${unread.text}`,
    );
  return failed.filter(({ ran }) => ran).length;
}
