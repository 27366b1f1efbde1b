// One request to a chat model.

import {
  AIMessage,
  type AIMessageChunk,
  type AIMessageFields,
  type BaseMessage,
} from "@langchain/core/messages";
import { DynamicStructuredTool } from "@langchain/core/tools";
import type { OfferedTool } from "@larkspur/host/catalog/catalog";
import { legalName } from "@larkspur/host/catalog/names";
import { startOfPartialSecret } from "@larkspur/host/secrets";
import { isObject, parseExact } from "@larkspur/platform/json";
import { memoize } from "@larkspur/platform/memoize";
import { progressNotices } from "../events.ts";
import { callsOf, ownFieldsOf, type ToolCall, textOf, withFields } from "../messages.ts";
import { adapterFor } from "./adapter.ts";
import type { Context } from "./context.ts";
import { NO_SERVER } from "./find-tools.ts";
import { withImages } from "./images.ts";

const CUT_SHORT: Record<string, string> = {
  length: "its limit on length",
  max_tokens: "its limit on length",
  max_output_tokens: "its limit on length",
  refusal: "the service's content filter",
  content_filter: "the service's content filter",
  model_length: "its limit on length",
};

/** A service may name a fault of its own as the reason why a reply ended. */
const FAULT =
  /error|insufficient|malformed|fail|abort|exceed|safety|prohibited|recitation|blocklist/i;

export interface Reply {
  text: string;
  calls: ToolCall[];
  usage?: { inputTokens: number; outputTokens: number };
  /** What stopped the reply, if the model had not finished it. */
  cutShort?: string;
  /** The fields of the reply's message, including the provider's own, but without its calls. */
  fields: AIMessageFields;
}

export async function streamReply(
  messages: BaseMessage[],
  offered: OfferedTool[],
  { host, model, signal, tell, notify }: Context,
): Promise<Reply> {
  const tools = await Promise.all(
    offered.map((tool) =>
      host.named(tool.server) ? adapterFor(host)(tool) : definitionOnly(tool),
    ),
  );
  if (tools.length > 0 && !model.bindTools)
    notify("warning", "This model has no bindTools method, so it is not offered the tools.");
  const bound = (tools.length > 0 && model.bindTools?.(tools)) || model;
  const options = { signal, onProgress: progressNotices(tell) };

  let text = "";
  let held = "";
  let whole: AIMessageChunk | undefined;
  const calls = new CallJoiner();
  const sent = model.profile?.imageInputs ? withImages(messages) : messages;
  for await (const chunk of await bound.stream(sent.map(sanitized), options)) {
    const { refusal } = chunk.additional_kwargs;
    const piece = textOf(chunk) || (typeof refusal === "string" ? refusal : "");
    const unsaid = host.redact(held + piece);
    const end = startOfPartialSecret(unsaid, host.redact);
    if (end > 0) tell({ type: "text", text: unsaid.slice(0, end) });
    held = unsaid.slice(end);
    text += piece;
    calls.add(chunk);
    whole = whole?.concat(chunk) ?? chunk;
  }
  if (held) tell({ type: "text", text: held });

  const { id, content = "", additional_kwargs, response_metadata, usage_metadata } = whole ?? {};
  const usage = usage_metadata;
  const reason = String(response_metadata?.finish_reason ?? additional_kwargs?.stop_reason);
  return {
    text,
    calls: calls.all,
    usage: usage && { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens },
    cutShort:
      CUT_SHORT[reason] ??
      (FAULT.test(reason) ? `a fault at the service (${reason.slice(0, 80)})` : undefined),
    fields: {
      id,
      additional_kwargs,
      response_metadata,
      usage_metadata,
      content: whole && textOf(whole) === text ? content : text,
    },
  };
}

/** A tool of no server, as a definition to bind to a model. The `tools` node answers its calls. */
const definitionOnly = memoize(
  ({ name, description, parameters, server, tool }: OfferedTool) =>
    new DynamicStructuredTool({
      name,
      description,
      schema: parameters,
      metadata: { annotations: server === NO_SERVER ? { readOnlyHint: true } : tool.annotations },
      func: () => Promise.reject(new Error(`${name} runs only in the graph.`)),
    }),
);

/**
 * Joins the streamed pieces of tool calls. LangChain's own joining completes arguments that were
 * cut short, and a tool must never run on a guess.
 */
export class CallJoiner {
  readonly all: ToolCall[] = [];
  readonly #byIndex = new Map<number | undefined, ToolCall>();

  add(chunk: AIMessageChunk): void {
    const pieces = chunk.tool_call_chunks ?? [];
    // A model that does not stream gives its calls whole.
    if (pieces.length === 0) {
      const broken = (chunk.invalid_tool_calls ?? []).map(({ id = "", name = "", args = "" }) => ({
        id,
        name,
        arguments: args,
      }));
      this.all.push(...callsOf(chunk), ...broken);
    }
    for (const { index, id, name, args } of pieces) {
      let call = this.#byIndex.get(index);
      // Some services give every call the same index, or none, and no id either.
      if (!call || (name && (id ? id !== call.id : isNextCall(call, name, args)))) {
        call = { id: id ?? "", name: "", arguments: "" };
        this.#byIndex.set(index, call);
        this.all.push(call);
      }
      call.name ||= name ?? "";
      call.arguments += args ?? "";
    }
  }
}

/**
 * Whether a piece starts a new call. Some services repeat the name with each piece, so a name alone
 * does not.
 */
function isNextCall(open: ToolCall, name: string, args = ""): boolean {
  if (open.name && open.name !== name) return true;
  return args.trim() !== "" && isObject(parseExact(open.arguments));
}

/**
 * Makes a message safe to send. Providers refuse every request whose history has a malformed call,
 * so such a call is corrected. Most also refuse an image in a tool's result, so only the result's
 * text is sent.
 */
const sanitized = memoize((message: BaseMessage): BaseMessage => {
  const text = textOf(message).toWellFormed();
  const isText = message.type === "tool" || typeof message.content === "string";
  const content = isText ? text : message.content;
  const calls = callsOf(message).map((call) => ({
    ...call,
    args: parseExact(call.arguments.trim() || "{}"),
  }));
  const tool_calls = calls.map(({ id, name, args }) => ({
    id,
    name: legalName(name),
    args: isObject(args) ? args : {},
  }));
  // A provider's own fields hold another copy of each call, which it would be sent in place of ours.
  if (calls.some(({ name, args }) => name !== legalName(name) || !isObject(args)))
    return new AIMessage({ content: text, tool_calls });
  if (ownFieldsOf(message).writtenArguments) return withFields(message, { content, tool_calls });
  return content === message.content ? message : withFields(message, { content });
});
