import { AIMessage, type ToolMessage } from "@langchain/core/messages";
import { errorText, failureText } from "@larkspur/host/content";
import { UnreachableError } from "@larkspur/host/errors";
import { canonicalJson, isObject, type JsonObject, parseExact } from "@larkspur/platform/json";
import { type CallRecord, callsOf, storable, textOf, toolMessage } from "../messages.ts";
import { adapterFor } from "./adapter.ts";
import { claimCall } from "./at-most-once.ts";
import { fitToBudget } from "./budget/fit.ts";
import { extendChosen } from "./choose-tools.ts";
import type { Context } from "./context.ts";
import { describeFound, findTools, NO_SERVER } from "./find-tools.ts";
import { saveImages } from "./images.ts";
import { NOT_RUN, UNKNOWN_OUTCOME } from "./repair.ts";
import type { ChatState, Update, ValidCall } from "./state.ts";

// Without this a model would simply try again, and might book the table twice.
const UNCERTAIN = "It may have had some or all of its effect.";

/** The most that the thread keeps of a result's other parts, in characters of JSON. */
const MAX_KEPT = { structuredContent: 100_000, images: 7_000_000 };

interface Outcome extends Pick<CallRecord, "ran" | "structuredContent"> {
  text: string;
  isError: boolean;
  images?: JsonObject[];
}

/** Runs the next call at most once, and adds a tool message with its result or its failure. */
export async function tools(state: ChatState, context: Context): Promise<Update> {
  const { messages, calls } = state;
  const [call, ...later] = calls;
  if (!call) return {};
  if (call.server === NO_SERVER && !("refusal" in call))
    return { ...(await answerFindTools(call, state, context)), calls: later };
  const reply = messages.findLast(({ type }) => type === "ai");
  const outcome =
    "refusal" in call
      ? failure(call.refusal, false)
      : await run(call, `${reply?.id}\n${call.id}`, context);

  const saved = await saveImages(outcome.images ?? [], context);
  const omitted = (["structuredContent", "images"] as const).filter(
    (part) => JSON.stringify(outcome[part] ?? "").length > MAX_KEPT[part],
  );
  for (const part of omitted) delete outcome[part];
  const written = parseExact(callsOf(reply).find(({ id }) => id === call.id)?.arguments ?? "");
  const isConverted =
    "arguments" in call && canonicalJson(written) !== canonicalJson(parseExact(call.arguments));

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
  return { messages: [toolMessage(call, { text, isError, images }, record)], calls: later };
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
  const catalog = await context.host.catalog(context.signal);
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

async function run(call: ValidCall, key: string, context: Context): Promise<Outcome> {
  const { host, signal } = context;
  if (!call.approved) return failure("this call was not approved.", false);
  if (!(await claimCall(key, context))) return failure(UNKNOWN_OUTCOME, "unknown");

  // After a restart, the tool may no longer be the one that was validated and approved.
  const notReady = await host.requireUnchanged(call, signal).catch(failureText);
  const offered = host.offerOf(call);
  if (notReady || !offered) return failure(signal.aborted || !notReady ? NOT_RUN : notReady, false);

  try {
    const tool = await adapterFor(host).uncheckedToolOf(offered);
    const { id, name, arguments: text } = call;
    return outcomeOf(
      await tool.invoke(
        { type: "tool_call", id, name, args: parseExact(text) as JsonObject },
        { signal },
      ),
    );
  } catch (error) {
    if (signal.aborted) return failure(`the user cancelled this call. ${UNCERTAIN}`, "unknown");
    const cause = (error instanceof Error && error.cause) || error;
    if (cause instanceof UnreachableError)
      return cause.refused
        ? failure(cause.message, false)
        : failure(`${cause.message}\n${UNCERTAIN}`, "unknown");
    return failure(failureText(cause), true);
  }
}

function outcomeOf(message: ToolMessage): Outcome {
  const blocks: unknown[] = [message.content, message.artifact].flat();
  const ofType = (type: string): JsonObject[] =>
    blocks.filter(isObject).filter((block) => block.type === type);
  return {
    ran: true,
    text: textOf(message),
    isError: message.status === "error",
    images: ofType("image"),
    structuredContent: ofType("mcp_structured_content")[0]?.data,
  };
}

function failure(reason: string, ran: CallRecord["ran"]): Outcome {
  return { ran, text: errorText(reason), isError: true };
}
