import { randomUUID } from "node:crypto";
import { type AIMessage, SystemMessage } from "@langchain/core/messages";
import { refOf } from "@larkspur/host/catalog/catalog";
import { redacted } from "@larkspur/host/secrets";
import type { Usage } from "../events.ts";
import { replyMessage, type ToolCall, textOf } from "../messages.ts";
import { toSent } from "../plain-message.ts";
import { roomForMessages } from "./budget/room.ts";
import { trimHistory } from "./budget/trim.ts";
import { toolsToSend, toolUsageOf } from "./choose-tools.ts";
import type { Context } from "./context.ts";
import { currentCatalog } from "./extra-tools.ts";
import { addedInstructions, INSTRUCTIONS } from "./instructions.ts";
import { reasonToStop } from "./loop-guard.ts";
import { type Reply, streamReply } from "./reply.ts";
import type { ChatState, Update } from "./state.ts";

const ANSWER_NOW =
  "You have no tools for this reply. Answer from the results so far, and say what is still missing.";

/** Sends the tools and as much of the thread as fits to the model, and streams its reply. */
export async function agent(state: ChatState, context: Context): Promise<Update> {
  const { host, model, signal, notify } = context;
  signal.throwIfAborted();
  const stop = reasonToStop(state.messages);
  if (stop) {
    const outcome = "so the model is asked to answer with no tools. Tell it to go on if it should.";
    notify("warning", `${stop}, ${outcome}`);
  }

  const catalog = await currentCatalog(context);
  const tools = stop ? [] : await toolsToSend(state.chosen, catalog, context);
  // Some providers take only one system message, so the caller's system messages are merged into
  // ours.
  const system = state.messages.filter(({ type }) => type === "system");
  const chat =
    system.length > 0 ? state.messages.filter(({ type }) => type !== "system") : state.messages;
  const { added, cut } = addedInstructions(system.map(textOf), context);
  const room = await roomForMessages(context, tools, added.join(""));
  const { messages, note: leftOut } = await trimHistory(chat, room, model.tokenCounter);
  const trimNote = [cut, leftOut].filter(Boolean).join(" ");
  if (trimNote && trimNote !== state.trimNote) notify("info", trimNote);

  const changes = context.noteOn?.(chat);
  const note = [`Today is ${today()}.`, trimNote, changes, stop && `${stop}. ${ANSWER_NOW}`]
    .filter(Boolean)
    .join(" ");
  const content = [INSTRUCTIONS, ...added, note].join(added.length > 0 ? "\n\n" : " ");
  const label = model.label ?? model.getName();
  const request = (): object => ({
    instructions: content,
    messages: messages.map(toSent),
    tools: tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
  });
  host.trace?.({ type: "model_request", model: label, ...request() });
  const first = new SystemMessage({ content, additional_kwargs: { note } });
  const { fields, ...reply } = await streamReply([first, ...messages], tools, context);
  host.trace?.({ type: "model_reply", model: label, ...reply });

  context.tell({
    type: "usage",
    ...usageOf(reply, request),
    tools: await toolUsageOf(tools, catalog),
  });
  if (reply.cutShort) notify("warning", `The model's reply was cut short by ${reply.cutShort}.`);

  const calls = stop ? [] : withDistinctIds(reply.calls);
  if (calls.length === 0 && !reply.text.trim()) {
    throw new Error(
      stop
        ? "The model gave no answer. Send a message to go on."
        : "The model's reply was empty. Try asking again.",
    );
  }
  // A message that repeats an id would replace the earlier one.
  const isNewId = fields.id && !state.messages.some(({ id }) => id === fields.id);
  const kept = calls.length === reply.calls.length ? fields : { content: reply.text };
  const message: AIMessage = replyMessage(
    { ...redacted(kept, host.redact), id: isNewId ? fields.id : randomUUID() },
    calls.map((call) => ({ ...call, arguments: host.redact(call.arguments) })),
  );
  // The model may call any tool in the catalog, even one that this request did not offer.
  const shown = calls.flatMap(
    ({ name }) => catalog.routes.get(name) ?? tools.find((tool) => tool.name === name) ?? [],
  );
  return {
    messages: [message],
    shown: shown.map((tool) => ({ name: tool.name, ...refOf(tool) })),
    trimNote,
  };
}

/**
 * Today's date, in words and as YYYY-MM-DD. Tools take the second form, and a small model converts
 * badly.
 */
function today(): string {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return `${now.toDateString()} (${local.toISOString().slice(0, 10)})`;
}

/** The service's own token counts, or else an estimate of four characters a token. */
function usageOf({ usage, text, calls }: Omit<Reply, "fields">, request: () => object): Usage {
  const estimate = (value: unknown): number => Math.ceil(JSON.stringify(value).length / 4);
  return {
    inputTokens: usage?.inputTokens ?? estimate(request()),
    outputTokens: usage?.outputTokens ?? estimate(calls.length > 0 ? [text, calls] : text),
    estimated: !usage,
  };
}

/**
 * Gives each call its own id. A result is matched to its call by id, and some services omit or
 * repeat ids.
 */
function withDistinctIds(calls: ToolCall[]): ToolCall[] {
  const seen = new Set([""]);
  return calls.map((call) => {
    const id = seen.has(call.id) ? `call_${randomUUID().slice(0, 8)}` : call.id;
    seen.add(id);
    return { ...call, id };
  });
}
