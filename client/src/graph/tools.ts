import { AIMessage, type ToolMessage } from "@langchain/core/messages";
import { canonicalJson, parseExact } from "@larkspur/platform/json";
import { type CallRecord, callsOf, storable, toolMessage } from "../messages.ts";
import { callKey } from "./at-most-once.ts";
import { nextBatch } from "./batch.ts";
import { fitToBudget } from "./budget/fit.ts";
import { extendChosen } from "./choose-tools.ts";
import type { Context } from "./context.ts";
import { currentCatalog } from "./extra-tools.ts";
import { describeFound, findTools, NO_SERVER } from "./find-tools.ts";
import { saveImages } from "./images.ts";
import { type Outcome, runCall } from "./run-call.ts";
import type { ChatState, PendingCall, Update, ValidCall } from "./state.ts";

/** The most that the thread keeps of a result's other parts, in characters of JSON. */
const MAX_KEPT = { structuredContent: 100_000, images: 7_000_000 };

/** Runs the next batch of calls together, and adds a tool message for each, in the calls' order. */
export async function tools(state: ChatState, context: Context): Promise<Update> {
  const batch = nextBatch(state.calls);
  const later = state.calls.slice(batch.length);
  const [first] = batch;
  if (first?.server === NO_SERVER && !("refusal" in first))
    return { ...(await answerFindTools(first, state, context)), calls: later };

  const reply = state.messages.findLast(({ type }) => type === "ai");
  const written = new Map(callsOf(reply).map((call) => [call.id, call.arguments]));
  const running = batch.map((call) => ({
    call,
    outcome: runCall(call, callKey(state.messages, call), context),
  }));
  const allEnded = Promise.allSettled(running.map(({ outcome }) => outcome));
  try {
    const messages: ToolMessage[] = [];
    for (const { call, outcome } of running)
      messages.push(await report(call, written.get(call.id) ?? "", await outcome, context));
    return { messages, calls: later };
  } finally {
    // If the checkpointer fails for one call, the others must not outlive the run.
    await allEnded;
  }
}

/** Tells the user of a call's outcome, and makes its message. `written` is the model's arguments. */
async function report(
  call: PendingCall,
  written: string,
  outcome: Outcome,
  context: Context,
): Promise<ToolMessage> {
  const saved = await saveImages(outcome.images ?? [], context);
  const omitted = (["structuredContent", "images"] as const).filter(
    (part) => JSON.stringify(outcome[part] ?? "").length > MAX_KEPT[part],
  );
  for (const part of omitted) delete outcome[part];
  const isConverted =
    "arguments" in call &&
    canonicalJson(parseExact(written)) !== canonicalJson(parseExact(call.arguments));

  const { isError, images, ran, structuredContent } = outcome;
  const text = await fitToBudget(outcome.text, "result", context);
  context.tell({ type: "tool_result", id: call.id, name: call.name, isError, text });
  for (const note of saved) context.notify("info", note);
  const record: CallRecord = {
    ran,
    server: call.server,
    tool: call.tool,
    ...(isConverted && { sentArguments: call.arguments }),
    ...(structuredContent !== undefined && { structuredContent: storable(structuredContent) }),
    ...(omitted.length > 0 && { omitted }),
  };
  return toolMessage(call, { text, isError, images }, record);
}

/**
 * Answers `find_tools` without any server. The tools that it finds are offered from the next
 * request on.
 */
async function answerFindTools(
  call: ValidCall,
  state: ChatState,
  context: Context,
): Promise<Update> {
  const catalog = await currentCatalog(context);
  const found = await findTools(catalog, JSON.parse(call.arguments).query);
  // One reply may search several times. The results are interleaved by rank, so that one search
  // does not push out the best matches of another.
  const queries = (state.messages.findLast(AIMessage.isInstance)?.tool_calls ?? []).flatMap(
    ({ name, args }) => (name === call.name && typeof args.query === "string" ? args.query : []),
  );
  const lists = await Promise.all(queries.map((query) => findTools(catalog, query)));
  const wanted = (lists.length > 1 ? lists : [found])
    .flatMap((list) => list.map((tool, rank) => ({ tool, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ tool }) => tool);
  const chosen = await extendChosen(state.chosen ?? [], wanted, state.messages, catalog, context);
  const text = context.host.redact(
    describeFound(found.filter(({ name }) => chosen.includes(name))),
  );
  context.tell({ type: "tool_result", id: call.id, name: call.name, isError: false, text });
  const message = toolMessage(call, { text, isError: false }, { ran: true, tool: call.name });
  return { messages: [message], chosen };
}
